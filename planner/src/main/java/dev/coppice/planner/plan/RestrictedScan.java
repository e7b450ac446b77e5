package dev.coppice.planner.plan;

import static java.util.Objects.requireNonNull;

import dev.coppice.planner.expression.Variable;
import dev.coppice.planner.plan.scan.Restriction;
import java.util.List;
import java.util.Map;

/** A leaf that applies conditions on single columns itself, and skips what they rule out. */
public sealed interface RestrictedScan extends Plan.Leaf permits Scan, FileScan {
  /** The name that the query calls the table or the files by. */
  String alias();

  /** Where in the table or the files each output and each restricted column is. */
  Map<Variable, Integer> positions();

  default int positionOf(Variable column) {
    return requireNonNull(positions().get(column));
  }

  List<Restriction> restrictions();

  RestrictedScan withRestrictions(List<Restriction> next);
}
