package dev.coppice.engine.operator.join;

import dev.coppice.engine.operator.hash.KeyTable;
import dev.coppice.engine.runtime.pipeline.BatchStream;
import dev.coppice.planner.plan.join.JoinKind;
import dev.coppice.storage.core.type.DataType;
import dev.coppice.storage.core.vector.Batch;
import dev.coppice.storage.core.vector.LongVector;
import dev.coppice.storage.core.vector.RowNumbers;
import dev.coppice.storage.core.vector.Vector;
import java.util.Arrays;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Joins probe batches with the build side, for one thread. */
final class JoinProbe implements Function<Batch, BatchStream> {
  private static final int FIRST_TRY = 16;

  private final JoinKind kind;
  private final Function<Batch, JoinTable.Found> lookup;
  private final JoinTable table;
  private final Candidates.Pruner pruner;
  private final @Nullable PairFilter filter;
  private final BuildMatches buildMatches;
  private final OtherBuildRows others;
  private final JoinOutput output;
  private final boolean hasOneCandidate;
  private final boolean returnsPairs;
  private final boolean returnsBuildRowsLater;
  private final int[] probeRows = new int[2 * Batch.TARGET_SIZE];
  private final int[] buildRows = new int[probeRows.length];

  JoinProbe(
      JoinKind kind,
      JoinTable table,
      Candidates.Pruner pruner,
      @Nullable PairFilter filter,
      BuildMatches buildMatches,
      OtherBuildRows others,
      JoinOutput output) {
    this.kind = kind;
    this.lookup = table.lookup();
    this.table = table;
    this.pruner = pruner;
    this.filter = filter;
    this.buildMatches = buildMatches;
    this.others = others;
    this.output = output;
    this.hasOneCandidate = table.isUnique() && pruner.equals(Candidates.Pruner.NONE);
    this.returnsPairs = kind.returnsLeft() && kind.returnsRight();
    this.returnsBuildRowsLater = kind.padsLeft() || !kind.returnsLeft();
  }

  @Override
  public BatchStream apply(Batch batch) {
    JoinTable.Found found = lookup.apply(batch);
    if (filter == null && returnsBuildRowsLater) {
      for (int key : found.ids) {
        if (key != KeyTable.ABSENT) {
          buildMatches.mark(key);
        }
      }
    }
    if (filter == null
        && returnsPairs
        && table.isUnique()
        && !others.shareProbeRows()
        && allFound(found.ids)) {
      return BatchStream.of(output.eachWithOne(batch, found.ids));
    }
    return new Matching(batch, found);
  }

  private static boolean allFound(int[] ids) {
    int signs = 0;
    for (int id : ids) {
      signs |= id;
    }
    return signs >= 0;
  }

  /** Returns a batch's matching pairs, a batch at a time, and then any probe rows by themselves. */
  private final class Matching implements BatchStream {
    private final Batch batch;
    private final JoinTable.Found found;
    private final Candidates candidates;
    private final boolean[] matched;
    private final boolean[] unknown;
    private int row;

    /** How many of the current row's candidates are done. */
    private int nth;

    private boolean ended;

    Matching(Batch batch, JoinTable.Found found) {
      this.batch = batch;
      this.found = found;
      this.candidates = pruner.prune(batch, found);
      this.matched = new boolean[batch.size()];
      this.unknown = new boolean[kind == JoinKind.MARK_IN ? batch.size() : 0];
      if (filter == null) {
        for (int at = 0; at < matched.length; at++) {
          matched[at] = found.ids[at] != KeyTable.ABSENT;
        }
        row = returnsPairs ? 0 : batch.size();
      }
    }

    @Override
    public @Nullable Batch next() {
      if (row < batch.size()) {
        int count = hasOneCandidate ? nextUniquePairs() : nextPairs();
        if (filter != null && count > 0) {
          count =
              filter.keep(
                  batch, probeRows, buildRows, count, kind == JoinKind.MARK_IN ? unknown : null);
          noteMatches(count);
        }
        return returnsPairs && count > 0
            ? output.pairs(batch, probeRows, buildRows, count)
            : Batch.EMPTY;
      }
      if (ended) {
        return null;
      }
      ended = true;
      if (!others.combine(matched, unknown)) {
        return null;
      }
      return switch (kind) {
        case LEFT, FULL, LEFT_ANTI ->
            output.probeRowsAlone(batch, RowNumbers.where(matched, false, batch.size()));
        case LEFT_SEMI ->
            output.probeRowsAlone(batch, RowNumbers.where(matched, true, batch.size()));
        case MARK_EXISTS, MARK_IN -> output.marked(batch, mark());
        case INNER, RIGHT, RIGHT_SEMI, RIGHT_ANTI -> null;
      };
    }

    private int nextUniquePairs() {
      int[] ids = found.ids;
      int end = Math.min(batch.size(), row + probeRows.length);
      int count = 0;
      for (int at = row; at < end; at++) {
        probeRows[count] = at;
        buildRows[count] = ids[at];
        count += ~ids[at] >>> 31;
      }
      row = end;
      return count;
    }

    private int nextPairs() {
      boolean stopsAtFirstMatch = !returnsPairs && !returnsBuildRowsLater;
      int count = 0;
      while (row < batch.size() && count < Batch.TARGET_SIZE) {
        int end = stopsAtFirstMatch && matched[row] ? 0 : candidates.count(row);
        // A few candidates first: one of them often settles the row, and spares the rest.
        int stop = stopsAtFirstMatch && nth == 0 && end > Batch.TARGET_SIZE ? FIRST_TRY : end;
        for (; nth < stop && count < Batch.TARGET_SIZE; nth++) {
          probeRows[count] = row;
          buildRows[count++] = candidates.buildRow(row, nth);
        }
        if (stop < end) {
          return count;
        } else if (nth >= end) {
          row++;
          nth = 0;
        }
      }
      return count;
    }

    private void noteMatches(int count) {
      for (int pair = 0; pair < count; pair++) {
        matched[probeRows[pair]] = true;
        if (returnsBuildRowsLater) {
          buildMatches.markRow(buildRows[pair]);
        }
      }
    }

    private Vector mark() {
      long[] truths = new long[batch.size()];
      Arrays.setAll(truths, at -> matched[at] ? 1 : 0);
      boolean byNullKeys = table.keys().isThreeValued() && (table.rowCount() > 0 || others.exist());
      boolean hasNullKey = table.hasNullKey() || others.haveNullKey();
      for (int at = 0; at < unknown.length; at++) {
        boolean nullKey =
            byNullKeys && (hasNullKey || (found.unknown != null && found.unknown[at]));
        unknown[at] = !matched[at] && (unknown[at] || nullKey);
      }
      return new LongVector(
          DataType.BOOLEAN, truths, batch.size(), kind == JoinKind.MARK_IN ? unknown : null);
    }
  }
}
