package dev.coppice.cli.shell;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.nio.file.StandardOpenOption.DELETE_ON_CLOSE;
import static java.nio.file.StandardOpenOption.READ;
import static java.nio.file.StandardOpenOption.WRITE;
import static java.util.Objects.requireNonNull;

import dev.coppice.planner.parse.Script.Item;
import java.io.Closeable;
import java.io.EOFException;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.util.ArrayDeque;
import java.util.Deque;
import org.jspecify.annotations.Nullable;

/** Statements that wait to run. A dump may outgrow the heap, so later ones go to a file. */
final class StatementBacklog implements Closeable {
  private static final int CHARACTERS_IN_MEMORY = 1 << 22;
  private static final int HEADER_BYTES = 3 * Integer.BYTES;

  private final Deque<Item> first = new ArrayDeque<>();
  private long characters;
  private @Nullable FileChannel later;
  private long written;
  private long read;

  boolean isEmpty() {
    return first.isEmpty() && read == written;
  }

  void add(Item item) throws IOException {
    characters += item.text().length();
    if (characters <= CHARACTERS_IN_MEMORY) {
      first.add(item);
      return;
    } else if (later == null) {
      later =
          FileChannel.open(Files.createTempFile("coppice", ".sql"), READ, WRITE, DELETE_ON_CLOSE);
    }
    byte[] text = item.text().getBytes(UTF_8);
    ByteBuffer bytes = ByteBuffer.allocate(HEADER_BYTES + text.length);
    bytes.putInt(text.length).putInt(item.line()).putInt(item.column()).put(text).flip();
    while (bytes.hasRemaining()) {
      written += later.write(bytes, written);
    }
  }

  Item remove() throws IOException {
    if (!first.isEmpty()) {
      return first.remove();
    }
    ByteBuffer header = read(HEADER_BYTES);
    String text = UTF_8.decode(read(header.getInt())).toString();
    return new Item(text, header.getInt(), header.getInt());
  }

  private ByteBuffer read(int length) throws IOException {
    ByteBuffer bytes = ByteBuffer.allocate(length);
    while (bytes.hasRemaining()) {
      if (requireNonNull(later).read(bytes, read + bytes.position()) < 0) {
        throw new EOFException("the temporary copy of the script was cut short");
      }
    }
    read += length;
    return bytes.flip();
  }

  @Override
  public void close() throws IOException {
    if (later != null) {
      later.close();
    }
  }
}
