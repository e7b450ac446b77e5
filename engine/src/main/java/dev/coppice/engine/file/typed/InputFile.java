package dev.coppice.engine.file.typed;

import dev.coppice.engine.file.FileAccess;
import dev.coppice.engine.file.codec.ByteSource;
import dev.coppice.engine.runtime.schedule.StatementControl;
import dev.coppice.storage.core.error.CoppiceException;
import dev.coppice.storage.core.error.ErrorCode;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Objects;
import java.util.function.Supplier;

/** A file whose bytes any thread may read. No length that it states is taken on trust. */
public final class InputFile implements AutoCloseable {
  /** A channel reads through native memory of that size, and keeps it for the thread. */
  private static final int BYTES_PER_READ = 1 << 17;

  private final Path path;
  private final String format;
  private final FileChannel channel;
  private final long size;
  private final long mostBytes;

  public InputFile(Path path, String format, StatementControl control) {
    this.path = path;
    this.format = format;
    mostBytes = Math.min(1 << 30, Math.max(16 << 20, control.memory().budget().limit() / 2));
    try {
      size = Files.size(path);
      channel = FileChannel.open(path);
    } catch (IOException e) {
      throw FileAccess.cannotOpen(path, e);
    }
  }

  public Path path() {
    return path;
  }

  public long size() {
    return size;
  }

  /** Little-endian, and over an array of just that length. */
  public ByteBuffer read(long offset, long length) {
    ByteSource.require(offset >= 0 && length >= 0 && length <= size - offset);
    byte[] bytes = allocate(length);
    read(offset, bytes, 0, bytes.length);
    return ByteSource.wrap(bytes);
  }

  /** Fills a part of an array. */
  public void read(long offset, byte[] into, int from, int length) {
    ByteSource.require(offset >= 0 && length >= 0 && length <= size - offset);
    try {
      for (int at = 0; at < length; ) {
        int count =
            channel.read(
                ByteBuffer.wrap(into, from + at, Math.min(BYTES_PER_READ, length - at)),
                offset + at);
        ByteSource.require(count > 0);
        at += count;
      }
    } catch (IOException e) {
      throw unreadable(e);
    }
  }

  /** Whether these ASCII characters stand at an offset. */
  public boolean has(long offset, String magic) {
    return offset >= 0
        && offset + magic.length() <= size
        && read(offset, magic.length()).equals(StandardCharsets.US_ASCII.encode(magic));
  }

  /** Room for something that must be in memory whole, such as a decompressed page. */
  public byte[] allocate(long length) {
    ByteSource.require(length >= 0);
    requireRoom(length);
    return new byte[(int) length];
  }

  public void requireRoom(long length) {
    if (length > mostBytes) {
      throw new CoppiceException(
          ErrorCode.OUT_OF_MEMORY,
          "%s has a part of %s MB that must be read whole, or is damaged; raise memory_limit, or write it with fewer rows to a group"
              .formatted(path, length >> 20));
    }
  }

  /** Decoders check little but their bounds. Whatever they trip over is the file's fault. */
  public <T> T decoding(String part, Supplier<T> work) {
    try {
      return work.get();
    } catch (CoppiceException e) {
      throw e;
    } catch (RuntimeException e) {
      throw new CoppiceException(
          ErrorCode.BAD_INPUT_FILE,
          "%s is damaged or cut short: %s is not valid %s".formatted(path, part, format),
          e);
    }
  }

  /** The reason goes on from the file's name. */
  public CoppiceException invalid(String reason) {
    return new CoppiceException(ErrorCode.BAD_INPUT_FILE, path + " " + reason);
  }

  public CoppiceException unsupported(String column, String what) {
    return unsupported(path, column, what);
  }

  static CoppiceException unsupported(Path path, String column, String what) {
    return new CoppiceException(
        ErrorCode.UNSUPPORTED,
        "%s: column %s has %s, which cannot be read; leave it out of the statement"
            .formatted(path, column, what));
  }

  private CoppiceException unreadable(IOException cause) {
    String reason = Objects.requireNonNullElse(cause.getMessage(), "the thread was interrupted");
    return new CoppiceException(ErrorCode.IO, "cannot read %s: %s".formatted(path, reason), cause);
  }

  @Override
  public void close() {
    try {
      channel.close();
    } catch (IOException e) {
      throw unreadable(e);
    }
  }
}
