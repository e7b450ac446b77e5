package dev.coppice.storage.format.segment;

import dev.coppice.storage.catalog.segment.SegmentColumn;
import dev.coppice.storage.file.DataFile;
import dev.coppice.storage.file.FileImage;
import dev.coppice.storage.format.arrow.ArrowColumn;
import dev.coppice.storage.format.arrow.ArrowReader;
import dev.coppice.storage.format.column.StoredColumn;
import dev.coppice.storage.format.index.SegmentIndex;
import java.nio.ByteBuffer;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/** The parsed parts of one of a segment's files, cached for as long as the file is mapped. */
final class SegmentFile {
  private final ArrowReader reader;
  private final int rowCount;
  private final Map<Source, VerifiedPart<StoredColumn>> columns = new ConcurrentHashMap<>();
  private final Map<Source, SegmentIndex> indexesInMemory = new ConcurrentHashMap<>();

  /** Where a column's values come from, whichever table and position it has. */
  private record Source(int slot, SegmentColumn.@Nullable Constant constant) {
    Source(SegmentColumn column) {
      this(column.slot(), column.constant());
    }
  }

  SegmentFile(DataFile file, int rowCount, ByteBuffer bytes) {
    this.reader = new ArrowReader(file, bytes);
    this.rowCount = rowCount;
  }

  /** Checks the column's buffers, unless that was done since the given moment. */
  StoredColumn column(SegmentColumn column, long verifiedSince) {
    return columns
        .computeIfAbsent(
            new Source(column),
            source -> new VerifiedPart<>(() -> StoredColumn.of(load(source), rowCount)))
        .since(column.constant() == null ? verifiedSince : 0);
  }

  /** A constant is encoded in memory like any column, so that no reader need tell it from one. */
  private ArrowColumn load(Source source) {
    SegmentColumn.Constant constant = source.constant();
    return constant == null
        ? reader.column(source.slot())
        : SegmentWriter.encodeConstant(constant, rowCount).arrow();
  }

  SegmentIndex indexInMemory(SegmentColumn column, long verifiedSince) {
    StoredColumn stored = column(column, verifiedSince);
    return indexesInMemory.computeIfAbsent(
        new Source(column),
        unused -> {
          FileImage image = SegmentWriter.buildIndex(stored, column.statistics());
          return new SegmentIndex("in memory", image.footerChecksum(), image.inMemory());
        });
  }
}
