package dev.coppice.planner.explain;

import dev.coppice.planner.expression.Comparison;
import dev.coppice.planner.expression.Expression;
import dev.coppice.planner.expression.InList;
import dev.coppice.planner.expression.IsNull;
import dev.coppice.planner.expression.Logical;
import dev.coppice.planner.expression.Variable;
import dev.coppice.planner.plan.Aggregate;
import dev.coppice.planner.plan.Filter;
import dev.coppice.planner.plan.Plan;
import dev.coppice.planner.plan.Project;
import dev.coppice.planner.plan.Restriction;
import dev.coppice.planner.plan.Scan;
import dev.coppice.planner.prune.ColumnConditions;
import dev.coppice.storage.catalog.Table;
import dev.coppice.storage.type.DataType;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;

/**
 * How a scan's partitions are chosen, as far as that is known before it runs.
 *
 * @param option the word after PARTITION RANGE
 */
record PartitionChoice(String option, String start, String stop) {
  private static final String KEY = "KEY";
  private static final PartitionChoice EMPTY = unnumbered("EMPTY", "INVALID");
  private static final PartitionChoice SINGLE_KEY = unnumbered("SINGLE", KEY);
  private static final PartitionChoice IN_LIST = unnumbered("INLIST", "KEY(I)");
  private static final PartitionChoice OR = unnumbered("OR", "KEY(OR)");
  private static final PartitionChoice SUBQUERY = unnumbered("SUBQUERY", "KEY(SQ)");

  /** For a scan of a partitioned table. */
  static PartitionChoice of(Scan scan, Table table, Feeds feeds) {
    BitSet admitted = new BitSet();
    if (scan.partition() == null) {
      admitted.set(0, table.partitions().size());
    } else {
      admitted.set(table.positionOf(scan.partition()));
    }
    List<Restriction.ByJoin> joins = new ArrayList<>();
    List<Expression> conjuncts = new ArrayList<>();
    for (Restriction restriction : scan.prunes() ? onKey(scan, table) : List.<Restriction>of()) {
      if (restriction instanceof Restriction.ByJoin join) {
        joins.add(join);
      } else {
        conjuncts.addAll(Logical.conjuncts(((Restriction.ByCondition) restriction).condition()));
      }
    }
    DataType type = table.columns().get(table.partitionColumns().get(0)).type();
    List<Expression> late = conjuncts.stream().filter(ColumnConditions::dependsOnRun).toList();
    List<Expression> literal =
        conjuncts.stream().filter(each -> !ColumnConditions.dependsOnRun(each)).toList();
    ColumnConditions.literalValuesOf(Logical.and(literal), type)
        .ifPresent(keys -> admitted.and(table.map().admitting(column -> List.of(keys))));

    if (!joins.isEmpty() && scan.partition() == null) {
      return joins.stream().anyMatch(join -> givesOneKey(join, feeds.sourceOf(join)))
          ? SINGLE_KEY
          : SUBQUERY;
    } else if (admitted.isEmpty()) {
      return EMPTY;
    } else if (scan.partition() != null) {
      return run("SINGLE", admitted);
    }
    return conjuncts.isEmpty()
        ? run("ALL", admitted)
        : byConditions(conjuncts, late, admitted, table.partitions().size());
  }

  /** The scan's restrictions on its table's partition key. */
  static List<Restriction> onKey(Scan scan, Table table) {
    return scan.restrictions().stream()
        .filter(each -> scan.isPartitionKey(each.column(), table))
        .toList();
  }

  /** Whether a condition of this form admits one value at most. */
  static boolean isEquality(Expression conjunct) {
    if (ColumnConditions.columnOf(conjunct).isEmpty()) {
      return false;
    }
    return conjunct instanceof IsNull
        || (conjunct instanceof InList list && list.items().size() == 1)
        || (conjunct instanceof Comparison comparison
            && (comparison.operator() == Comparison.Operator.EQUAL
                || comparison.operator() == Comparison.Operator.NOT_DISTINCT));
  }

  private static PartitionChoice byConditions(
      List<Expression> conjuncts, List<Expression> late, BitSet admitted, int total) {
    if (late.stream().anyMatch(PartitionChoice::isEquality)) {
      return SINGLE_KEY;
    } else if (conjuncts.stream().anyMatch(each -> each instanceof InList && !isEquality(each))) {
      return IN_LIST;
    } else if (admitted.cardinality() < admitted.length() - admitted.nextSetBit(0)
        || late.stream().anyMatch(Logical.class::isInstance)) {
      return OR;
    } else if (late.isEmpty()) {
      int count = admitted.cardinality();
      return run(count == 1 ? "SINGLE" : count == total ? "ALL" : "ITERATOR", admitted);
    }
    PartitionChoice known = run("ITERATOR", admitted);
    return new PartitionChoice(
        known.option,
        late.stream().allMatch(each -> bounds(each, Comparison.Operator.LESS)) ? known.start : KEY,
        late.stream().allMatch(each -> bounds(each, Comparison.Operator.GREATER))
            ? known.stop
            : KEY);
  }

  /** Whether the conjunct limits the key on one side alone: below a value, or above one. */
  private static boolean bounds(Expression conjunct, Comparison.Operator side) {
    return conjunct instanceof Comparison comparison
        && comparison.left() instanceof Variable
        && switch (comparison.operator()) {
          case LESS, LESS_OR_EQUAL -> side == Comparison.Operator.LESS;
          case GREATER, GREATER_OR_EQUAL -> side == Comparison.Operator.GREATER;
          case EQUAL, NOT_EQUAL, NOT_DISTINCT -> false;
        };
  }

  private static boolean givesOneKey(Restriction.ByJoin join, Feeds.Source source) {
    return source.key() != null && join.joined().equals(join.column()) && isScalar(source.build());
  }

  private static boolean isScalar(Plan plan) {
    return (plan instanceof Project || plan instanceof Filter)
        ? isScalar(plan.inputs().get(0))
        : plan instanceof Aggregate aggregate && aggregate.keys().isEmpty();
  }

  private static PartitionChoice run(String option, BitSet positions) {
    return new PartitionChoice(
        option, String.valueOf(positions.nextSetBit(0) + 1), String.valueOf(positions.length()));
  }

  private static PartitionChoice unnumbered(String option, String ends) {
    return new PartitionChoice(option, ends, ends);
  }
}
