package dev.coppice.engine.kernel.datetime;

import dev.coppice.engine.kernel.datetime.DateMask.Element;
import dev.coppice.engine.kernel.datetime.DateMask.Field;
import dev.coppice.engine.kernel.datetime.DateMask.Fixed;
import dev.coppice.engine.kernel.datetime.DateMask.Ordinal;
import dev.coppice.engine.kernel.text.Digits;
import dev.coppice.engine.kernel.text.TextOutput;
import dev.coppice.engine.kernel.text.TextSlices;
import dev.coppice.engine.kernel.text.Utf8;
import dev.coppice.storage.core.type.DataType;
import dev.coppice.storage.core.type.Decimals;
import dev.coppice.storage.core.type.Values;
import dev.coppice.storage.core.vector.LittleEndian;
import dev.coppice.storage.core.vector.LongBounds;
import dev.coppice.storage.core.vector.LongVector;
import dev.coppice.storage.core.vector.TextArray;
import dev.coppice.storage.core.vector.TextVector;
import dev.coppice.storage.core.work.YieldPoint;
import java.util.Arrays;
import java.util.List;

/**
 * Writes timestamps by a mask, one element at a time for all rows. Each row has room of its own.
 */
final class DateWriter {
  private static final int SECONDS_PER_DAY = 86_400;
  private static final int KEPT_DAYS = 2048;
  private static final Utf8 BLANK = Utf8.of(" ");
  private static final Utf8 COMMA = Utf8.of(",");

  private final int[] days;
  private final int[] seconds;
  private final int[] fractions;
  private final byte[] bytes;
  private final int[] starts;
  private final int[] ends;

  private DateWriter(DateMask mask, long[] micros) {
    days = new int[micros.length];
    seconds = new int[micros.length];
    fractions = new int[micros.length];
    split(micros);
    // Whole words are stored, and the last must not reach the next row.
    int room = Long.BYTES;
    for (Element element : mask.elements) {
      room +=
          element instanceof Field field
              ? field.width() + 2
              : element instanceof Fixed fixed ? fixed.text().byteCount() : 2;
    }
    bytes = TextOutput.allocate(micros.length, (long) room * micros.length);
    starts = new int[micros.length];
    for (int row = 0; row < starts.length; row++) {
      starts[row] = row * room;
    }
    ends = starts.clone();
  }

  private void split(long[] micros) {
    for (int row = 0; row < micros.length; row++) {
      // Counted from the first day of the calendar, no division has to round down.
      long sinceFirst = micros[row] - Days.FIRST * Values.MICROS_PER_DAY;
      long second = sinceFirst / Values.MICROS_PER_SECOND;
      long day = second / SECONDS_PER_DAY;
      days[row] = (int) (day + Days.FIRST);
      seconds[row] = (int) (second - day * SECONDS_PER_DAY);
      fractions[row] = (int) (sinceFirst - second * Values.MICROS_PER_SECOND);
    }
  }

  /** Rows that lie in few of the periods that the mask tells apart share those periods' texts. */
  static TextVector write(DateMask mask, LongVector timestamps) {
    int size = timestamps.size();
    LongBounds extent = LongBounds.of(timestamps, 0, size);
    long least = extent.isEmpty() ? 0 : extent.least();
    long[] micros = Arrays.copyOf(timestamps.values(), size);
    for (int row = 0; timestamps.nulls() != null && row < size; row++) {
      micros[row] = timestamps.isNull(row) ? least : micros[row];
    }
    long period =
        mask.fields().mapToLong(each -> periodOf(each.field())).min().orElse(Values.MICROS_PER_DAY);
    long first = Math.floorDiv(least, period) * period;
    long periods = extent.isEmpty() ? 1 : (extent.greatest() - first) / period + 1;
    if (periods > size / 2) {
      return TextVector.plain(DataType.TEXT, textsOf(mask, micros), timestamps.nulls());
    }
    long[] beginnings = new long[(int) periods];
    Arrays.setAll(beginnings, at -> first + at * period);
    int[] codes = new int[size];
    for (int row = 0; row < size; row++) {
      codes[row] = (int) ((micros[row] - first) / period);
    }
    return new TextVector(
        DataType.TEXT, textsOf(mask, beginnings), codes, size, timestamps.nulls());
  }

  /** The microseconds, a day at most, for which a field stays the same. */
  private static long periodOf(MaskField field) {
    return switch (field) {
      case FF -> 1;
      case SS, SSSSS -> Values.MICROS_PER_SECOND;
      case MI -> 60 * Values.MICROS_PER_SECOND;
      default -> field.isTime() ? 3600 * Values.MICROS_PER_SECOND : Values.MICROS_PER_DAY;
    };
  }

  private static TextArray textsOf(DateMask mask, long[] micros) {
    DateWriter writer = new DateWriter(mask, micros);
    for (Element element : mask.elements) {
      YieldPoint.passBefore(micros.length);
      if (element instanceof Field field && field.words().isEmpty()) {
        writer.writeNumbers(field);
      } else if (element instanceof Field field) {
        writer.writeWords(field);
      } else if (element instanceof Ordinal ordinal) {
        writer.writeEndings(ordinal);
      } else {
        writer.writeInAll(((Fixed) element).text());
      }
    }
    return TextSlices.join(new TextSlices(writer.bytes, writer.starts, writer.ends));
  }

  private int[] valuesOf(MaskField field) {
    int[] values = new int[days.length];
    if (field.isTime()) {
      for (int row = 0; row < values.length; row++) {
        values[row] = field.ofTime(seconds[row], fractions[row]);
      }
      return values;
    }
    // Days mostly repeat, so a day's value is kept in the slot that its last bits name.
    int mask = Integer.highestOneBit(Math.max(1, Math.min(days.length, KEPT_DAYS))) - 1;
    int[] keptDays = new int[mask + 1];
    int[] keptValues = new int[mask + 1];
    Arrays.fill(keptDays, Integer.MIN_VALUE);
    for (int row = 0; row < values.length; row++) {
      int slot = days[row] & mask;
      if (keptDays[slot] != days[row]) {
        keptDays[slot] = days[row];
        keptValues[slot] = field.ofDay(days[row]);
      }
      values[row] = keptValues[slot];
    }
    return values;
  }

  private void writePairs(int[] values) {
    for (int row = 0; row < values.length; row++) {
      int tens = values[row] / 10;
      int at = ends[row];
      bytes[at] = (byte) ('0' + tens % 10);
      bytes[at + 1] = (byte) ('0' + values[row] - 10 * tens);
      ends[row] = at + 2;
    }
  }

  private void writeNumbers(Field field) {
    int[] values = valuesOf(field.field());
    if (field.width() == 2 && field.padded() && field.field() != MaskField.FF) {
      writePairs(values);
      return;
    }
    if (field.padded() && field.field() == MaskField.SYYYY) {
      writeInAll(BLANK);
    }
    boolean isFraction = field.field() == MaskField.FF;
    int least = field.padded() || isFraction ? field.width() : 1;
    long limit = Decimals.powerOfTen(field.width());
    for (int row = 0; row < values.length; row++) {
      long value = isFraction ? values[row] / Decimals.powerOfTen(9 - field.width()) : values[row];
      value = value < limit ? value : value % limit;
      if (field.field() == MaskField.Y_YYY && (field.padded() || value >= 1000)) {
        ends[row] = Digits.write(value / 1000, 1, bytes, ends[row]);
        write(COMMA, row);
        ends[row] = Digits.write(value % 1000, 3, bytes, ends[row]);
      } else {
        ends[row] = Digits.write(value, least, bytes, ends[row]);
      }
    }
  }

  private void writeWords(Field field) {
    List<Utf8> words =
        field.padded()
            ? field.words().stream()
                .map(
                    word ->
                        Utf8.of(word + " ".repeat(Math.max(0, field.width() - word.byteCount()))))
                .toList()
            : field.words();
    int[] values = valuesOf(field.field());
    for (int row = 0; row < values.length; row++) {
      write(words.get(values[row] - 1), row);
    }
  }

  private void writeEndings(Ordinal ordinal) {
    int[] values = valuesOf(ordinal.field());
    for (int row = 0; row < values.length; row++) {
      int value = values[row] % 100;
      write(ordinal.endings().get(value / 10 == 1 || value % 10 > 3 ? 0 : value % 10), row);
    }
  }

  private void writeInAll(Utf8 text) {
    for (int done = 0; done < text.byteCount(); done += Long.BYTES) {
      long word = LittleEndian.getPadded(text.bytes(), text.from() + done);
      int length = Math.min(Long.BYTES, text.byteCount() - done);
      for (int row = 0; row < ends.length; row++) {
        LittleEndian.set(bytes, ends[row], word);
        ends[row] += length;
      }
    }
  }

  private void write(Utf8 text, int row) {
    System.arraycopy(text.bytes(), text.from(), bytes, ends[row], text.byteCount());
    ends[row] += text.byteCount();
  }
}
