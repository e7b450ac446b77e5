package dev.coppice.storage.format.arrow;

import com.google.flatbuffers.FlatBufferBuilder;
import dev.coppice.storage.core.type.DataType;
import org.apache.arrow.flatbuf.Decimal;
import org.apache.arrow.flatbuf.Field;
import org.apache.arrow.flatbuf.FloatingPoint;
import org.apache.arrow.flatbuf.Int;
import org.apache.arrow.flatbuf.Precision;
import org.apache.arrow.flatbuf.Type;

/** The Arrow types that segments use. */
public enum ArrowType {
  UINT8(Type.Int, 1),
  UINT16(Type.Int, 2),
  UINT32(Type.Int, 4),
  UINT64(Type.Int, 8),
  DECIMAL128(Type.Decimal, 16),
  FLOAT64(Type.FloatingPoint, 8),
  UTF8(Type.Utf8, 0),
  BINARY(Type.Binary, 0);

  private final byte tag;
  private final int width;

  ArrowType(byte tag, int width) {
    this.tag = tag;
    this.width = width;
  }

  /** The narrowest type for codes from 0 to the given one, which is unsigned. */
  public static ArrowType forCodesUpTo(long greatest) {
    int bits = 64 - Long.numberOfLeadingZeros(greatest);
    // 31 bits, not 32, so that a code is never a negative int.
    return bits <= 8 ? UINT8 : bits <= 16 ? UINT16 : bits <= 31 ? UINT32 : UINT64;
  }

  /** The type of a field's values, or of its codes. */
  static ArrowType of(Field field) {
    if (field.dictionary() != null) {
      return forCodesUpTo(1L << (field.dictionary().indexType().bitWidth() - 2));
    }
    return switch (field.typeType()) {
      case Type.Int -> forCodesUpTo(1L << (((Int) field.type(new Int())).bitWidth() - 2));
      case Type.Decimal -> DECIMAL128;
      case Type.FloatingPoint -> FLOAT64;
      case Type.Utf8 -> UTF8;
      case Type.Binary -> BINARY;
      default -> throw new IllegalArgumentException("Arrow type " + field.typeType());
    };
  }

  /** The bytes of one value; 0 if it varies. */
  public int width() {
    return width;
  }

  byte tag() {
    return tag;
  }

  int bufferCount() {
    return width == 0 ? 3 : 2;
  }

  int writeTo(FlatBufferBuilder builder) {
    return switch (this) {
      case UINT8, UINT16, UINT32, UINT64 -> Int.createInt(builder, 8 * width, false);
      case DECIMAL128 -> Decimal.createDecimal(builder, DataType.MAX_PRECISION, 0, 128);
      case FLOAT64 -> FloatingPoint.createFloatingPoint(builder, Precision.DOUBLE);
      case UTF8, BINARY -> {
        builder.startTable(0);
        yield builder.endTable();
      }
    };
  }
}
