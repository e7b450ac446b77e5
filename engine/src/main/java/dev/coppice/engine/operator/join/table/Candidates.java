package dev.coppice.engine.operator.join.table;

import org.jspecify.annotations.Nullable;

/** For each row of a probe batch, the build rows that it may match. */
public sealed interface Candidates {
  /** At most one for each probe row. */
  final class Single implements Candidates {
    /** Each probe row's build row, or -1. */
    public final int[] rows;

    public Single(int[] rows) {
      this.rows = rows;
    }
  }

  /** For each probe row, a run of a list of build rows. Its reader may use the runs up. */
  final class Runs implements Candidates {
    public final int[] rows;
    public final int[] starts;
    public final int[] ends;

    /** Present if not every row of a run is a candidate. */
    public final MinTree.@Nullable Search skipper;

    Runs(int[] rows, int[] starts, int[] ends, MinTree.@Nullable Search skipper) {
      this.rows = rows;
      this.starts = starts;
      this.ends = ends;
      this.skipper = skipper;
    }
  }

  /** Passes over the rows of a run that are no candidates. */
  interface Skipper {
    /** The first position in {@code [from, end)} with a candidate, or else {@code end}. */
    int next(int probeRow, int from, int end);
  }
}
