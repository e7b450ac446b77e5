package dev.coppice.planner.plan.scan;

import dev.coppice.planner.expression.Expression;
import java.util.List;

/**
 * How a scan finds its rows. It applies all of these conditions exactly.
 *
 * @param restrictions conditions on single columns
 * @param combinations ORs and ANDs of conditions on several columns, each of which has an index
 * @param prunes whether the conditions may skip partitions, segments and blocks
 * @param forcesBitmaps whether a restriction that names an index must use it, whatever it costs
 * @param orders if there are any, a row may be left out when none of them has a use for it
 */
public record AccessPath(
    List<Restriction> restrictions,
    List<Expression> combinations,
    boolean prunes,
    boolean forcesBitmaps,
    List<ScanOrder> orders) {
  public static final AccessPath FULL = new AccessPath(List.of(), List.of(), true, false);

  public AccessPath(
      List<Restriction> restrictions,
      List<Expression> combinations,
      boolean prunes,
      boolean forcesBitmaps) {
    this(restrictions, combinations, prunes, forcesBitmaps, List.of());
  }

  public AccessPath withOrders(List<ScanOrder> next) {
    return new AccessPath(restrictions, combinations, prunes, forcesBitmaps, next);
  }

  public AccessPath withRestrictions(List<Restriction> next) {
    return new AccessPath(next, combinations, prunes, forcesBitmaps, orders);
  }

  public AccessPath withCombinations(List<Expression> next) {
    return new AccessPath(restrictions, next, prunes, forcesBitmaps, orders);
  }
}
