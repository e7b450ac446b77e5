package dev.coppice.engine.operator.join;

import static java.util.Objects.requireNonNull;

import dev.coppice.engine.operator.join.table.Candidates;
import dev.coppice.engine.runtime.pipeline.BatchStream;
import dev.coppice.planner.plan.join.JoinKind;
import dev.coppice.storage.core.type.DataType;
import dev.coppice.storage.core.vector.Batch;
import dev.coppice.storage.core.vector.BatchSizes;
import dev.coppice.storage.core.vector.LongVector;
import dev.coppice.storage.core.vector.RowNumbers;
import dev.coppice.storage.core.vector.Vector;
import java.util.Iterator;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Joins probe batches with the build side, for one thread. */
final class JoinProbe implements Function<Batch, BatchStream> {
  private static final int FEW_PAIRS = BatchSizes.orTiny(7, 1);

  private final JoinKind kind;
  private final Pairs.Finder matches;
  private final Pairs.@Nullable Finder unknowns;
  private final @Nullable BuildMatches buildMatches;
  private final OtherBuildRows others;
  private final JoinOutput output;
  private final @Nullable PerfectHashJoin perfect;

  /** Whether each row of the last batch found one build row, so that the next are likely to. */
  private boolean allFound;

  private int[] probeRows = {};
  private int[] buildRows = {};

  /**
   * Prepares to probe.
   *
   * @param unknowns finds the pairs that make the mark of an IN unknown
   * @param buildMatches for a join that returns build rows by themselves
   */
  JoinProbe(
      JoinKind kind,
      Pairs.Finder matches,
      Pairs.@Nullable Finder unknowns,
      @Nullable BuildMatches buildMatches,
      OtherBuildRows others,
      JoinOutput output,
      @Nullable PerfectHashJoin perfect) {
    this.perfect = perfect;
    this.kind = kind;
    this.matches = matches;
    this.unknowns = unknowns;
    this.buildMatches = buildMatches;
    this.others = others;
    this.output = output;
  }

  @Override
  public BatchStream apply(Batch batch) {
    List<Vector> fetched = perfect != null && allFound ? perfect.fetch(batch) : null;
    if (fetched != null) {
      return BatchStream.of(output.eachWith(batch, fetched));
    }
    List<Pairs> found = matches.find(batch);
    if (kind.returnsPairs()
        && found.size() == 1
        && found.get(0).filter() == null
        && found.get(0).candidates() instanceof Candidates.Single single
        && !others.shareProbeRows()) {
      allFound = RowNumbers.noneNegative(single.rows);
      if (allFound && perfect != null) {
        perfect.noteMatched(batch.size());
      }
      if (allFound || kind.padsRight()) {
        markBuildRows(single.rows, batch.size());
        return BatchStream.of(
            allFound
                ? output.eachWithOne(batch, single.rows)
                : output.eachWithOneOrNone(batch, single.rows));
      }
    }
    return new Matching(batch, found);
  }

  private void markBuildRows(int[] rows, int count) {
    for (int at = 0; buildMatches != null && at < count; at++) {
      if (rows[at] >= 0) {
        buildMatches.mark(rows[at]);
      }
    }
  }

  /** Returns a batch's matching pairs, a batch at a time, and then any probe rows by themselves. */
  private final class Matching implements BatchStream {
    private final Batch batch;
    private final boolean[] matched;

    /** The rows that have matched; later, for an IN, also those that are unknown. */
    private boolean[] settled;

    private Iterator<Pairs> waiting;
    private @Nullable PairCursor cursor;
    private PairFilter.@Nullable Tester filter;
    private boolean seeksUnknowns;
    private boolean ended;

    Matching(Batch batch, List<Pairs> found) {
      this.batch = batch;
      matched = new boolean[batch.size()];
      settled = matched;
      waiting = found.iterator();
    }

    @Override
    public @Nullable Batch next() {
      while (cursor == null || cursor.isDone()) {
        if (waiting.hasNext()) {
          start(waiting.next());
        } else if (unknowns != null && !seeksUnknowns) {
          seeksUnknowns = true;
          settled = matched.clone();
          waiting = unknowns.find(batch).iterator();
        } else {
          boolean isLast = !ended;
          ended = true;
          return isLast && others.combine(matched, settled) ? probeRowsAlone() : null;
        }
      }
      return nextPairs(cursor);
    }

    private void start(Pairs pairs) {
      Candidates candidates = pairs.candidates();
      Candidates.Skipper skipper = null;
      if (candidates instanceof Candidates.Runs runs) {
        // Testing a few pairs again costs less than looking up which have matched.
        boolean testsAll = pairs.filter() != null && PairCursor.areAtMost(FEW_PAIRS, runs);
        skipper =
            kind.returnsLeft() || testsAll
                ? runs.skipper
                : requireNonNull(buildMatches).skippingMatched(runs);
      }
      filter = pairs.filter();
      if (filter != null || kind.returnsPairs()) {
        cursor =
            new PairCursor(candidates, skipper, batch.size(), kind.returnsRight() ? null : settled);
      } else if (candidates instanceof Candidates.Runs runs) {
        settle(runs, skipper);
      } else {
        settle(((Candidates.Single) candidates).rows);
      }
    }

    /** Notes matches that need neither a test nor a place in the output. */
    private void settle(int[] rows) {
      markBuildRows(rows, rows.length);
      for (int row = 0; row < rows.length; row++) {
        settled[row] |= rows[row] >>> 31 == 0;
      }
    }

    private void settle(Candidates.Runs runs, Candidates.@Nullable Skipper skipper) {
      for (int row = 0; row < settled.length; row++) {
        int end = runs.ends[row];
        int at = skipper == null ? runs.starts[row] : skipper.next(row, runs.starts[row], end);
        settled[row] |= at < end;
        while (buildMatches != null && skipper != null && at < end) {
          buildMatches.mark(runs.rows[at]);
          at = skipper.next(row, at + 1, end);
        }
      }
    }

    private Batch nextPairs(PairCursor pairs) {
      if (probeRows.length < batch.size() || probeRows.length == 0) {
        probeRows = new int[Math.max(batch.size(), Batch.TARGET_SIZE)];
        buildRows = new int[probeRows.length];
      }
      int count = pairs.next(probeRows, buildRows);
      if (filter != null && count > 0) {
        count = filter.keep(batch, probeRows, buildRows, count);
      }
      markBuildRows(buildRows, count);
      for (int pair = 0; kind != JoinKind.INNER && pair < count; pair++) {
        settled[probeRows[pair]] = true;
      }
      return kind.returnsPairs() && count > 0
          ? output.pairs(batch, probeRows, buildRows, count)
          : Batch.EMPTY;
    }

    private @Nullable Batch probeRowsAlone() {
      return switch (kind) {
        case LEFT, FULL, LEFT_ANTI ->
            output.probeRowsAlone(batch, RowNumbers.where(matched, false, batch.size()));
        case LEFT_SEMI ->
            output.probeRowsAlone(batch, RowNumbers.where(matched, true, batch.size()));
        case MARK_EXISTS, MARK_IN -> output.marked(batch, mark());
        case INNER, RIGHT, RIGHT_SEMI, RIGHT_ANTI -> null;
      };
    }

    private Vector mark() {
      long[] truths = new long[batch.size()];
      boolean[] unknown = new boolean[batch.size()];
      boolean anyUnknown = false;
      for (int row = 0; row < truths.length; row++) {
        truths[row] = matched[row] ? 1 : 0;
        unknown[row] = settled[row] != matched[row];
        anyUnknown |= unknown[row];
      }
      return new LongVector(DataType.BOOLEAN, truths, batch.size(), anyUnknown ? unknown : null);
    }
  }
}
