package dev.coppice.planner.calcite.translate;

import static dev.coppice.planner.list.ShortLists.mapList;

import com.google.common.collect.Lists;
import dev.coppice.planner.calcite.node.Positions;
import dev.coppice.planner.calcite.node.SqlNodes;
import dev.coppice.planner.calcite.validate.Validator;
import dev.coppice.planner.expression.Variable;
import dev.coppice.planner.plan.Plan;
import dev.coppice.planner.plan.Project;
import dev.coppice.planner.plan.Recursion;
import dev.coppice.planner.plan.SharedScan;
import dev.coppice.planner.plan.Union;
import dev.coppice.planner.plan.With;
import dev.coppice.planner.plan.build.BoundRelation;
import dev.coppice.planner.plan.build.Plans;
import dev.coppice.planner.plan.build.Variables;
import dev.coppice.planner.resolve.NameResolver;
import dev.coppice.planner.resolve.TableSource;
import dev.coppice.planner.typing.BindContext;
import dev.coppice.storage.catalog.table.Column;
import dev.coppice.storage.core.error.CoppiceException;
import dev.coppice.storage.core.error.ErrorCode;
import dev.coppice.storage.core.type.DataType;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.apache.calcite.runtime.CalciteContextException;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.parser.SqlParserPos;

/** Binds the queries of one statement: its own, and those of its views and WITH clauses. */
public final class QueryBinder {
  /** More than a decimal can gain places, one a round. */
  private static final int MAX_WIDENINGS = DataType.MAX_PRECISION + 2;

  private record Shared(int id, String name, TableSource rows, int fewestReaders) {}

  private final SqlNodes nodes;
  private final NameResolver catalog;
  private final Variables variables;
  private final List<Shared> shared = new ArrayList<>();
  private int openRecursions;

  public QueryBinder(BindContext context, NameResolver catalog) {
    this.catalog = catalog;
    variables = context.variables();
    nodes = new SqlNodes(context);
  }

  public SqlNodes nodes() {
    return nodes;
  }

  public NameResolver catalog() {
    return catalog;
  }

  public Variables variables() {
    return variables;
  }

  /** The whole plan of a query, with the shared definitions that it reads. */
  public BoundRelation bind(SqlNode query) {
    BoundRelation body = relationOf(query);
    Plan plan = body.plan();
    // A definition can read only those before it.
    for (Shared each : Lists.reverse(shared)) {
      if (plan.flatten().filter(node -> reads(node, each)).count() < each.fewestReaders()) {
        plan = inline(plan, each);
      } else {
        BoundRelation rows = each.rows().read(variables);
        plan =
            new With(
                each.id(), each.name(), rows.plan(), rows.fields(), plan, each.fewestReaders() > 1);
      }
    }
    return new BoundRelation(plan, body.fields(), body.names());
  }

  private static boolean reads(Plan node, Shared definition) {
    return node instanceof SharedScan scan && scan.id() == definition.id();
  }

  private Plan inline(Plan node, Shared definition) {
    return reads(node, definition)
        ? definition.rows().reader().apply(node.outputs())
        : Plans.mapInputs(node, input -> inline(input, definition));
  }

  private BoundRelation relationOf(SqlNode query) {
    Validator validator = Validator.over(query, nodes);
    try {
      SqlNode validated = validator.validate(query);
      BoundRelation rows =
          new PlanTranslator(validator, nodes, new ColumnScopes(validator)).translate(validated);
      return new BoundRelation(rows.plan(), rows.fields(), validator.columnNames(validated));
    } catch (CalciteContextException failure) {
      throw validator.describe(failure);
    }
  }

  /**
   * A query that refers to nothing around it, as a table that is computed anew wherever it is read.
   *
   * @param columnNames empty to keep those of the query
   */
  public TableSource inlined(SqlNode query, List<String> columnNames, SqlParserPos position) {
    BoundRelation rows = relationOf(query);
    if (columnNames.isEmpty()) {
      return sourceOf(rows);
    } else if (columnNames.size() != rows.fields().size()) {
      throw Positions.of(position)
          .error(ErrorCode.INVALID_QUERY, "the list must have one name for each column");
    }
    Set<String> seen = new HashSet<>();
    for (String name : columnNames) {
      if (!seen.add(name)) {
        throw Positions.of(position)
            .error(ErrorCode.DUPLICATE_COLUMN, "column %s is named twice".formatted(name));
      }
    }
    return sourceOf(rows).withNames(columnNames);
  }

  private TableSource sourceOf(BoundRelation rows) {
    List<Column> columns =
        IntStream.range(0, rows.fields().size())
            .mapToObj(at -> new Column(rows.names().get(at), rows.fields().get(at).type(), true))
            .toList();
    AtomicBoolean wasRead = new AtomicBoolean();
    return new TableSource(
        columns,
        outputs -> {
          // The first reader takes the original, or a chain of views would be copied at each link.
          BoundRelation copy = wasRead.getAndSet(true) ? rows.copy(variables) : rows;
          return new Project(copy.plan(), outputs, List.copyOf(copy.fields()));
        });
  }

  /**
   * The same rows, computed once for all their readers.
   *
   * @param fewestReaders with fewer than these, it is inlined after all
   */
  public TableSource shared(String name, TableSource rows, int fewestReaders) {
    // Within a recursive step it may read the last round, and so differ from one round to the next.
    if (openRecursions > 0) {
      return rows;
    }
    int id = variables.newSharedId(rows.reader());
    shared.add(new Shared(id, name, rows, fewestReaders));
    return readerOf(id, name, rows.columns());
  }

  private static TableSource readerOf(int id, String name, List<Column> columns) {
    return new TableSource(columns, outputs -> SharedScan.full(id, name, outputs));
  }

  /**
   * The anchor's rows and then the step's, which is made from the rows of the round before. The
   * step is bound repeatedly, until its columns fit the types that it was given.
   */
  public TableSource recursive(
      String name, TableSource anchor, Function<TableSource, SqlNode> step, boolean distinct) {
    int id = variables.newSharedId();
    List<Column> columns = mapList(anchor.columns(), each -> widest(each.name(), each.type()));
    openRecursions++;
    try {
      for (int round = 0; round < MAX_WIDENINGS; round++) {
        SqlNode query = step.apply(readerOf(id, name, columns));
        BoundRelation next = relationOf(query);
        List<Column> known = columns;
        columns = Positions.of(query).locate(() -> holding(known, next.fields()));
        if (columns.equals(known)) {
          BoundRelation first = anchor.read(variables);
          List<Variable> outputs = variables.forColumns(columns);
          Union union = BoundRelation.union(List.of(first, next), outputs);
          return sourceOf(new BoundRelation(new Recursion(id, name, union, distinct), outputs));
        }
      }
    } finally {
      openRecursions--;
    }
    throw new IllegalStateException("the types of " + name + " never settle");
  }

  private static List<Column> holding(List<Column> columns, List<Variable> values) {
    if (values.size() != columns.size()) {
      throw new CoppiceException(
          ErrorCode.INVALID_QUERY, "the queries of a UNION must have the same number of columns");
    }
    List<Column> wider = new ArrayList<>();
    for (Column column : columns) {
      DataType other = values.get(wider.size()).type();
      Optional<DataType> common = column.type().commonWith(other);
      if (common.isEmpty()) {
        throw new CoppiceException(
            ErrorCode.TYPE_MISMATCH,
            "column %s starts as %s, which does not mix with %s; CAST one to the other"
                .formatted(column.name(), column.type(), other));
      }
      wider.add(widest(column.name(), common.get()));
    }
    return wider;
  }

  private static Column widest(String name, DataType type) {
    DataType widest = type;
    if (type.isInteger()) {
      widest = DataType.BIGINT;
    } else if (type.isDecimal() && !type.isFloating()) {
      widest = new DataType(type.kind(), DataType.MAX_PRECISION, type.scale());
    } else if (type.isText()) {
      widest = new DataType(type.kind(), 0, 0);
    }
    return new Column(name, widest, true);
  }
}
