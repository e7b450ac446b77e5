package dev.coppice.engine.file.codec;

import static java.util.Objects.requireNonNull;

import com.dynatrace.hash4j.hashing.Hashing;
import dev.coppice.storage.core.work.YieldPoint;
import java.nio.ByteBuffer;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** Decodes Zstandard (RFC 8878) without dictionaries, as far as its bytes are wanted. */
public final class Zstandard {
  // The forms of a block and of its parts. The last repeats the table of the block before.
  static final int RAW = 0;
  static final int RUN = 1;
  static final int CODED = 2;

  private static final int MAGIC = 0xFD2FB528;
  private static final int SKIPPABLE_MAGIC = 0x184D2A50;

  private final ByteBuffer in;
  private final byte[] out;
  private final int size;
  private int written;
  private byte[] literals = new byte[0];

  /** Null between frames. */
  private @Nullable Sequences sequences;

  private @Nullable HuffmanTable huffman;
  private int frameStart;
  private boolean hasChecksum;

  /** Prepares to write so many bytes to the start of an array. */
  public Zstandard(ByteBuffer in, byte[] out, int size) {
    this.in = in;
    this.out = out;
    this.size = size;
  }

  public static void decompress(ByteBuffer in, byte[] plain) {
    new Zstandard(in, plain, plain.length).decompressTo(plain.length);
  }

  /**
   * Goes on until at least so many bytes are written, and returns how many are. A frame that has a
   * checksum is read to its end, so that no byte of it is used unverified.
   */
  public int decompressTo(int wanted) {
    while (written < wanted
        || (sequences == null
            ? written == size && in.hasRemaining()
            : hasChecksum || written == size)) {
      YieldPoint.pass();
      if (sequences == null) {
        startFrame();
      } else if (block(sequences)) {
        sequences = null;
        ByteSource.require(
            !hasChecksum
                || in.getInt()
                    == (int)
                        Hashing.xxh64().hashBytesToLong(out, frameStart, written - frameStart));
      }
    }
    return written;
  }

  private void startFrame() {
    int magic = in.getInt();
    if ((magic & ~15) == SKIPPABLE_MAGIC) {
      ByteSource.take(in, in.getInt());
      return;
    }
    ByteSource.require(magic == MAGIC);
    int flags = in.get() & 0xFF;
    int hasNoWindow = (flags >>> 5) & 1;
    ByteSource.take(in, 1 - hasNoWindow);
    ByteSource.require(ByteSource.unsigned(in, (1 << (flags & 3)) / 2) == 0);
    ByteSource.take(in, flags >>> 6 == 0 ? hasNoWindow : 1 << (flags >>> 6));
    hasChecksum = (flags & 4) != 0;
    frameStart = written;
    sequences = new Sequences();
    huffman = null;
  }

  /** Returns whether it was the frame's last. */
  private boolean block(Sequences frame) {
    int header = (int) ByteSource.unsigned(in, 3);
    int form = (header >>> 1) & 3;
    int length = header >>> 3;
    if (form == CODED) {
      ByteBuffer block = ByteSource.take(in, length);
      int count = readLiterals(block);
      written = frame.write(block, literals, count, out, written, size);
    } else {
      ByteSource.require(form < CODED && length <= size - written);
      readPlain(form, in, out, written, length);
      written += length;
    }
    return (header & 1) == 1;
  }

  private static void readPlain(int form, ByteBuffer source, byte[] into, int from, int length) {
    if (form == RAW) {
      source.get(into, from, length);
    } else {
      Arrays.fill(into, from, from + length, source.get());
    }
  }

  /** Returns how many there are. */
  private int readLiterals(ByteBuffer block) {
    int first = block.get(block.position());
    int form = first & 3;
    int sizing = (first >> 2) & 3;
    if (form == RAW || form == RUN) {
      int count =
          (int)
              (sizing % 2 == 0
                  ? ByteSource.unsigned(block, 1) >>> 3
                  : ByteSource.unsigned(block, 2 + sizing / 2) >>> 4);
      readPlain(form, block, roomFor(count), 0, count);
      return count;
    }
    int width = 6 + 4 * Math.max(1, sizing);
    long sizes = ByteSource.unsigned(block, (4 + 2 * width) / 8) >>> 4;
    int count = (int) (sizes & ((1 << width) - 1));
    ByteBuffer coded = ByteSource.take(block, (int) (sizes >>> width));
    huffman = form == CODED ? new HuffmanTable(coded) : requireNonNull(huffman);
    if (sizing == 0) {
      huffman.decodeOne(coded, roomFor(count), count);
    } else {
      huffman.decodeFour(coded, roomFor(count), count);
    }
    return count;
  }

  private byte[] roomFor(int count) {
    if (literals.length < count + Sequences.SLACK) {
      literals = new byte[count + count / 2 + Sequences.SLACK];
    }
    return literals;
  }
}
