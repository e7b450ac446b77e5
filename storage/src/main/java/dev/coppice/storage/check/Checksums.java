package dev.coppice.storage.check;

import dev.coppice.storage.catalog.segment.Segment;
import dev.coppice.storage.file.DataFile;
import dev.coppice.storage.format.arrow.ArrowColumn;
import dev.coppice.storage.format.arrow.ArrowReader;
import dev.coppice.storage.format.index.SegmentIndex;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.stream.IntStream;

/** Verifies every checksum of a data file at once, where a query verifies only what it reads. */
public final class Checksums {
  private Checksums() {}

  /** Throws unless these are the bytes of that one of the segment's files. */
  public static void verify(Segment segment, DataFile file, ByteBuffer bytes) {
    if (segment.columnFiles().contains(file) || file.holdsRanks()) {
      columnsOf(file, bytes);
    } else {
      indexOf(file, bytes);
    }
  }

  /** By slot. */
  static List<ArrowColumn> columnsOf(DataFile file, ByteBuffer bytes) {
    ArrowReader reader = new ArrowReader(file, bytes);
    return IntStream.range(0, reader.columnCount()).mapToObj(reader::column).toList();
  }

  static SegmentIndex indexOf(DataFile file, ByteBuffer bytes) {
    return new SegmentIndex(file.name(), file.footerChecksum(), bytes);
  }
}
