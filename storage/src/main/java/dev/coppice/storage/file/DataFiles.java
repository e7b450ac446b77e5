package dev.coppice.storage.file;

import dev.coppice.storage.core.error.CoppiceException;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.function.Function;

/** The data directory, as one transaction sees it. Any number of threads may call it at once. */
public interface DataFiles {
  /**
   * Writes and syncs a new file. It is deleted again unless the transaction commits a change that
   * names it.
   *
   * @return the file's name
   */
  String write(String extension, List<ByteBuffer> content);

  /**
   * Maps a file, or finds it mapped.
   *
   * @param reader makes sense of the file's bytes. It runs once for each mapping, and what it
   *     returns is shared by all leases of that mapping.
   */
  <T> MappingLease<T> open(DataFile file, Class<T> type, Function<ByteBuffer, T> reader);

  VerificationPolicy verification();

  /** Takes nothing for granted that an earlier statement found. */
  default void startStatement() {
    verification().renew();
  }

  /** A new file for rows that do not fit in memory. */
  default ScratchFile newScratchFile() {
    return ScratchFile.temporary();
  }

  /** A failure to read a segment, with the table and partition that hold its file, if known. */
  default CoppiceException locate(DataFile file, CoppiceException failure) {
    return failure;
  }
}
