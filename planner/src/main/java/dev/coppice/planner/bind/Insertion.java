package dev.coppice.planner.bind;

import dev.coppice.planner.expression.Expression;
import dev.coppice.planner.expression.Literal;
import dev.coppice.planner.expression.Variable;
import dev.coppice.planner.plan.Plan;
import dev.coppice.planner.plan.Project;
import dev.coppice.planner.plan.Union;
import dev.coppice.planner.plan.ValueRows;
import dev.coppice.planner.tree.Nodes;
import dev.coppice.planner.tree.Positions;
import dev.coppice.planner.typing.Form;
import dev.coppice.planner.typing.Spelling;
import dev.coppice.storage.catalog.Column;
import dev.coppice.storage.catalog.Table;
import dev.coppice.storage.error.CoppiceException;
import dev.coppice.storage.error.ErrorCode;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.SqlNodeList;

/** Shapes the rows of an INSERT like those of its table: every column, in order, at its type. */
final class Insertion {
  private final Table table;
  private final List<Column> targets;
  private final Nodes nodes;
  private final Variables variables;

  /** For each column of the table, its position among the given values, or -1. */
  private final int[] valuePositions;

  Insertion(Table table, List<String> columnNames, Nodes nodes, Variables variables) {
    this.table = table;
    this.nodes = nodes;
    this.variables = variables;
    targets = columnNames.isEmpty() ? table.columns() : resolve(table, columnNames);
    valuePositions = table.columns().stream().mapToInt(targets::indexOf).toArray();
  }

  private static List<Column> resolve(Table table, List<String> names) {
    List<String> known = table.columns().stream().map(Column::name).toList();
    List<Column> columns = new ArrayList<>();
    for (String name : names) {
      if (!known.contains(name)) {
        throw new CoppiceException(
            ErrorCode.NO_SUCH_COLUMN,
            "no column %s in %s%s".formatted(name, table.name(), Spelling.suggestion(name, known)));
      } else if (names.indexOf(name) < columns.size()) {
        throw new CoppiceException(
            ErrorCode.DUPLICATE_COLUMN, "the INSERT names column %s twice".formatted(name));
      }
      columns.add(table.columns().get(known.indexOf(name)));
    }
    return columns;
  }

  /** VALUES without subqueries, which need nothing of Calcite. */
  Relation ofConstants(List<SqlNodeList> rows) {
    List<List<Expression>> assigned = new ArrayList<>();
    for (SqlNodeList row : rows) {
      List<Expression> values =
          row.stream().map(value -> Nodes.constantOf(value).orElseThrow()).toList();
      assigned.add(Positions.at(row.getParserPosition(), () -> tableRow(values, Map.of())));
    }
    List<Variable> outputs = newOutputs();
    return new Relation(new ValueRows(outputs, assigned), outputs);
  }

  /** Casts each value on its own, so that the rows' types need not mix. */
  List<SqlNodeList> assigned(List<SqlNodeList> rows) {
    List<SqlNodeList> assigned = new ArrayList<>();
    for (SqlNodeList row : rows) {
      SqlNodeList values = new SqlNodeList(row.getParserPosition());
      for (Column target : Positions.at(row.getParserPosition(), () -> targetsOf(row.size()))) {
        SqlNode value = row.get(values.size());
        values.add(
            nodes.scalar(new Form.Assign(table.name(), target), value.getParserPosition(), value));
      }
      assigned.add(values);
    }
    return assigned;
  }

  Relation ofQuery(Relation source) {
    List<Expression> values = tableRow(source.fields(), originsIn(source.plan()));
    List<Variable> outputs = newOutputs();
    return new Relation(new Project(source.plan(), outputs, values), outputs);
  }

  private List<Variable> newOutputs() {
    return table.columns().stream()
        .map(column -> variables.create(column.name(), column.type()))
        .toList();
  }

  private List<Column> targetsOf(int valueCount) {
    if (valueCount != targets.size()) {
      throw new CoppiceException(
          valueCount > targets.size() ? ErrorCode.TOO_MANY_VALUES : ErrorCode.TOO_FEW_VALUES,
          "too %s values: %s for the columns (%s) of %s"
              .formatted(
                  valueCount > targets.size() ? "many" : "few",
                  valueCount,
                  targets.stream().map(Column::name).collect(Collectors.joining(", ")),
                  table.name()));
    }
    return targets;
  }

  private List<Expression> tableRow(
      List<? extends Expression> values, Map<Variable, List<Expression>> origins) {
    List<Column> columns = targetsOf(values.size());
    List<Expression> row = new ArrayList<>();
    for (int at : valuePositions) {
      row.add(
          at < 0
              ? new Literal(null, table.columns().get(row.size()).type())
              : nodes.typing().assign(values.get(at), table.name(), columns.get(at), origins));
    }
    return row;
  }

  /** What each computed column is made from, so that the clock is known wherever it is read. */
  private static Map<Variable, List<Expression>> originsIn(Plan root) {
    Map<Variable, List<Expression>> origins = new HashMap<>();
    for (Plan step : root.flatten().toList()) {
      List<? extends List<? extends Expression>> rows = List.of();
      if (step instanceof Project project) {
        rows = List.of(project.expressions());
      } else if (step instanceof Union union) {
        rows = union.columns();
      } else if (step instanceof ValueRows values) {
        rows = values.rows();
      }
      for (List<? extends Expression> row : rows) {
        for (int column = 0; column < row.size(); column++) {
          Variable output = step.outputs().get(column);
          if (!output.equals(row.get(column))) {
            origins.computeIfAbsent(output, absent -> new ArrayList<>()).add(row.get(column));
          }
        }
      }
    }
    return origins;
  }
}
