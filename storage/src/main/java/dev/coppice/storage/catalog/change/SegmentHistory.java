package dev.coppice.storage.catalog.change;

import dev.coppice.storage.catalog.Snapshot;
import dev.coppice.storage.catalog.change.SegmentChange.MergeSegments;
import dev.coppice.storage.catalog.segment.Segment;
import java.nio.IntBuffer;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.LongPredicate;
import org.jspecify.annotations.Nullable;
import org.roaringbitmap.buffer.ImmutableRoaringBitmap;

/**
 * What became of segments that were merged or had columns updated, as far as this process has read
 * in the log. By it a transaction finds the rows that it has deleted or updated. It may have gaps:
 * a row that cannot be found is a conflict, never a wrong row.
 */
public final class SegmentHistory {
  /** Bounds what a transaction that is left open can cost. A merge weighs 1. */
  private static final int MOST_WEIGHT = 1 << 14;

  /** An entry weighs 1 more for each so many bytes of an update's bitmap or a merge's order. */
  private static final int BYTES_PER_WEIGHT = 4 << 10;

  /** What became of some segments. */
  sealed interface Succession {}

  /** The live rows of the inputs are the rows of the outputs; see {@link MergeSegments#order}. */
  record Merged(List<Segment> inputs, List<Segment> outputs, IntBuffer order)
      implements Succession {}

  /** The successor has the same row numbers, and new versions of these rows. */
  record Updated(ImmutableRoaringBitmap rows, String successor) implements Succession {}

  /** The version is the last snapshot that has the segments. */
  private record Entry(long version, List<String> files, Succession succession, int weight) {}

  private final Deque<Entry> entries = new ArrayDeque<>();
  private final Map<String, Succession> byFile = new HashMap<>();
  private int weight;

  /** Takes note of a commit's merge, or of its updates of columns. */
  public synchronized void note(Snapshot before, List<Change> changes) {
    if (changes.size() == 1 && changes.get(0) instanceof MergeSegments change) {
      Merged merge =
          new Merged(bare(change.inputsIn(before)), bare(change.outputs()), change.order());
      int orderBytes = Integer.BYTES * change.order().limit();
      add(new Entry(before.version(), change.inputs(), merge, 1 + orderBytes / BYTES_PER_WEIGHT));
    }
    for (Change change : changes) {
      if (change instanceof UpdateColumns update) {
        for (Map<String, UpdateColumns.Update> bySegment : update.updates().values()) {
          bySegment.forEach((file, each) -> note(before.version(), file, each));
        }
      }
    }
  }

  private void note(long version, String file, UpdateColumns.Update update) {
    add(
        new Entry(
            version,
            List.of(file),
            new Updated(update.rows(), update.successor()),
            1 + update.rows().serializedSizeInBytes() / BYTES_PER_WEIGHT));
  }

  private void add(Entry entry) {
    entries.addLast(entry);
    weight += entry.weight();
    entry.files().forEach(file -> byFile.put(file, entry.succession()));
    while (weight > MOST_WEIGHT) {
      forgetOldest();
    }
  }

  private static List<Segment> bare(List<Segment> segments) {
    return segments.stream().map(segment -> segment.withColumns(List.of())).toList();
  }

  /** Keeps only what follows a snapshot in use, which is asked for by a last version. */
  public synchronized void trim(LongPredicate isPinnedUpTo) {
    while (!entries.isEmpty() && !isPinnedUpTo.test(entries.getFirst().version())) {
      forgetOldest();
    }
  }

  private void forgetOldest() {
    Entry oldest = entries.removeFirst();
    weight -= oldest.weight();
    oldest.files().forEach(file -> byFile.remove(file, oldest.succession()));
  }

  /** What last became of the segment with this file. */
  synchronized @Nullable Succession successionOf(String file) {
    return byFile.get(file);
  }
}
