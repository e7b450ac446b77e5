package dev.coppice.engine.file.copy;

import dev.coppice.engine.expression.BatchLayout;
import dev.coppice.engine.expression.ExpressionCompiler;
import dev.coppice.engine.expression.Selector;
import dev.coppice.engine.file.FileBatch;
import dev.coppice.planner.expression.Expression;
import dev.coppice.planner.expression.Not;
import dev.coppice.planner.expression.Variable;
import dev.coppice.storage.catalog.table.Column;
import dev.coppice.storage.catalog.table.Constraint;
import dev.coppice.storage.catalog.table.Table;
import dev.coppice.storage.core.error.CoppiceException;
import dev.coppice.storage.core.error.ErrorCode;
import dev.coppice.storage.core.type.Values;
import dev.coppice.storage.core.vector.Batch;
import dev.coppice.storage.core.work.YieldPoint;
import dev.coppice.storage.write.PartitionRouter;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.StringJoiner;
import java.util.function.Function;
import java.util.stream.IntStream;

/** Finds the rows that a table would refuse by themselves, whatever other rows it has. */
public final class RowValidator {
  private record Check(Constraint.Check constraint, Selector violations) {}

  private final Table table;
  private final PartitionRouter router;
  private final List<Check> checks = new ArrayList<>();

  /** The function gives the condition of a CHECK, over variables whose ids are column positions. */
  public RowValidator(
      Table table, Function<String, Expression> conditions, ExpressionCompiler compiler) {
    this.table = table;
    this.router = new PartitionRouter(table, null);
    List<Variable> columns = new ArrayList<>();
    for (Column column : table.columns()) {
      columns.add(new Variable(columns.size(), column.name(), column.type()));
    }
    for (Constraint.Check check : table.checks()) {
      if (check.enforced()) {
        Expression violated =
            new Not(conditions.apply(check.condition()))
                .rewrite(node -> node instanceof Variable column ? columns.get(column.id()) : node);
        checks.add(new Check(check, compiler.selector(violated, BatchLayout.of(columns))));
      }
    }
  }

  /** Adds the first fault of each of some whole rows that has one, and has none there yet. */
  public void addFaults(Batch rows, Map<Integer, FileBatch.Fault> faults) {
    if (!faults.isEmpty() || faultOf(rows).isPresent()) {
      search(
          rows,
          IntStream.range(0, rows.size()).filter(row -> !faults.containsKey(row)).toArray(),
          faults);
    }
  }

  /** The rules take whole columns and do not say which row fails, so the suspects are halved. */
  private void search(Batch rows, int[] suspects, Map<Integer, FileBatch.Fault> faults) {
    YieldPoint.pass();
    FileBatch.Fault fault = faultOf(rows.take(suspects, suspects.length)).orElse(null);
    if (fault != null && suspects.length == 1) {
      faults.put(suspects[0], fault);
    } else if (fault != null && suspects.length > 1) {
      search(rows, Arrays.copyOfRange(suspects, 0, suspects.length / 2), faults);
      search(rows, Arrays.copyOfRange(suspects, suspects.length / 2, suspects.length), faults);
    }
  }

  private Optional<FileBatch.Fault> faultOf(Batch rows) {
    for (int at = 0; at < table.columns().size(); at++) {
      Column column = table.columns().get(at);
      if (!column.nullable() && rows.column(at).hasNull()) {
        String message =
            "column %s.%s is NOT NULL, but the row has no value for it"
                .formatted(table.name(), column.name());
        return faultIn(List.of(at), new CoppiceException(ErrorCode.NULL_NOT_ALLOWED, message));
      }
    }
    for (Check check : checks) {
      try {
        requireMet(check, rows);
      } catch (CoppiceException e) {
        return faultIn(check.constraint().columns(), e);
      }
    }
    try {
      router.route(rows);
      return Optional.empty();
    } catch (CoppiceException e) {
      return faultIn(table.partitionColumns(), e);
    }
  }

  private void requireMet(Check check, Batch rows) {
    int[] violating = new int[rows.size()];
    if (check.violations().select(rows, violating) > 0) {
      Constraint.Check constraint = check.constraint();
      StringJoiner values = new StringJoiner(", ");
      for (int at : constraint.columns()) {
        Object value = rows.column(at).get(violating[0]);
        values.add(table.columns().get(at).name() + " = " + Values.toSql(value));
      }
      throw new CoppiceException(
          ErrorCode.CHECK_VIOLATED,
          "%s violates constraint %s of table %s, CHECK (%s)"
              .formatted(values, constraint.name(), table.name(), constraint.condition()));
    }
  }

  private Optional<FileBatch.Fault> faultIn(List<Integer> columns, CoppiceException cause) {
    String names = String.join(", ", table.columnNames(columns.stream().distinct().toList()));
    return Optional.of(new FileBatch.Fault(names.isEmpty() ? null : names, cause));
  }
}
