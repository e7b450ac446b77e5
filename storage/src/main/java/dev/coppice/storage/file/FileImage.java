package dev.coppice.storage.file;

import dev.coppice.storage.core.work.YieldPoint;
import java.nio.ByteBuffer;
import java.util.List;

/** The bytes of a data file that is about to be written. */
public record FileImage(List<ByteBuffer> pieces, int footerChecksum) {
  public DataFile writeTo(DataFiles files, String extension) {
    YieldPoint.pass();
    long length = length();
    return new DataFile(files.write(extension, pieces), length, footerChecksum);
  }

  /** The whole file in one buffer, for a reader that needs nothing on disk. */
  public ByteBuffer inMemory() {
    ByteBuffer whole = ByteBuffer.allocate(Math.toIntExact(length()));
    pieces.forEach(piece -> whole.put(piece.duplicate()));
    return whole.flip();
  }

  private long length() {
    return pieces.stream().mapToLong(ByteBuffer::remaining).sum();
  }
}
