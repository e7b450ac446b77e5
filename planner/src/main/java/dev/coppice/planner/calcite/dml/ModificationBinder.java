package dev.coppice.planner.calcite.dml;

import dev.coppice.planner.calcite.build.DmlTree;
import dev.coppice.planner.calcite.build.DmlTree.Action;
import dev.coppice.planner.calcite.build.DmlTree.Clause;
import dev.coppice.planner.calcite.build.DmlTreeBuilder;
import dev.coppice.planner.calcite.node.Positions;
import dev.coppice.planner.calcite.node.QueryNodes;
import dev.coppice.planner.calcite.translate.QueryBinder;
import dev.coppice.planner.clause.NonScalarCall;
import dev.coppice.planner.expression.Case;
import dev.coppice.planner.expression.Comparison;
import dev.coppice.planner.expression.Expression;
import dev.coppice.planner.expression.Literal;
import dev.coppice.planner.expression.Not;
import dev.coppice.planner.expression.Variable;
import dev.coppice.planner.function.StandardFunction;
import dev.coppice.planner.parse.grammar.ParsedQuery;
import dev.coppice.planner.plan.Aggregate;
import dev.coppice.planner.plan.AggregateCall;
import dev.coppice.planner.plan.Filter;
import dev.coppice.planner.plan.Plan;
import dev.coppice.planner.plan.Scan;
import dev.coppice.planner.plan.With;
import dev.coppice.planner.plan.build.BoundRelation;
import dev.coppice.planner.plan.build.PendingProjection;
import dev.coppice.planner.plan.build.Plans;
import dev.coppice.planner.plan.scan.ScanSource;
import dev.coppice.planner.resolve.TableSource;
import dev.coppice.planner.statement.Modification;
import dev.coppice.storage.catalog.table.Column;
import dev.coppice.storage.catalog.table.PartitionRef;
import dev.coppice.storage.catalog.table.QualifiedNames;
import dev.coppice.storage.catalog.table.Table;
import dev.coppice.storage.core.error.ErrorCode;
import dev.coppice.storage.core.type.DataType;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.calcite.sql.SqlCall;
import org.apache.calcite.sql.SqlIdentifier;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.SqlSelect;
import org.apache.calcite.sql.parser.SqlParserPos;
import org.jspecify.annotations.Nullable;

/**
 * Binds UPDATE, DELETE and MERGE as the query that {@link Modification} describes.
 *
 * <p>One SELECT resolves the old row and every condition and value of the clauses. Its projection
 * is then undone, so that a clause's values are computed only for the rows that it takes.
 */
public record ModificationBinder(
    Modification statement, Table table, @Nullable PartitionRef partition, QueryBinder binder) {
  /** What a clause makes of the rows that it takes. */
  private record Branch(Expression condition, List<Expression> result) {}

  public BoundRelation bind() {
    ParsedQuery query = (ParsedQuery) statement.query();
    if (statement.deletesAll()) {
      Variable count = binder.variables().create("COUNT(*)", DataType.BIGINT);
      AggregateCall call = AggregateCall.of(count, StandardFunction.COUNT, List.of());
      Plan rows = target(QualifiedNames.nameOf(table.name())).read(binder.variables()).plan();
      return new BoundRelation(Aggregate.of(rows, List.of(), List.of(call)), List.of(count));
    }
    DmlTree tree = new DmlTreeBuilder(query, table, binder).change(this::target);
    BoundRelation selected = binder.bind(select(tree, Positions.toCalcite(query.position())));
    if (statement.verb() == Modification.Verb.DELETE) {
      return new BoundRelation(selected.plan(), selected.fields().subList(0, 1));
    }
    return decide(selected, tree);
  }

  private BoundRelation decide(BoundRelation selected, DmlTree tree) {
    if (selected.plan() instanceof With with) {
      BoundRelation body = decide(new BoundRelation(with.body(), selected.fields()), tree);
      return new BoundRelation(
          with.withInputs(List.of(with.definition(), body.plan())), body.fields());
    }
    PendingProjection items = PendingProjection.of(selected);
    Map<Variable, List<Expression>> origins = ColumnValues.originsIn(items.input());
    int width = 1 + table.columns().size();
    List<Expression> old = items.values().subList(0, width);
    Iterator<Expression> rest = items.values().listIterator(width);
    ColumnValues values = new ColumnValues(table, binder);
    List<Branch> branches = new ArrayList<>();
    for (Clause clause : tree.clauses()) {
      branches.add(
          Positions.of(clause.position()).locate(() -> branch(clause, old, rest, origins, values)));
    }
    List<Column> columns = new ArrayList<>();
    columns.add(new Column("ROWID", DataType.BIGINT, true));
    columns.add(new Column("WRITES", DataType.BOOLEAN, false));
    columns.addAll(table.columns());
    boolean inserts = tree.clauses().stream().anyMatch(clause -> clause.action() == Action.INSERT);
    int[] wanted =
        IntStream.range(0, columns.size())
            .filter(at -> at < 2 || inserts || isNeededToUpdate(columns.get(at)))
            .toArray();
    return choose(items.input(), branches, columns, wanted, values)
        .computeAs(
            binder.variables().forColumns(IntStream.of(wanted).mapToObj(columns::get).toList()));
  }

  private boolean isNeededToUpdate(Column column) {
    return statement.setColumns().contains(column.name()) || statement.mayMoveRows(table);
  }

  /** The table, with each row's id before its columns. */
  private TableSource target(String alias) {
    List<Column> columns = new ArrayList<>(table.columns());
    columns.add(0, new Column(DmlTree.ROW_ID, DataType.BIGINT, true));
    ScanSource source = ScanSource.ofTable(table.name(), alias, partition);
    return new TableSource(
        columns, outputs -> Scan.full(source, outputs, at -> at == 0 ? Scan.ROW_ID : at - 1));
  }

  /** The row id, the old columns, and then each clause's condition and given values. */
  private SqlNode select(DmlTree tree, SqlParserPos position) {
    List<SqlNode> items = new ArrayList<>();
    Stream.concat(Stream.of(DmlTree.ROW_ID), table.columns().stream().map(Column::name))
        .forEach(name -> items.add(new SqlIdentifier(List.of(tree.alias(), name), position)));
    for (Clause clause : tree.clauses()) {
      List<SqlNode> condition = List.of(clause.condition());
      items.add(binder.nodes().nonScalar(NonScalarCall.Mark.WHEN, clause.position(), condition));
      clause.values().stream().filter(ModificationBinder::isGiven).forEach(items::add);
    }
    items.forEach(ModificationBinder::refuseAggregates);
    for (int at = 0; at < items.size(); at++) {
      items.set(at, QueryNodes.as(items.get(at), "item " + at));
    }
    SqlSelect select = QueryNodes.select(position, items, tree.from());
    select.setWhere(tree.where());
    return select;
  }

  private static void refuseAggregates(@Nullable SqlNode value) {
    if (value instanceof SqlCall call && !call.isA(SqlKind.QUERY)) {
      if (call.getOperator().isAggregator()) {
        throw Positions.of(call)
            .error(
                ErrorCode.INVALID_QUERY,
                "an aggregate cannot be used here, as rows change one by one; use a subquery");
      }
      call.getOperandList().forEach(ModificationBinder::refuseAggregates);
    }
  }

  private static boolean isGiven(SqlNode value) {
    return value.getKind() != SqlKind.DEFAULT;
  }

  private Branch branch(
      Clause clause,
      List<Expression> old,
      Iterator<Expression> items,
      Map<Variable, List<Expression>> origins,
      ColumnValues values) {
    Expression condition = items.next();
    List<Column> targets =
        clause.values().isEmpty() ? List.of() : ColumnValues.resolve(table, clause.columns());
    ColumnValues.requireOneEach(table, targets, clause.values().size());
    Map<Column, Expression> assigned = new HashMap<>();
    for (int at = 0; at < targets.size(); at++) {
      Column column = targets.get(at);
      assigned.put(
          column,
          isGiven(clause.values().get(at))
              ? values.assign(column, items.next(), origins)
              : values.defaultOf(column));
    }
    List<Expression> result = new ArrayList<>();
    result.add(old.get(0));
    result.add(Literal.of(clause.action() != Action.DELETE));
    if (clause.action() == Action.INSERT) {
      result.addAll(values.newRow(assigned));
    } else {
      for (int at = 0; at < table.columns().size(); at++) {
        Column column = table.columns().get(at);
        result.add(
            isNeededToUpdate(column)
                ? assigned.getOrDefault(column, old.get(at + 1))
                : new Literal(null, column.type()));
      }
    }
    return new Branch(condition, result);
  }

  /**
   * Gives each row the result of the first branch that takes it, and drops those that none does.
   */
  private PendingProjection choose(
      Plan rows, List<Branch> branches, List<Column> columns, int[] wanted, ColumnValues values) {
    if (branches.size() == 1) {
      Branch only = branches.get(0);
      return new PendingProjection(
          values.withGenerators(new Filter(rows, only.condition())),
          IntStream.of(wanted).mapToObj(only.result()::get).toList());
    }
    Variable chosen = binder.variables().create("CLAUSE", DataType.BIGINT);
    List<Case.When> numbers =
        IntStream.range(0, branches.size())
            .mapToObj(at -> new Case.When(branches.get(at).condition(), Literal.bigint(at)))
            .toList();
    Expression first = new Case(numbers, new Literal(null, DataType.BIGINT), DataType.BIGINT);
    Plan numbered = Plans.extend(rows, List.of(chosen), List.of(first));
    Plan taken = new Filter(numbered, Not.isNull(chosen));
    return new PendingProjection(
        values.withGenerators(taken),
        IntStream.of(wanted)
            .mapToObj(at -> resultOf(chosen, branches, at, columns.get(at).type()))
            .toList());
  }

  private static Expression resultOf(
      Variable chosen, List<Branch> branches, int column, DataType type) {
    Expression last = branches.get(branches.size() - 1).result().get(column);
    List<Case.When> others = new ArrayList<>();
    for (int at = 0; at < branches.size(); at++) {
      Expression result = branches.get(at).result().get(column);
      if (!result.equals(last)) {
        others.add(new Case.When(Comparison.equal(chosen, Literal.bigint(at)), result));
      }
    }
    return others.isEmpty() ? last : new Case(others, last, type);
  }
}
