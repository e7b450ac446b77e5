package dev.coppice.storage.format.codec;

import dev.coppice.storage.core.type.PhysicalType;
import dev.coppice.storage.core.type.TypeKind;
import java.math.BigDecimal;

/** The bytes of a bound or a statistic: a tag for its type, then the value. */
public final class ValueCodec {
  private ValueCodec() {}

  public static void write(BinaryEncoder out, Object value) {
    TypeKind kind = TypeKind.of(value);
    if (!kind.isStorable()) {
      throw new IllegalArgumentException("no column holds a " + value.getClass());
    }
    out.tag(kind.tag());
    if (value instanceof Boolean truth) {
      out.flag(truth);
    } else if (kind.physicalType() == PhysicalType.LONG) {
      out.number(kind.toUnits(value));
    } else if (value instanceof Double real) {
      out.number(Double.doubleToLongBits(real));
    } else {
      out.text(value.toString());
    }
  }

  public static Object read(BinaryDecoder in) {
    TypeKind kind = TypeKind.withTag(in.tag());
    return switch (kind.physicalType()) {
      case LONG -> kind == TypeKind.BOOLEAN ? in.flag() : kind.fromUnits(in.number());
      case DECIMAL -> new BigDecimal(in.text());
      case DOUBLE -> Double.longBitsToDouble(in.number());
      case BYTES -> in.text();
    };
  }
}
