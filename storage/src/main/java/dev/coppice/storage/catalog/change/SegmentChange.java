package dev.coppice.storage.catalog.change;

import dev.coppice.storage.catalog.Snapshot;
import dev.coppice.storage.catalog.segment.Segment;
import dev.coppice.storage.catalog.table.Table;
import dev.coppice.storage.file.DataFile;
import java.nio.IntBuffer;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.stream.Stream;

/** Changes the segments that hold a partition's rows, but not the rows. */
public sealed interface SegmentChange extends Change {
  /**
   * Puts fewer segments, or ones without deleted rows, in place of a run of a partition's. The live
   * rows and the data version stay, which is what {@code Rebase} relies on. So does their order,
   * unless the table is clustered.
   *
   * @param inputs the names of the files of adjacent segments, in order
   * @param order for each row of the outputs, its rank among the live rows of the inputs; empty if
   *     the order is kept
   */
  record MergeSegments(
      String table, long partitionId, List<String> inputs, List<Segment> outputs, IntBuffer order)
      implements SegmentChange {
    public static final IntBuffer SAME_ORDER = IntBuffer.allocate(0);

    public static MergeSegments of(
        Table table, long partitionId, List<Segment> inputs, List<Segment> outputs) {
      return new MergeSegments(table.name(), partitionId, fileNames(inputs), outputs, SAME_ORDER);
    }

    public MergeSegments reordered(IntBuffer next) {
      return new MergeSegments(table, partitionId, inputs, outputs, next);
    }

    private static List<String> fileNames(List<Segment> segments) {
      return segments.stream().map(segment -> segment.file().name()).toList();
    }

    @Override
    public Snapshot applyTo(Snapshot snapshot) {
      Table target = snapshot.table(table);
      List<Segment> segments = new ArrayList<>(SegmentLayouts.of(target, partitionId));
      List<Segment> run = runIn(segments);
      if (run.isEmpty()) {
        throw new IllegalArgumentException("a merge of segments that table " + table + " lacks");
      }
      run.clear();
      run.addAll(outputs);
      return snapshot.with(SegmentLayouts.with(target, partitionId, segments));
    }

    /** A view of the inputs; empty unless they are all there, side by side. */
    private List<Segment> runIn(List<Segment> segments) {
      int first = Collections.indexOfSubList(fileNames(segments), inputs);
      return first < 0 ? List.of() : segments.subList(first, first + inputs.size());
    }

    private List<Segment> runIn(Table target) {
      return runIn(SegmentLayouts.of(target, partitionId));
    }

    List<Segment> inputsIn(Snapshot before) {
      return runIn(before.table(table));
    }

    @Override
    public void checkConflicts(Snapshot seen, Snapshot newest) {
      ConflictCheck conflicts = ConflictCheck.over(table, seen, newest);
      conflicts.requireSameDefinition();
      if (liveRows(conflicts.seen()) != liveRows(conflicts.newest())) {
        throw ConflictCheck.lost("moved or changed rows of table " + table);
      }
    }

    private long liveRows(Table target) {
      return runIn(target).stream().mapToLong(Segment::liveRows).sum();
    }

    @Override
    public Stream<DataFile> namedFiles() {
      return outputs.stream().flatMap(Segment::files);
    }

    @Override
    public Stream<DataFile> releasedFiles(Snapshot before) {
      return inputsIn(before).stream().flatMap(Segment::files);
    }
  }

  /**
   * Takes back the merges of a partition whose rows have not changed since. Only {@code Rebase}
   * makes one, for a transaction whose pin has kept the older files.
   */
  record RestoreSegments(String table, long partitionId, List<Segment> segments)
      implements SegmentChange {
    @Override
    public Snapshot applyTo(Snapshot snapshot) {
      return snapshot.with(SegmentLayouts.with(snapshot.table(table), partitionId, segments));
    }

    /** It is made under the commit lock, for the newest snapshot. */
    @Override
    public void checkConflicts(Snapshot seen, Snapshot newest) {}

    @Override
    public Stream<DataFile> namedFiles() {
      return segments.stream().flatMap(Segment::files);
    }

    @Override
    public Stream<DataFile> releasedFiles(Snapshot before) {
      return SegmentLayouts.filesLeftOut(
          SegmentLayouts.of(before.table(table), partitionId).stream().flatMap(Segment::files),
          segments);
    }
  }
}
