package dev.coppice.engine.kernel;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.core.io.NumberOutput;
import dev.coppice.engine.kernel.datetime.DateMask;
import dev.coppice.engine.kernel.text.Digits;
import dev.coppice.engine.kernel.text.TextOutput;
import dev.coppice.engine.kernel.text.TextSlices;
import dev.coppice.storage.core.type.DataType;
import dev.coppice.storage.core.type.Decimals;
import dev.coppice.storage.core.type.TypeKind;
import dev.coppice.storage.core.type.Values;
import dev.coppice.storage.core.vector.DoubleVector;
import dev.coppice.storage.core.vector.LongVector;
import dev.coppice.storage.core.vector.TextArray;
import dev.coppice.storage.core.vector.TextVector;
import dev.coppice.storage.core.vector.Vector;
import java.math.BigDecimal;
import java.util.Arrays;

/** Casts to text. */
final class TextFormatting {
  private static final TextArray TRUTHS = TextArray.of(Values.toText(false), Values.toText(true));
  private static final DateMask ISO_DATE = new DateMask("YYYY-MM-DD");
  private static final DateMask TO_SECONDS = new DateMask("YYYY-MM-DD HH24:MI:SS");
  private static final DateMask TO_MICROS = new DateMask("YYYY-MM-DD HH24:MI:SS.FF6");

  /** A double with no more places, and fewer than sixteen digits, is written as a decimal. */
  private static final int FEW_PLACES = 6;

  private TextFormatting() {}

  /** The declared type says how many places a decimal shows, whatever its working scale. */
  static TextVector format(Vector values, DataType declared) {
    if (values instanceof LongVector longs && declared.isDatetime()) {
      return formatDatetimes(longs, declared);
    }
    if (values instanceof LongVector truths && declared.kind() == TypeKind.BOOLEAN) {
      int[] codes = new int[values.size()];
      Arrays.setAll(codes, row -> (int) truths.values()[row] & 1);
      return new TextVector(DataType.TEXT, TRUTHS, codes, codes.length, values.nulls());
    }
    if (values instanceof LongVector longs
        && declared.isExactNumber()
        && longs.type().scale() <= Decimals.LONG_DIGITS) {
      long magnitudes = 0;
      for (int row = 0; row < longs.size(); row++) {
        magnitudes |= Math.abs(longs.values()[row]);
      }
      // The least long has no magnitude.
      if (magnitudes >= 0) {
        return formatExact(longs, declared, Long.toString(magnitudes).length());
      }
    }
    TextOutput out = new TextOutput(values.size());
    byte[] buffer = new byte[DataType.MAX_PRECISION];
    for (int row = 0; row < values.size(); row++) {
      if (values instanceof DoubleVector doubles && !values.isNull(row)) {
        writeDouble(doubles.values()[row], buffer, out);
      } else if (!values.isNull(row)) {
        out.append(Values.toText(Values.asDeclared(requireNonNull(values.get(row)), declared)));
      }
      out.endEntry();
    }
    return TextVector.plain(DataType.TEXT, out.build(), values.nulls());
  }

  private static TextVector formatDatetimes(LongVector values, DataType declared) {
    LongVector timestamps = (LongVector) Conversions.widen(values, DataType.TIMESTAMP);
    if (declared.kind() == TypeKind.DATE) {
      return ISO_DATE.write(timestamps);
    }
    long fractions = 0;
    for (int row = 0; row < timestamps.size(); row++) {
      fractions |= timestamps.values()[row] % Values.MICROS_PER_SECOND;
    }
    if (fractions == 0) {
      return TO_SECONDS.write(timestamps);
    }
    TextSlices texts = TextSlices.of(TO_MICROS.write(timestamps), null);
    return TextVector.plain(
        DataType.TEXT,
        TextSlices.join(texts.trimEnd((byte) '0').trimEnd((byte) '.')),
        values.nulls());
  }

  private static TextVector formatExact(LongVector numbers, DataType declared, int mostDigits) {
    int size = numbers.size();
    int scale = numbers.type().scale();
    boolean dropsZeros = declared.dropsZeros();
    int shown = dropsZeros ? scale : declared.scale();
    int room = "-.".length() + Math.max(1, mostDigits - scale) + shown;
    byte[] bytes = TextOutput.allocate(size, (long) room * size);
    long[] units = numbers.values();
    int[] ends = new int[size + 1];
    int end = 0;
    for (int row = 0; row < size; row++) {
      end = writeExact(units[row], scale, dropsZeros, bytes, end);
      if (shown > scale) {
        bytes[end] = '.';
        end = Digits.write(0, shown - scale, bytes, scale == 0 ? end + 1 : end);
      }
      ends[row + 1] = end;
    }
    return TextVector.plain(DataType.TEXT, new TextArray(bytes, ends, size), numbers.nulls());
  }

  /** Returns where the number ends. */
  private static int writeExact(long units, int scale, boolean dropsZeros, byte[] out, int at) {
    out[at] = '-';
    int start = at + (int) (units >>> 63);
    long magnitude = Math.abs(units);
    if (scale == 0) {
      return Digits.write(magnitude, 1, out, start);
    }
    long whole = magnitude / Decimals.powerOfTen(scale);
    int point = Digits.write(whole, 1, out, start);
    out[point] = '.';
    int end = Digits.write(magnitude - whole * Decimals.powerOfTen(scale), scale, out, point + 1);
    while (dropsZeros && out[end - 1] == '0') {
      end--;
    }
    return end == point + 1 ? point : end;
  }

  /** Plain digits, unless that would take a long run of zeros. */
  private static void writeDouble(double value, byte[] buffer, TextOutput out) {
    double magnitude = Math.abs(value);
    double unitsInOne = (double) Decimals.powerOfTen(FEW_PLACES);
    double units = Math.rint(value * unitsInOne);
    if (magnitude < 1e9 && units / unitsInOne == value) {
      out.append(buffer, 0, writeExact((long) units, FEW_PLACES, true, buffer, 0));
      return;
    }
    // The shortest digits that give the value back, which Java 17 is slow to find and may miss.
    String text = NumberOutput.toString(value, /* useFastWriter= */ true);
    out.append(
        magnitude >= 1e-7 && magnitude < 1e21 && text.contains("E")
            ? new BigDecimal(text).stripTrailingZeros().toPlainString()
            : text);
  }
}
