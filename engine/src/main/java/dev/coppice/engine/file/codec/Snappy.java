package dev.coppice.engine.file.codec;

import dev.coppice.storage.core.vector.LittleEndian;
import dev.coppice.storage.format.codec.Varints;
import java.nio.ByteBuffer;
import java.util.Arrays;

/** Snappy's raw format. The low two bits of a tag tell a literal from three sizes of repeat. */
public final class Snappy {
  private static final int LITERAL = 0;
  private static final int NEAR = 1;
  private static final int MIDDLE = 2;

  /** From this tag on, a literal's length is in the bytes that follow. */
  private static final int LONG_LITERAL = 60;

  private static final int SHORTEST_REPEAT = 4;
  private static final int LONGEST_REPEAT = 64;
  private static final int HASH_BITS = 14;

  private Snappy() {}

  public static void decompress(ByteBuffer in, byte[] plain) {
    ByteSource.require(Varints.read(in) == plain.length);
    MatchOutput out = new MatchOutput(plain);
    while (in.hasRemaining()) {
      int tag = in.get() & 0xFF;
      int code = tag >>> 2;
      switch (tag & 3) {
        case LITERAL -> {
          int lengthBytes = code - LONG_LITERAL + 1;
          out.copy(in, 1 + (lengthBytes <= 0 ? code : (int) ByteSource.unsigned(in, lengthBytes)));
        }
        case NEAR ->
            out.repeat((code >>> 3) << 8 | (in.get() & 0xFF), SHORTEST_REPEAT + (code & 7));
        case MIDDLE -> out.repeat(in.getChar(), code + 1);
        default -> out.repeat(in.getInt(), code + 1);
      }
    }
    out.requireFull();
  }

  public static byte[] compress(byte[] plain) {
    ByteSink out = new ByteSink().putVarint(plain.length);
    int[] lastSeen = new int[1 << HASH_BITS];
    int done = 0;
    int at = 1;
    while (at <= plain.length - Long.BYTES) {
      int word = (int) LittleEndian.get(plain, at);
      int slot = (word * 0x9E3779B1) >>> (Integer.SIZE - HASH_BITS);
      int earlier = lastSeen[slot];
      lastSeen[slot] = at;
      if (at - earlier > Character.MAX_VALUE || (int) LittleEndian.get(plain, earlier) != word) {
        // Bytes that do not repeat are passed in ever longer strides.
        at += 1 + Math.min(32, (at - done) >>> 5);
        continue;
      }
      int differs = Arrays.mismatch(plain, at, plain.length, plain, earlier, plain.length);
      putLiteral(plain, done, at - done, out);
      putRepeat(at - earlier, differs, out);
      at += differs;
      done = at;
    }
    putLiteral(plain, done, plain.length - done, out);
    return out.toArray();
  }

  private static void putLiteral(byte[] plain, int from, int length, ByteSink out) {
    if (length > LONG_LITERAL) {
      int width = Integer.BYTES - Integer.numberOfLeadingZeros(length - 1) / 8;
      out.put((LONG_LITERAL + width - 1) << 2).putLow(length - 1, width);
    } else if (length > 0) {
      out.put((length - 1) << 2);
    }
    out.put(plain, from, length);
  }

  private static void putRepeat(int distance, int length, ByteSink out) {
    if (length < SHORTEST_REPEAT + 8 && distance < 1 << 11) {
      out.put((distance >>> 8) << 5 | (length - SHORTEST_REPEAT) << 2 | NEAR).put(distance);
      return;
    }
    for (int rest = length; rest > 0; rest -= LONGEST_REPEAT) {
      out.put((Math.min(rest, LONGEST_REPEAT) - 1) << 2 | MIDDLE).putLow(distance, 2);
    }
  }
}
