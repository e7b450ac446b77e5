package dev.coppice.storage.segment;

import dev.coppice.storage.arrow.ArrowReader;
import dev.coppice.storage.catalog.Segment;
import dev.coppice.storage.catalog.SegmentColumn;
import dev.coppice.storage.column.StoredColumn;
import dev.coppice.storage.file.FileImage;
import dev.coppice.storage.index.SegmentIndex;
import java.nio.ByteBuffer;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/** What is remembered of a segment for as long as its file is mapped. */
final class SegmentFile {
  private final ArrowReader reader;
  private final int rowCount;
  private final Map<Integer, StoredColumn> columns = new ConcurrentHashMap<>();
  private final Map<Integer, SegmentIndex> indexesInMemory = new ConcurrentHashMap<>();

  SegmentFile(Segment segment, ByteBuffer bytes) {
    reader = new ArrowReader(segment.file(), bytes);
    rowCount = segment.rowCount();
  }

  /** Checks the column's buffers the first time. */
  StoredColumn column(int slot) {
    return columns.computeIfAbsent(slot, unused -> StoredColumn.of(reader.column(slot), rowCount));
  }

  SegmentIndex indexInMemory(SegmentColumn column) {
    return indexesInMemory.computeIfAbsent(
        column.slot(),
        slot -> {
          FileImage image = SegmentWriter.buildIndex(column(slot), column.statistics());
          return new SegmentIndex("in memory", image.footerChecksum(), image.inMemory());
        });
  }
}
