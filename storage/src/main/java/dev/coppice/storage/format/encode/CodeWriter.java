package dev.coppice.storage.format.encode;

import dev.coppice.storage.core.vector.LittleEndian;
import dev.coppice.storage.format.arrow.ArrowType;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.List;

/** Lays out a column's unsigned codes in as few whole bytes as the greatest needs. */
final class CodeWriter {
  private static final VarHandle SHORTS =
      MethodHandles.byteArrayViewVarHandle(short[].class, ByteOrder.LITTLE_ENDIAN);
  private static final VarHandle INTS =
      MethodHandles.byteArrayViewVarHandle(int[].class, ByteOrder.LITTLE_ENDIAN);

  private final ArrowType type;
  private final byte[] bytes;
  private int end;

  CodeWriter(int rowCount, long greatest) {
    type = ArrowType.forCodesUpTo(greatest);
    bytes = new byte[rowCount * type.width()];
  }

  ArrowType type() {
    return type;
  }

  List<ByteBuffer> buffers() {
    return List.of(ByteBuffer.wrap(bytes).order(ByteOrder.LITTLE_ENDIAN));
  }

  void add(long[] codes, int count) {
    switch (type.width()) {
      case 1 -> putBytes(codes, count, bytes, end);
      case 2 -> putShorts(codes, count, bytes, end);
      case 4 -> putInts(codes, count, bytes, end);
      default -> putLongs(codes, count, bytes, end);
    }
    end += count * type.width();
  }

  private static void putBytes(long[] codes, int count, byte[] to, int offset) {
    for (int i = 0; i < count; i++) {
      to[offset + i] = (byte) codes[i];
    }
  }

  private static void putShorts(long[] codes, int count, byte[] to, int offset) {
    for (int i = 0; i < count; i++) {
      SHORTS.set(to, offset + 2 * i, (short) codes[i]);
    }
  }

  private static void putInts(long[] codes, int count, byte[] to, int offset) {
    for (int i = 0; i < count; i++) {
      INTS.set(to, offset + 4 * i, (int) codes[i]);
    }
  }

  private static void putLongs(long[] codes, int count, byte[] to, int offset) {
    for (int i = 0; i < count; i++) {
      LittleEndian.set(to, offset + 8 * i, codes[i]);
    }
  }
}
