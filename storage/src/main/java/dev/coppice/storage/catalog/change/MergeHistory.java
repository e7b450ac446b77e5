package dev.coppice.storage.catalog.change;

import dev.coppice.storage.catalog.Snapshot;
import dev.coppice.storage.catalog.change.SegmentChange.MergeSegments;
import dev.coppice.storage.catalog.segment.Segment;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.LongPredicate;

/**
 * The merges that this process has read in the log, by which a transaction finds the rows that it
 * has deleted. It may have gaps: a row that cannot be found is a conflict, never a wrong row.
 */
public final class MergeHistory {
  /** Bounds what a transaction that is left open can cost. */
  private static final int MOST_MERGES = 1 << 14;

  /**
   * The live rows of the inputs, in order, are the rows of the outputs.
   *
   * @param version the last snapshot that has the inputs
   */
  record Merge(long version, List<Segment> inputs, List<Segment> outputs) {}

  private final Deque<Merge> merges = new ArrayDeque<>();
  private final Map<String, Merge> byInput = new HashMap<>();

  /** Takes note of a commit, if it is a merge. */
  public synchronized void note(Snapshot before, List<Change> changes) {
    if (changes.size() == 1 && changes.get(0) instanceof MergeSegments change) {
      Merge merge =
          new Merge(before.version(), bare(change.inputsIn(before)), bare(change.outputs()));
      merges.addLast(merge);
      merge.inputs().forEach(input -> byInput.put(input.file().name(), merge));
      if (merges.size() > MOST_MERGES) {
        forgetOldest();
      }
    }
  }

  private static List<Segment> bare(List<Segment> segments) {
    return segments.stream().map(segment -> segment.withColumns(List.of())).toList();
  }

  /** Keeps only the merges that follow a snapshot in use, which is asked for by a last version. */
  public synchronized void trim(LongPredicate isPinnedUpTo) {
    while (!merges.isEmpty() && !isPinnedUpTo.test(merges.getFirst().version())) {
      forgetOldest();
    }
  }

  private void forgetOldest() {
    Merge oldest = merges.removeFirst();
    oldest.inputs().forEach(input -> byInput.remove(input.file().name(), oldest));
  }

  /** The last merge that read a segment's file. */
  synchronized Optional<Merge> mergeOf(String file) {
    return Optional.ofNullable(byInput.get(file));
  }
}
