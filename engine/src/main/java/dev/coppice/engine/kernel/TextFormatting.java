package dev.coppice.engine.kernel;

import static java.util.Objects.requireNonNull;

import dev.coppice.engine.kernel.datetime.DateMask;
import dev.coppice.engine.kernel.text.TextOutput;
import dev.coppice.storage.core.type.DataType;
import dev.coppice.storage.core.type.TypeKind;
import dev.coppice.storage.core.type.Values;
import dev.coppice.storage.core.vector.DoubleVector;
import dev.coppice.storage.core.vector.LongVector;
import dev.coppice.storage.core.vector.TextVector;
import dev.coppice.storage.core.vector.Vector;
import java.math.BigDecimal;
import java.util.Arrays;

/** Casts to text. */
final class TextFormatting {
  private static final DateMask ISO_DATE = new DateMask("YYYY-MM-DD");

  private TextFormatting() {}

  /** The declared type says how many places a decimal shows, whatever its working scale. */
  static TextVector format(Vector values, DataType declared) {
    TextOutput out = new TextOutput(values.size());
    byte[] buffer = new byte[2 * DataType.MAX_PRECISION];
    for (int row = 0; row < values.size(); row++) {
      if (!values.isNull(row)) {
        write(values, row, declared, buffer, out);
      }
      out.endEntry();
    }
    return TextVector.plain(DataType.TEXT, out.build(), values.nulls());
  }

  private static void write(
      Vector values, int row, DataType declared, byte[] buffer, TextOutput out) {
    if (values instanceof LongVector longs && declared.isExactNumber()) {
      writeExact(longs.values()[row], longs.type().scale(), declared, buffer, out);
    } else if (values instanceof LongVector days && declared.kind() == TypeKind.DATE) {
      ISO_DATE.write(days.values()[row] * Values.MICROS_PER_DAY, out);
    } else if (values instanceof DoubleVector doubles) {
      out.append(toText(doubles.values()[row]));
    } else {
      out.append(Values.toText(Values.asDeclared(requireNonNull(values.get(row)), declared)));
    }
  }

  private static void writeExact(
      long units, int scale, DataType declared, byte[] buffer, TextOutput out) {
    // Digits come off a negative number, as the least long has no positive twin.
    long rest = units < 0 ? units : -units;
    int places = scale;
    int at = buffer.length;
    if (declared.dropsZeros()) {
      for (; places > 0 && rest % 10 == 0; places--) {
        rest /= 10;
      }
    } else {
      at -= declared.scale() - scale;
      Arrays.fill(buffer, at, buffer.length, (byte) '0');
    }
    for (; places > 0; places--, rest /= 10) {
      buffer[--at] = (byte) ('0' - rest % 10);
    }
    if (at < buffer.length) {
      buffer[--at] = '.';
    }
    do {
      buffer[--at] = (byte) ('0' - rest % 10);
      rest /= 10;
    } while (rest != 0);
    if (units < 0) {
      buffer[--at] = '-';
    }
    out.append(buffer, at, buffer.length);
  }

  /** Plain digits, unless that would take a long run of zeros. */
  private static String toText(double value) {
    double magnitude = Math.abs(value);
    return magnitude == 0 || (magnitude >= 1e-7 && magnitude < 1e21)
        ? BigDecimal.valueOf(value).stripTrailingZeros().toPlainString()
        : Double.toString(value);
  }
}
