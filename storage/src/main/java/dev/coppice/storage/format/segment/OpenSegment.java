package dev.coppice.storage.format.segment;

import dev.coppice.storage.catalog.segment.Segment;
import dev.coppice.storage.core.error.CoppiceException;
import dev.coppice.storage.file.DataFile;
import dev.coppice.storage.file.DataFiles;
import dev.coppice.storage.file.MappingLease;
import dev.coppice.storage.format.column.StoredColumn;
import dev.coppice.storage.format.index.SegmentIndex;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;

/**
 * A segment that one thread is reading. Its columns and indexes point into mapped files, and must
 * not be touched after {@link #close}.
 */
public final class OpenSegment implements AutoCloseable {
  private final Segment segment;
  private final DataFiles files;
  private final MappingLease<SegmentFile> file;
  private final Map<DataFile, MappingLease<SegmentFile>> otherFiles = new HashMap<>();
  private final List<MappingLease<IndexFile>> indexFiles = new ArrayList<>();
  private final long verifiedSince;

  private record IndexFile(VerifiedPart<SegmentIndex> index) {
    IndexFile(DataFile file, ByteBuffer bytes) {
      this(new VerifiedPart<>(() -> new SegmentIndex(file.name(), file.footerChecksum(), bytes)));
    }
  }

  public OpenSegment(Segment segment, DataFiles files) {
    this.segment = segment;
    this.files = files;
    this.verifiedSince = files.verification().checksumsSince();
    this.file = locating(() -> open(segment.file()));
  }

  private MappingLease<SegmentFile> open(DataFile data) {
    return files.open(
        data, SegmentFile.class, bytes -> new SegmentFile(data, segment.rowCount(), bytes));
  }

  private SegmentFile holderOf(int position) {
    DataFile own = segment.column(position).file();
    return (own == null ? file : otherFiles.computeIfAbsent(own, this::open)).get();
  }

  public Segment segment() {
    return segment;
  }

  /** The column at a position of the table. */
  public StoredColumn column(int position) {
    return locating(() -> holderOf(position).column(segment.column(position), verifiedSince));
  }

  /** The index on the column at a position of the table. */
  public SegmentIndex index(int position) {
    return locating(() -> openIndex(position));
  }

  private SegmentIndex openIndex(int position) {
    DataFile indexFile = segment.column(position).indexFile();
    if (indexFile == null) {
      return holderOf(position).indexInMemory(segment.column(position), verifiedSince);
    }
    MappingLease<IndexFile> lease =
        files.open(indexFile, IndexFile.class, bytes -> new IndexFile(indexFile, bytes));
    indexFiles.add(lease);
    return lease.get().index().since(verifiedSince);
  }

  /** For a reader that may have paused, as that of an open result does between batches. */
  public void requireUnchanged() {
    try {
      file.requireUnchanged();
      otherFiles.values().forEach(MappingLease::requireUnchanged);
      indexFiles.forEach(MappingLease::requireUnchanged);
    } catch (CoppiceException e) {
      throw files.locate(segment.file(), e);
    }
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
    indexFiles.forEach(MappingLease::close);
    otherFiles.values().forEach(MappingLease::close);
    file.close();
  }
}
