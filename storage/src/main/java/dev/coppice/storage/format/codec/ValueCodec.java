package dev.coppice.storage.format.codec;

import dev.coppice.storage.core.type.DataType;
import dev.coppice.storage.core.type.Values;
import java.math.BigDecimal;
import java.time.LocalDate;
import java.time.LocalDateTime;

/** The bytes of a bound or a statistic: a tag for its type, then the value. */
public final class ValueCodec {
  private ValueCodec() {}

  public static void write(BinaryEncoder out, Object value) {
    if (value instanceof Boolean truth) {
      out.tag('B');
      out.flag(truth);
    } else if (value instanceof Long whole) {
      out.tag('I');
      out.number(whole);
    } else if (value instanceof BigDecimal decimal) {
      out.tag('N');
      out.text(decimal.toString());
    } else if (value instanceof Double real) {
      out.tag('F');
      out.number(Double.doubleToLongBits(real));
    } else if (value instanceof String text) {
      out.tag('S');
      out.text(text);
    } else if (value instanceof LocalDate) {
      out.tag('D');
      out.number(Values.toUnits(value, DataType.DATE));
    } else if (value instanceof LocalDateTime) {
      out.tag('T');
      out.number(Values.toUnits(value, DataType.TIMESTAMP));
    } else {
      throw new IllegalArgumentException("no column holds a " + value.getClass());
    }
  }

  public static Object read(BinaryDecoder in) {
    char tag = in.tag();
    return switch (tag) {
      case 'B' -> in.flag();
      case 'I' -> in.number();
      case 'N' -> new BigDecimal(in.text());
      case 'F' -> Double.longBitsToDouble(in.number());
      case 'S' -> in.text();
      case 'D' -> Values.fromUnits(in.number(), DataType.DATE);
      case 'T' -> Values.fromUnits(in.number(), DataType.TIMESTAMP);
      default -> throw new IllegalArgumentException("unknown value " + tag);
    };
  }
}
