package dev.coppice.storage.file;

import dev.coppice.storage.core.error.CoppiceException;
import dev.coppice.storage.core.error.ErrorCode;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.zip.CRC32C;
import org.jspecify.annotations.Nullable;

/** A data file's bytes, which are handed out only in slices whose checksums hold. */
public record CheckedBytes(String fileName, ByteBuffer bytes) {
  static String remedyFor(String fileName) {
    return "run RESTORE DAMAGED FILES FROM a backup, or "
        + (fileName.endsWith("." + DataFile.RANKS_EXTENSION)
            ? "ALTER TABLE ... MOVE on the clustered tables that use it"
            : "drop the partition or index that it belongs to");
  }

  public static int checksum(ByteBuffer buffer) {
    CRC32C crc = new CRC32C();
    crc.update(buffer.duplicate());
    return (int) crc.getValue();
  }

  /** A little-endian view of a piece of the file. */
  public ByteBuffer piece(long offset, long length, int checksum) {
    if (offset < 0 || length < 0 || length > bytes.limit() - offset) {
      throw damaged(null);
    }
    ByteBuffer piece = bytes.slice((int) offset, (int) length).order(ByteOrder.LITTLE_ENDIAN);
    if (checksum(piece) != checksum) {
      throw damaged(null);
    }
    return piece;
  }

  public CoppiceException damaged(@Nullable Throwable cause) {
    return new CoppiceException(
        ErrorCode.DAMAGED_FILE,
        "data file %s is damaged: its bytes do not match their checksum; %s"
            .formatted(fileName, remedyFor(fileName)),
        cause);
  }
}
