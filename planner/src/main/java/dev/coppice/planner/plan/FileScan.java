package dev.coppice.planner.plan;

import dev.coppice.planner.expression.Expression;
import dev.coppice.planner.expression.Variable;
import dev.coppice.planner.plan.scan.FileRows;
import dev.coppice.planner.plan.scan.Restriction;
import dev.coppice.planner.plan.scan.ScanOrder;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * Reads files outside the database.
 *
 * @param prunes whether the restrictions may skip folders, row groups and pages
 * @param orders in which alone the first rows are wanted, if that is so
 */
public record FileScan(
    FileRows files,
    String alias,
    List<Variable> outputs,
    Map<Variable, Integer> positions,
    List<Restriction> restrictions,
    boolean prunes,
    List<ScanOrder> orders)
    implements Plan.RestrictedScan {
  /** Reads all rows. Each output has its place among the files' columns. */
  public static FileScan full(
      FileRows files, String alias, List<Variable> outputs, List<Integer> places) {
    Map<Variable, Integer> positions = new LinkedHashMap<>();
    outputs.forEach(column -> positions.put(column, places.get(positions.size())));
    return new FileScan(files, alias, outputs, positions, List.of(), true, List.of());
  }

  public FileScan withColumns(List<Variable> nextOutputs, Map<Variable, Integer> nextPositions) {
    return new FileScan(files, alias, nextOutputs, nextPositions, restrictions, prunes, orders);
  }

  @Override
  public FileScan withRestrictions(List<Restriction> next) {
    return new FileScan(files, alias, outputs, positions, next, prunes, orders);
  }

  public FileScan withPruning(boolean isOn) {
    return new FileScan(files, alias, outputs, positions, restrictions, isOn, orders);
  }

  public FileScan withOrders(List<ScanOrder> next) {
    return new FileScan(files, alias, outputs, positions, restrictions, prunes, next);
  }

  /** Whether folders named key=value give one of its columns. */
  public boolean isPartitionKey(Variable column) {
    return files.partitionColumns().contains(positionOf(column));
  }

  @Override
  public List<Expression> expressions() {
    return restrictions.stream()
        .filter(Restriction.ByCondition.class::isInstance)
        .map(each -> ((Restriction.ByCondition) each).condition())
        .toList();
  }

  @Override
  public FileScan mapExpressions(UnaryOperator<Expression> rewrite) {
    return restrictions.isEmpty()
        ? this
        : withRestrictions(restrictions.stream().map(each -> each.map(rewrite)).toList());
  }

  @Override
  public <R extends @Nullable Object> R accept(PlanVisitor<R> visitor) {
    return visitor.visitFileScan(this);
  }
}
