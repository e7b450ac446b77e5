package dev.coppice.engine.operator.scan;

import com.google.common.base.Suppliers;
import com.google.common.collect.AbstractIterator;
import dev.coppice.engine.expression.ExpressionCompiler;
import dev.coppice.engine.operator.sort.Threshold;
import dev.coppice.engine.runtime.pipeline.Stage;
import dev.coppice.planner.expression.Variable;
import dev.coppice.planner.plan.Scan;
import dev.coppice.planner.plan.scan.ScanOrder;
import dev.coppice.storage.catalog.segment.Segment;
import dev.coppice.storage.catalog.segment.ZoneMap;
import dev.coppice.storage.core.set.Overlap;
import dev.coppice.storage.core.set.Range;
import dev.coppice.storage.core.set.RangeSet;
import dev.coppice.storage.core.type.Values;
import dev.coppice.storage.core.vector.BatchSizes;
import dev.coppice.storage.format.column.RowFilter;
import dev.coppice.storage.scan.CandidateSegment;
import dev.coppice.storage.scan.ColumnPredicate;
import dev.coppice.storage.scan.ScanPredicate;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Comparator;
import java.util.Iterator;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Prunes one run of a scan by the thresholds of its {@link ScanOrder}s, and chooses the order in
 * which its segments are read: best first by their zone maps, and in waves, so that no thread
 * starts on a segment that the one before is about to rule out.
 */
final class OrderPruning {
  /** The ordinal of a threshold among the scan's predicates. */
  private static final int ORDINAL = -1;

  /** Undoing a function for a threshold takes about as long as scanning this many rows. */
  private static final long WORTH_A_SEARCH = BatchSizes.orTiny(100_000, 0);

  private final List<CandidateSegment> candidates;
  private final List<Order> orders = new ArrayList<>();

  private OrderPruning(List<CandidateSegment> candidates) {
    this.candidates = candidates;
  }

  /** Null unless each of the scan's orders has a threshold, and there is something to gain. */
  static @Nullable OrderPruning of(
      Scan scan,
      List<CandidateSegment> candidates,
      ScanFeedback feedback,
      ExpressionCompiler compiler) {
    if (scan.access().orders().isEmpty() || candidates.isEmpty()) {
      return null;
    }
    long rows = candidates.stream().mapToLong(each -> each.segment().rowCount()).sum();
    OrderPruning pruning = new OrderPruning(candidates);
    for (ScanOrder order : scan.access().orders()) {
      Threshold threshold = feedback.thresholdOf(order);
      boolean isSmall =
          order.value() instanceof Variable
              ? candidates.size() == 1
                  && rows <= RowFilter.BLOCK_ROWS
                  && threshold != null
                  && threshold.bound() == null
              : rows < WORTH_A_SEARCH;
      if (threshold == null || isSmall) {
        return null;
      }
      pruning.orders.add(
          pruning.new Order(order, scan.positionOf(order.column()), threshold, compiler));
    }
    pruning.orders.forEach(order -> order.threshold.noteRead());
    return pruning;
  }

  /** The candidates that are read first, up to a morsel's rows for each order. */
  BitSet leaders() {
    BitSet leaders = new BitSet();
    for (Order order : orders) {
      for (int at = 0, rows = 0; at < order.ranked.length && rows < Stage.MORSEL_ROWS; at++) {
        leaders.set(order.ranked[at]);
        rows += candidates.get(order.ranked[at]).segment().rowCount();
      }
    }
    return leaders;
  }

  /**
   * The predicate that the rows of a morsel must pass just now, if there is one. Empty if the whole
   * segment is of no use.
   */
  Optional<List<ScanPredicate>> openIn(Segment segment, int morsel) {
    List<ScanPredicate> open = new ArrayList<>();
    for (Order order : orders) {
      ScanPredicate predicate = order.predicateFor(morsel);
      Overlap overlap = predicate == null ? Overlap.ALL : predicate.overlap(segment);
      if (predicate == null || overlap == Overlap.ALL) {
        return Optional.of(List.of());
      } else if (overlap == Overlap.SOME) {
        open.add(predicate);
      }
    }
    return open.isEmpty() ? Optional.empty() : Optional.of(open.size() == 1 ? open : List.of());
  }

  /**
   * The morsels, wave by wave.
   *
   * @param firstMorsels that of each candidate, and then their count
   */
  Iterator<int[]> waves(int[] firstMorsels) {
    return new AbstractIterator<>() {
      private final BitSet taken = new BitSet();
      private final int[] next = new int[orders.size()];

      @Override
      protected int @Nullable [] computeNext() {
        IntStream.Builder wave = IntStream.builder();
        int least = Math.max(1, taken.cardinality() / 2);
        for (int at = 0; at < next.length; at++) {
          next[at] = orders.get(at).addToWave(next[at], least, taken, firstMorsels, wave);
        }
        int[] morsels = wave.build().toArray();
        return morsels.length > 0 ? morsels : endOfData();
      }
    };
  }

  /** The predicates for one bound, without and with its ties, which are made when first needed. */
  private record Predicates(
      Threshold.Bound bound, Supplier<ScanPredicate> strict, Supplier<ScanPredicate> withTies) {}

  private final class Order {
    private final ScanOrder order;
    private final int position;
    private final Threshold threshold;
    private final ExpressionCompiler compiler;

    /** The candidates, best first. */
    private final int[] ranked;

    private @Nullable Predicates predicates;
    private int newBounds;

    Order(ScanOrder order, int position, Threshold threshold, ExpressionCompiler compiler) {
      this.order = order;
      this.position = position;
      this.threshold = threshold;
      this.compiler = compiler;
      ranked =
          IntStream.range(0, candidates.size())
              .boxed()
              .sorted(
                  Comparator.comparing(this::tierOf)
                      .thenComparing((one, other) -> compare(end(one, true), end(other, true))))
              .mapToInt(Integer::intValue)
              .toArray();
    }

    private ZoneMap zoneMap(int candidate) {
      return candidates.get(candidate).segment().column(position).statistics();
    }

    /** 0 if it has NULLs that come first, 2 if it has only NULLs that come last, and else 1. */
    private int tierOf(int candidate) {
      ZoneMap zone = zoneMap(candidate);
      return threshold.nullsFirst() && zone.nullCount() > 0 ? 0 : zone.range() == null ? 2 : 1;
    }

    /** Its best or its worst value; null if that is unknown, or if NULLs decide. */
    private @Nullable Object end(int candidate, boolean best) {
      Range range = zoneMap(candidate).range();
      if (range == null || tierOf(candidate) != 1) {
        return null;
      }
      return best == order.descending() ? range.high() : range.low();
    }

    private int compare(@Nullable Object one, @Nullable Object other) {
      if (one == null || other == null) {
        return Boolean.compare(one != null, other != null);
      }
      return order.descending() ? Values.compare(other, one) : Values.compare(one, other);
    }

    /**
     * Takes so many more candidates, and those that reach into the first one's range and are
     * therefore not worth waiting for. Returns the rank to go on from.
     */
    int addToWave(int from, int least, BitSet taken, int[] firstMorsels, IntStream.Builder wave) {
      threshold.tighten();
      refreshed(true);
      Object worst = null;
      int rank = from;
      for (int added = 0; rank < ranked.length; rank++) {
        int candidate = ranked[rank];
        if (added >= least
            && (worst == null
                || tierOf(candidate) != 1
                || compare(end(candidate, true), worst) >= 0)) {
          break;
        }
        int first = firstMorsels[candidate];
        int end = firstMorsels[candidate + 1];
        ScanPredicate predicate = predicateFor(first);
        if (!taken.get(candidate)
            && (predicate == null
                || predicate.overlap(candidates.get(candidate).segment()) != Overlap.NONE)) {
          taken.set(candidate);
          worst = added++ == 0 ? end(candidate, false) : worst;
          // Values mostly rise as rows are added.
          IntStream.range(first, end)
              .map(at -> order.descending() ? first + end - 1 - at : at)
              .forEach(wave);
        }
      }
      return rank;
    }

    @Nullable ScanPredicate predicateFor(int morsel) {
      Predicates latest = refreshed(false);
      return latest == null
          ? null
          : (morsel <= latest.bound.lastMorsel() ? latest.withTies : latest.strict).get();
    }

    /** A function is undone for ever fewer of the new bounds. An old one is only less strict. */
    private synchronized @Nullable Predicates refreshed(boolean isForced) {
      Threshold.Bound bound = threshold.bound();
      if (bound != null
          && (predicates == null || !predicates.bound.equals(bound))
          && (isForced
              || order.value() instanceof Variable
              || Integer.bitCount(++newBounds) == 1)) {
        predicates =
            new Predicates(
                bound,
                Suppliers.memoize(() -> predicateOf(bound, false)),
                Suppliers.memoize(() -> predicateOf(bound, true)));
      }
      return predicates;
    }

    private ScanPredicate predicateOf(Threshold.Bound bound, boolean withTies) {
      RangeSet values = threshold.valuesBefore(bound, withTies, order.value(), compiler);
      return new ColumnPredicate(
          ORDINAL, position, order.column().type(), values, /* indexed= */ false);
    }
  }
}
