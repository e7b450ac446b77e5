package dev.coppice.storage.segment;

import dev.coppice.storage.catalog.Segment;
import dev.coppice.storage.column.StoredColumn;
import dev.coppice.storage.error.CoppiceException;
import dev.coppice.storage.file.DataFile;
import dev.coppice.storage.file.DataFiles;
import dev.coppice.storage.file.Lease;
import dev.coppice.storage.index.SegmentIndex;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;

/**
 * A segment that one thread is reading. Its columns and indexes point into mapped files, and must
 * not be touched after {@link #close}.
 */
public final class OpenSegment implements AutoCloseable {
  private final Segment segment;
  private final DataFiles files;
  private final Lease<SegmentFile> file;
  private final List<Lease<SegmentIndex>> indexFiles = new ArrayList<>();

  public OpenSegment(Segment segment, DataFiles files) {
    this.segment = segment;
    this.files = files;
    this.file =
        locating(
            () ->
                files.open(
                    segment.file(), SegmentFile.class, bytes -> new SegmentFile(segment, bytes)));
  }

  /** The column at a position of the table. */
  public StoredColumn column(int position) {
    return locating(() -> file.get().column(segment.column(position)));
  }

  /** The index on the column at a position of the table. */
  public SegmentIndex index(int position) {
    return locating(() -> openIndex(position));
  }

  private SegmentIndex openIndex(int position) {
    DataFile indexFile = segment.column(position).indexFile();
    if (indexFile == null) {
      return file.get().indexInMemory(segment.column(position));
    }
    Lease<SegmentIndex> lease =
        files.open(
            indexFile,
            SegmentIndex.class,
            bytes -> new SegmentIndex(indexFile.name(), indexFile.footerChecksum(), bytes));
    indexFiles.add(lease);
    return lease.get();
  }

  private <T> T locating(Supplier<T> reading) {
    try {
      return reading.get();
    } catch (CoppiceException e) {
      throw files.locate(segment.file(), e);
    }
  }

  @Override
  public void close() {
    indexFiles.forEach(Lease::close);
    file.close();
  }
}
