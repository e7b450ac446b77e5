package dev.coppice.planner.calcite.dml;

import dev.coppice.planner.calcite.build.DmlTreeBuilder;
import dev.coppice.planner.calcite.build.QueryBuilder;
import dev.coppice.planner.calcite.node.Positions;
import dev.coppice.planner.calcite.node.QueryNodes;
import dev.coppice.planner.calcite.translate.QueryBinder;
import dev.coppice.planner.expression.Expression;
import dev.coppice.planner.expression.Parameter;
import dev.coppice.planner.expression.Variable;
import dev.coppice.planner.parse.grammar.ParsedQuery;
import dev.coppice.planner.plan.Plan;
import dev.coppice.planner.plan.ValueRows;
import dev.coppice.planner.plan.build.BoundRelation;
import dev.coppice.planner.plan.build.PendingProjection;
import dev.coppice.planner.typing.ScalarSyntax;
import dev.coppice.storage.catalog.table.Column;
import dev.coppice.storage.catalog.table.Table;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.SqlNodeList;

/** Shapes the rows of an INSERT like those of its table: every column, in order, at its type. */
public record InsertBinder(Table table, QueryBinder binder) {

  public BoundRelation bind(List<String> columnNames, ParsedQuery query) {
    List<Column> targets = ColumnValues.resolve(table, columnNames);
    Optional<List<SqlNodeList>> rows = new DmlTreeBuilder(query, table, binder).insertedRows();
    if (rows.isPresent()) {
      return ofValues(rows.get().get(0).isEmpty() ? List.of() : targets, rows.get());
    }
    BoundRelation source = binder.bind(QueryBuilder.build(query, binder));
    return query.position().locate(() -> ofQuery(targets, source));
  }

  /** One row, in which each of the given columns is the parameter with its position. */
  public BoundRelation ofParameters(List<Integer> given) {
    List<Column> targets = given.stream().map(table.columns()::get).toList();
    List<Expression> parameters =
        given.stream()
            .<Expression>map(at -> new Parameter(at, table.columns().get(at).type()))
            .toList();
    return ofQuery(
        targets,
        new PendingProjection(PendingProjection.ONE_ROW, parameters)
            .computeAs(binder.variables().forColumns(targets)));
  }

  /** One row with the defaults of the columns at these positions. */
  public BoundRelation ofDefaults(List<Integer> positions) {
    ColumnValues values = new ColumnValues(table, binder);
    List<Column> columns = positions.stream().map(table.columns()::get).toList();
    List<Expression> defaults = columns.stream().map(values::defaultOf).toList();
    return new PendingProjection(values.withGenerators(PendingProjection.ONE_ROW), defaults)
        .computeAs(binder.variables().forColumns(columns));
  }

  private BoundRelation ofQuery(List<Column> targets, BoundRelation source) {
    ColumnValues.requireOneEach(table, targets, source.fields().size());
    Map<Variable, List<Expression>> origins = ColumnValues.originsIn(source.plan());
    return completed(source.plan(), targets, assigned(targets, source.fields(), origins));
  }

  private List<Expression> assigned(
      List<Column> targets,
      List<? extends Expression> row,
      Map<Variable, List<Expression>> origins) {
    ColumnValues values = new ColumnValues(table, binder);
    return IntStream.range(0, row.size())
        .mapToObj(at -> values.assign(targets.get(at), row.get(at), origins))
        .toList();
  }

  private BoundRelation completed(
      Plan rows, List<Column> targets, List<? extends Expression> assigned) {
    Map<Column, Expression> given = new HashMap<>();
    IntStream.range(0, targets.size()).forEach(at -> given.put(targets.get(at), assigned.get(at)));
    ColumnValues values = new ColumnValues(table, binder);
    List<Expression> row = values.newRow(given);
    return new PendingProjection(values.withGenerators(rows), row)
        .computeAs(binder.variables().forColumns(table.columns()));
  }

  /** Each run of rows that say DEFAULT in the same places is an INSERT without those columns. */
  private BoundRelation ofValues(List<Column> targets, List<SqlNodeList> rows) {
    List<BoundRelation> runs = new ArrayList<>();
    List<SqlNodeList> run = new ArrayList<>();
    List<Column> runColumns = List.of();
    for (SqlNodeList row : rows) {
      List<Column> columns = Positions.of(row).locate(() -> givenColumns(targets, row));
      if (!run.isEmpty() && !columns.equals(runColumns)) {
        runs.add(ofRun(runColumns, run));
        run.clear();
      }
      runColumns = columns;
      run.add(
          new SqlNodeList(
              row.stream().filter(value -> value.getKind() != SqlKind.DEFAULT).toList(),
              row.getParserPosition()));
    }
    runs.add(ofRun(runColumns, run));
    if (runs.size() == 1) {
      return runs.get(0);
    }
    List<Variable> outputs = binder.variables().forColumns(table.columns());
    return new BoundRelation(BoundRelation.union(runs, outputs), outputs);
  }

  private List<Column> givenColumns(List<Column> targets, SqlNodeList row) {
    ColumnValues.requireOneEach(table, targets, row.size());
    return IntStream.range(0, row.size())
        .filter(at -> row.get(at).getKind() != SqlKind.DEFAULT)
        .mapToObj(targets::get)
        .toList();
  }

  private BoundRelation ofRun(List<Column> targets, List<SqlNodeList> rows) {
    Optional<List<List<Expression>>> constants = QueryNodes.constantRows(rows);
    if (constants.isEmpty()) {
      List<SqlNodeList> cast = rows.stream().map(row -> castEach(targets, row)).toList();
      return ofQuery(targets, binder.bind(QueryNodes.values(cast, binder.nodes())));
    }
    // VALUES without subqueries need nothing of Calcite.
    List<List<Expression>> assigned = new ArrayList<>();
    for (List<Expression> row : constants.get()) {
      assigned.add(
          Positions.of(rows.get(assigned.size())).locate(() -> assigned(targets, row, Map.of())));
    }
    List<Variable> outputs = binder.variables().forColumns(targets);
    return completed(new ValueRows(outputs, assigned), targets, outputs);
  }

  /** Casts each value on its own, so that the rows' types need not mix. */
  private SqlNodeList castEach(List<Column> targets, SqlNodeList row) {
    SqlNodeList values = new SqlNodeList(row.getParserPosition());
    for (Column target : targets) {
      SqlNode value = row.get(values.size());
      ScalarSyntax assign = new ScalarSyntax.Assign(table.name(), target);
      values.add(binder.nodes().scalar(assign, value.getParserPosition(), value));
    }
    return values;
  }
}
