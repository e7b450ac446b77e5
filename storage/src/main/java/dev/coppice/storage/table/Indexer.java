package dev.coppice.storage.table;

import dev.coppice.storage.catalog.Segment;
import dev.coppice.storage.catalog.SegmentColumn;
import dev.coppice.storage.file.DataFile;
import dev.coppice.storage.file.DataFiles;
import dev.coppice.storage.segment.OpenSegment;
import dev.coppice.storage.segment.SegmentWriter;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.concurrent.Executor;

/** Gives existing segments the index files that a table's indexes call for. */
public final class Indexer {
  private Indexer() {}

  /** The segments with indexes on exactly these columns. Those that they have are kept. */
  public static List<Segment> withIndexes(
      List<Segment> segments, Set<Integer> columns, DataFiles files, Executor executor) {
    try (Tasks<Segment> tasks = new Tasks<>(executor)) {
      segments.forEach(segment -> tasks.start(() -> withIndexes(segment, columns, files)));
      return tasks.awaitAll();
    }
  }

  private static Segment withIndexes(Segment segment, Set<Integer> indexed, DataFiles files) {
    List<SegmentColumn> columns = new ArrayList<>();
    for (SegmentColumn column : segment.columns()) {
      int position = columns.size();
      DataFile file = indexed.contains(position) ? column.indexFile() : null;
      if (file == null
          && column.constant() == null
          && indexed.contains(position)
          && SegmentWriter.needsIndexFiles(segment.rowCount())) {
        try (OpenSegment open = new OpenSegment(segment, files)) {
          file = SegmentWriter.writeIndex(open.column(position), column.statistics(), files);
        }
      }
      columns.add(column.withIndexFile(file));
    }
    return segment.withColumns(columns);
  }
}
