package dev.coppice.engine.operator.window.frame;

import java.util.List;

/**
 * One run of rows for each of some frames: from its first row up to its end, which never comes
 * before that. A frame is one run, or with an exclusion up to three.
 */
public final class FrameRuns {
  private final int[] firsts;
  private final int[] ends;

  /** The arrays are shared, and must not be changed. */
  public FrameRuns(int[] firsts, int[] ends) {
    this.firsts = firsts;
    this.ends = ends;
  }

  public int[] firsts() {
    return firsts;
  }

  public int[] ends() {
    return ends;
  }

  public int size() {
    return firsts.length;
  }

  int leastFirst() {
    int least = Integer.MAX_VALUE;
    for (int first : firsts) {
      least = Math.min(least, first);
    }
    return least;
  }

  int greatestEnd() {
    int greatest = 0;
    for (int end : ends) {
      greatest = Math.max(greatest, end);
    }
    return greatest;
  }

  /** How many rows each frame has. */
  static long[] lengths(List<FrameRuns> frames) {
    long[] lengths = new long[frames.get(0).size()];
    for (FrameRuns runs : frames) {
      for (int at = 0; at < lengths.length; at++) {
        lengths[at] += runs.ends[at] - runs.firsts[at];
      }
    }
    return lengths;
  }
}
