package dev.coppice.planner.explain;

import dev.coppice.planner.expression.Comparison;
import dev.coppice.planner.expression.Expression;
import dev.coppice.planner.expression.Logical;
import dev.coppice.planner.expression.Variable;
import dev.coppice.planner.plan.FileScan;
import dev.coppice.storage.partition.PartitionMethod;
import dev.coppice.storage.partition.Partitioner;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;

/**
 * The Pstart and Pstop that EXPLAIN prints for one level of partitioning, such as KEY(SQ).
 *
 * @param option the word after PARTITION RANGE, LIST or HASH
 */
record PartitionStartStop(String option, String start, String stop) {
  static final String KEY = "KEY";
  static final PartitionStartStop EMPTY = unnumbered("EMPTY", "INVALID");
  private static final PartitionStartStop SINGLE_KEY = unnumbered("SINGLE", KEY);
  private static final PartitionStartStop IN_LIST = unnumbered("INLIST", "KEY(I)");
  private static final PartitionStartStop OR = unnumbered("OR", "KEY(OR)");
  static final PartitionStartStop SUBQUERY = unnumbered("SUBQUERY", "KEY(SQ)");
  static final PartitionStartStop ZONE_MAP = unnumbered("ITERATOR", "KEY(ZM)");

  /**
   * The choice for one level.
   *
   * @param key the terms on each column of its key
   * @param admitted the partitions that the literals leave
   */
  static PartitionStartStop of(
      Partitioner partitioner,
      List<PartitionKeyTerms> key,
      BitSet admitted,
      RuntimeFilterSources runtimeFilters) {
    return of(
        partitioner.scheme().method(), partitioner.bounds().size(), key, admitted, runtimeFilters);
  }

  /** The choice among folders, which list their values. */
  static PartitionStartStop of(FileScan scan, RuntimeFilterSources runtimeFilters) {
    int partitions = scan.files().partitions().size();
    BitSet admitted = new BitSet();
    admitted.set(0, partitions);
    List<PartitionKeyTerms> key = new ArrayList<>();
    for (int column : scan.files().partitionColumns()) {
      PartitionKeyTerms terms = PartitionKeyTerms.of(scan, column);
      terms.literal().forEach(values -> admitted.and(scan.files().admitting(column, values)));
      key.add(terms);
    }
    return of(PartitionMethod.LIST, partitions, key, admitted, runtimeFilters);
  }

  private static PartitionStartStop of(
      PartitionMethod method,
      int partitions,
      List<PartitionKeyTerms> key,
      BitSet admitted,
      RuntimeFilterSources runtimeFilters) {
    if (method == PartitionMethod.HASH
        && !key.stream().allMatch(terms -> terms.mayListValues(runtimeFilters))) {
      return byLiterals(partitions, key, admitted);
    }
    List<Expression> late = key.stream().flatMap(terms -> terms.late().stream()).toList();
    boolean isOneKey = key.stream().allMatch(terms -> terms.givesOneValue(runtimeFilters));
    if (key.stream().anyMatch(terms -> !terms.joins().isEmpty())) {
      return isOneKey && key.stream().anyMatch(terms -> terms.hasScalarJoin(runtimeFilters))
          ? SINGLE_KEY
          : SUBQUERY;
    } else if (admitted.isEmpty()) {
      return EMPTY;
    } else if (isOneKey && late.stream().anyMatch(PartitionKeyTerms::isEquality)) {
      return SINGLE_KEY;
    } else if (key.stream().anyMatch(PartitionKeyTerms::hasInList)) {
      return IN_LIST;
    } else if (late.isEmpty()) {
      return byLiterals(partitions, key, admitted);
    } else if (hasGaps(admitted) || late.stream().anyMatch(Logical.class::isInstance)) {
      return OR;
    }
    // Only along the first column of a range does a limit on one side leave the other end alone.
    boolean ordered = method == PartitionMethod.RANGE && late.equals(key.get(0).late());
    PartitionStartStop known = run("ITERATOR", admitted);
    return new PartitionStartStop(
        known.option,
        ordered && allBound(late, Comparison.Operator.LESS) ? known.start : KEY,
        ordered && allBound(late, Comparison.Operator.GREATER) ? known.stop : KEY);
  }

  private static PartitionStartStop byLiterals(
      int partitions, List<PartitionKeyTerms> key, BitSet admitted) {
    int count = admitted.cardinality();
    boolean isSingle = count == 1 && !key.stream().allMatch(PartitionKeyTerms::isEmpty);
    return count == 0 || isSingle || hasGaps(admitted)
        ? among(admitted)
        : run(count == partitions ? "ALL" : "ITERATOR", admitted);
  }

  /** For positions that are known, and are not all. */
  static PartitionStartStop among(BitSet positions) {
    if (positions.isEmpty() || hasGaps(positions)) {
      return positions.isEmpty() ? EMPTY : OR;
    }
    return run(positions.cardinality() == 1 ? "SINGLE" : "ITERATOR", positions);
  }

  static boolean hasGaps(BitSet positions) {
    return positions.cardinality() < positions.length() - positions.nextSetBit(0);
  }

  /** Whether each conjunct limits the key on one side alone: below a value, or above one. */
  private static boolean allBound(List<Expression> conjuncts, Comparison.Operator side) {
    return conjuncts.stream()
        .allMatch(
            conjunct ->
                conjunct instanceof Comparison comparison
                    && comparison.left() instanceof Variable
                    && switch (comparison.operator()) {
                      case LESS, LESS_OR_EQUAL -> side == Comparison.Operator.LESS;
                      case GREATER, GREATER_OR_EQUAL -> side == Comparison.Operator.GREATER;
                      case EQUAL, NOT_EQUAL, NOT_DISTINCT -> false;
                    });
  }

  /** One choice that stands for this one and another, among the subpartitions of two partitions. */
  PartitionStartStop or(PartitionStartStop other) {
    if (equals(other) || other.equals(EMPTY)) {
      return this;
    } else if (equals(EMPTY)) {
      return other;
    } else if (option.equals("ALL") && other.option.equals("ALL")) {
      return Integer.parseInt(stop) > Integer.parseInt(other.stop) ? this : other;
    }
    return unnumbered(option.equals(other.option) ? option : "ITERATOR", KEY);
  }

  static PartitionStartStop single(int position) {
    return unnumbered("SINGLE", String.valueOf(position + 1));
  }

  static PartitionStartStop run(String option, BitSet positions) {
    return new PartitionStartStop(
        option, String.valueOf(positions.nextSetBit(0) + 1), String.valueOf(positions.length()));
  }

  static PartitionStartStop unnumbered(String option, String ends) {
    return new PartitionStartStop(option, ends, ends);
  }
}
