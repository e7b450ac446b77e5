package dev.coppice.storage.write;

import dev.coppice.storage.catalog.segment.Segment;
import dev.coppice.storage.catalog.segment.SegmentColumn;
import dev.coppice.storage.file.DataFile;
import dev.coppice.storage.file.DataFiles;
import dev.coppice.storage.format.segment.OpenSegment;
import dev.coppice.storage.format.segment.SegmentWriter;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.function.LongConsumer;
import java.util.stream.IntStream;

/** Gives existing segments the index files that a table's indexes call for. */
public final class IndexBuilder {
  private IndexBuilder() {}

  /**
   * The segments with indexes on exactly these columns. Those that they have are kept.
   *
   * @param rowsDone is told of each segment that is finished, by any thread
   */
  public static List<Segment> withIndexes(
      List<Segment> segments,
      Set<Integer> columns,
      DataFiles files,
      WriteResources resources,
      LongConsumer rowsDone) {
    try (WriteTasks<Segment> tasks = new WriteTasks<>(resources)) {
      for (Segment segment : segments) {
        tasks.start(
            SegmentWriter.workingBytes(segment.rowCount()) + segment.bytes(),
            () -> {
              Segment indexed = withIndexes(segment, columns, files);
              rowsDone.accept(segment.rowCount());
              return indexed;
            });
      }
      return tasks.awaitAll();
    }
  }

  /** Whether a segment has just the index files that indexes on these columns call for. */
  public static boolean isIndexed(Segment segment, Set<Integer> indexed) {
    return IntStream.range(0, segment.columns().size())
        .allMatch(
            at ->
                segment.column(at).indexFile() == null
                    ? !(indexed.contains(at) && needsFile(segment, at))
                    : indexed.contains(at));
  }

  private static boolean needsFile(Segment segment, int position) {
    return segment.column(position).constant() == null
        && SegmentWriter.needsIndexFiles(segment.rowCount());
  }

  private static Segment withIndexes(Segment segment, Set<Integer> indexed, DataFiles files) {
    List<SegmentColumn> columns = new ArrayList<>();
    for (SegmentColumn column : segment.columns()) {
      int position = columns.size();
      DataFile file = indexed.contains(position) ? column.indexFile() : null;
      if (file == null && indexed.contains(position) && needsFile(segment, position)) {
        try (OpenSegment open = new OpenSegment(segment, files)) {
          file = SegmentWriter.writeIndex(open.column(position), column.statistics(), files);
        }
      }
      columns.add(column.withIndexFile(file));
    }
    return segment.withColumns(columns);
  }
}
