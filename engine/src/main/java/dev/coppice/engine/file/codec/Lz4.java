package dev.coppice.engine.file.codec;

import com.dynatrace.hash4j.hashing.Hashing;
import java.nio.ByteBuffer;

/** LZ4's blocks, and the two ways in which files frame them. */
public final class Lz4 {
  private static final int FRAME_MAGIC = 0x184D2204;
  private static final int HAS_DICTIONARY = 1;
  private static final int HAS_CHECKSUM = 4;
  private static final int HAS_SIZE = 8;
  private static final int HAS_BLOCK_CHECKSUMS = 16;

  private Lz4() {}

  public static void unpackBlock(ByteBuffer in, byte[] plain) {
    Unpacked out = new Unpacked(plain);
    block(in, out);
    out.requireFull();
  }

  public static void unpackFrames(ByteBuffer in, byte[] plain) {
    Unpacked out = new Unpacked(plain);
    while (in.hasRemaining()) {
      Bytes.require(in.getInt() == FRAME_MAGIC);
      int flags = in.get(in.position());
      Bytes.require((flags & HAS_DICTIONARY) == 0);
      ByteBuffer descriptor = Bytes.take(in, (flags & HAS_SIZE) == 0 ? 2 : 2 + Long.BYTES);
      Bytes.require(in.get() == (byte) (checksumOf(descriptor) >> 8));
      int start = out.size();
      for (int size = in.getInt(); size != 0; size = in.getInt()) {
        ByteBuffer stored = Bytes.take(in, size & Integer.MAX_VALUE);
        Bytes.require((flags & HAS_BLOCK_CHECKSUMS) == 0 || in.getInt() == checksumOf(stored));
        if (size < 0) {
          out.copy(stored, stored.remaining());
        } else {
          block(stored, out);
        }
      }
      Bytes.require(
          (flags & HAS_CHECKSUM) == 0
              || in.getInt() == checksumOf(ByteBuffer.wrap(plain, start, out.size() - start)));
    }
    out.requireFull();
  }

  /**
   * Parquet's older codec: some writers put Hadoop's two lengths before each block, some do not.
   */
  public static void unpackHadoop(ByteBuffer in, byte[] plain) {
    ByteBuffer framed = in.slice();
    try {
      Unpacked out = new Unpacked(plain);
      while (framed.hasRemaining()) {
        framed.getInt();
        block(Bytes.take(framed, framed.getInt()), out);
      }
      out.requireFull();
    } catch (RuntimeException unframed) {
      unpackBlock(in, plain);
    }
  }

  private static int checksumOf(ByteBuffer bytes) {
    return Hashing.xxh32()
        .hashBytesToInt(bytes.array(), bytes.arrayOffset() + bytes.position(), bytes.remaining());
  }

  private static void block(ByteBuffer in, Unpacked out) {
    while (in.hasRemaining()) {
      int token = in.get() & 0xFF;
      out.copy(in, length(token >>> 4, in));
      if (in.hasRemaining()) {
        out.repeat(in.getChar(), 4 + length(token & 15, in));
      }
    }
  }

  private static int length(int nibble, ByteBuffer in) {
    int length = nibble;
    for (int more = nibble == 15 ? 255 : 0; more == 255; length += more) {
      more = in.get() & 0xFF;
    }
    return length;
  }
}
