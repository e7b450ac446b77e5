package dev.coppice.storage.transaction.log;

import static dev.coppice.storage.file.CheckedBytes.checksum;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.stream.LongStream;

/**
 * A stretch of a log file, seen as checksummed records. A record's header holds its own offset and
 * its own checksum, so that a header can be recognised even after a damaged one.
 *
 * <pre>
 * offset  bytes  little-endian
 * 0       8      the record's offset in the file
 * 8       4      the length of the payload
 * 12      4      CRC32C of the payload
 * 16      4      CRC32C of the 16 bytes above
 * 20             the payload
 * </pre>
 *
 * <p>A header with no payload is a <em>receipt</em>. It follows the last record once that is
 * synced, so that damage to the record cannot pass for a torn tail. The next record overwrites it:
 * were it kept, a power cut could lose it and spare that record, which would look like damage.
 */
final class LogFrames {
  static final int HEADER_BYTES = 20;

  private static final int LENGTH = 8;
  private static final int PAYLOAD_CHECKSUM = 12;
  private static final int HEADER_CHECKSUM = 16;

  private final ByteBuffer bytes;
  private final long fileOffset;
  private int at;

  /** The stretch that was read from this offset, where a record begins. */
  LogFrames(ByteBuffer bytes, long fileOffset) {
    this.bytes = bytes;
    this.fileOffset = fileOffset;
  }

  /** The record that holds this payload at this offset. */
  static ByteBuffer frame(long offset, ByteBuffer payload) {
    ByteBuffer record =
        ByteBuffer.allocate(HEADER_BYTES + payload.remaining()).order(ByteOrder.LITTLE_ENDIAN);
    record.putLong(offset).putInt(payload.remaining()).putInt(checksum(payload));
    record.putInt(checksum(record.slice(0, HEADER_CHECKSUM)));
    return record.put(payload.duplicate()).flip();
  }

  static ByteBuffer receipt(long offset) {
    return frame(offset, ByteBuffer.allocate(0));
  }

  /** The offset in the file of the record that comes next. */
  long offset() {
    return fileOffset + at;
  }

  /** The offset in the file at which the next record ends, if its header is sound. */
  OptionalLong recordEnd() {
    return isHeader(at)
        ? OptionalLong.of(offset() + HEADER_BYTES + payloadLength())
        : OptionalLong.empty();
  }

  /** Steps over the next record and returns its payload, if it is whole and sound. */
  Optional<ByteBuffer> next() {
    if (!isHeader(at)
        || payloadLength() == 0
        || payloadLength() > bytes.limit() - at - HEADER_BYTES) {
      return Optional.empty();
    }
    ByteBuffer payload = bytes.slice(at + HEADER_BYTES, payloadLength());
    if (checksum(payload) != bytes.getInt(at + PAYLOAD_CHECKSUM)) {
      return Optional.empty();
    }
    at += HEADER_BYTES + payload.remaining();
    return Optional.of(payload);
  }

  /**
   * Whether a record or a receipt follows the one that is not sound, so that it is no torn tail.
   */
  boolean isDamaged() {
    long from = recordEnd().orElse(offset() + 1) - fileOffset;
    return LongStream.range(from, bytes.limit()).anyMatch(position -> isHeader((int) position));
  }

  /** Whether bytes follow the unsound record, as they do only once a record has been synced. */
  boolean isFollowed() {
    return isHeader(at)
        && payloadLength() > 0
        && payloadLength() < bytes.limit() - at - HEADER_BYTES;
  }

  private int payloadLength() {
    return bytes.getInt(at + LENGTH);
  }

  private boolean isHeader(int position) {
    return position <= bytes.limit() - HEADER_BYTES
        && bytes.getLong(position) == fileOffset + position
        && bytes.getInt(position + LENGTH) >= 0
        && bytes.getInt(position + HEADER_CHECKSUM)
            == checksum(bytes.slice(position, HEADER_CHECKSUM));
  }
}
