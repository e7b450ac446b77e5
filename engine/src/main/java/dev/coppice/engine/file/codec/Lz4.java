package dev.coppice.engine.file.codec;

import com.dynatrace.hash4j.hashing.Hashing;
import java.nio.ByteBuffer;
import net.jpountz.lz4.LZ4Factory;
import net.jpountz.lz4.LZ4SafeDecompressor;

/** LZ4's blocks, and the two ways in which files frame them. */
public final class Lz4 {
  private static final int FRAME_MAGIC = 0x184D2204;
  private static final int HAS_DICTIONARY = 1;
  private static final int HAS_CHECKSUM = 4;
  private static final int HAS_SIZE = 8;
  private static final int HAS_BLOCK_CHECKSUMS = 16;
  private static final int IS_UNLINKED = 32;

  /** How far back a match can reach. */
  private static final int WINDOW = 1 << 16;

  private static final LZ4SafeDecompressor BLOCKS = LZ4Factory.safeInstance().safeDecompressor();

  private Lz4() {}

  public static void decompressBlock(ByteBuffer in, byte[] plain) {
    ByteSource.require(block(in, plain, 0) == plain.length);
  }

  /** The library's own reader of frames refuses linked blocks, which Arrow's C++ writes. */
  public static void decompressFrames(ByteBuffer in, byte[] plain) {
    int end = 0;
    while (in.hasRemaining()) {
      ByteSource.require(in.getInt() == FRAME_MAGIC);
      int flags = in.get(in.position());
      ByteSource.require((flags & HAS_DICTIONARY) == 0);
      ByteBuffer descriptor = ByteSource.take(in, (flags & HAS_SIZE) == 0 ? 2 : 2 + Long.BYTES);
      ByteSource.require(in.get() == (byte) (checksumOf(descriptor) >> 8));
      int start = end;
      for (int size = in.getInt(); size != 0; size = in.getInt()) {
        ByteBuffer stored = ByteSource.take(in, size & Integer.MAX_VALUE);
        ByteSource.require((flags & HAS_BLOCK_CHECKSUMS) == 0 || in.getInt() == checksumOf(stored));
        if (size < 0) {
          stored.get(plain, end, size & Integer.MAX_VALUE);
          end += size & Integer.MAX_VALUE;
        } else if ((flags & IS_UNLINKED) != 0 || end == start) {
          end = block(stored, plain, end);
        } else {
          int from = Math.max(start, end - WINDOW);
          end = block(withLiterals(ByteBuffer.wrap(plain, from, end - from), stored), plain, from);
        }
      }
      ByteSource.require(
          (flags & HAS_CHECKSUM) == 0
              || in.getInt() == checksumOf(ByteBuffer.wrap(plain, start, end - start)));
    }
    ByteSource.require(end == plain.length);
  }

  /** Parquet's older codec: only some writers put Hadoop's two lengths before each block. */
  public static void decompressHadoop(ByteBuffer in, byte[] plain) {
    ByteBuffer framed = in.slice();
    try {
      int end = 0;
      while (framed.hasRemaining()) {
        framed.getInt();
        end = block(ByteSource.take(framed, framed.getInt()), plain, end);
      }
      ByteSource.require(end == plain.length);
    } catch (RuntimeException unframed) {
      decompressBlock(in, plain);
    }
  }

  private static int checksumOf(ByteBuffer bytes) {
    return Hashing.xxh32()
        .hashBytesToInt(bytes.array(), bytes.arrayOffset() + bytes.position(), bytes.remaining());
  }

  /** Decompresses a block to a place, and returns where it ends. */
  private static int block(ByteBuffer in, byte[] plain, int at) {
    return at
        + BLOCKS.decompress(
            in.array(), in.arrayOffset() + in.position(), in.remaining(), plain, at);
  }

  /** Makes a linked block stand alone, by putting what it refers to before its first literals. */
  private static ByteBuffer withLiterals(ByteBuffer earlier, ByteBuffer block) {
    int token = block.get() & 0xFF;
    int count = earlier.remaining() + (token >>> 4);
    for (int more = token >>> 4 == 15 ? 255 : 0; more == 255; count += more) {
      more = block.get() & 0xFF;
    }
    ByteBuffer alone =
        ByteBuffer.allocate(2 + count / 255 + earlier.remaining() + block.remaining());
    alone.put((byte) (Math.min(count, 15) << 4 | (token & 15)));
    for (int rest = count - 15; rest >= 0; rest -= 255) {
      alone.put((byte) Math.min(rest, 255));
    }
    return alone.put(earlier).put(block).flip();
  }
}
