package dev.coppice.engine.function;

import dev.coppice.engine.kernel.Conversion;
import dev.coppice.engine.kernel.Days;
import dev.coppice.storage.error.CoppiceException;
import dev.coppice.storage.error.ErrorCode;
import dev.coppice.storage.type.DataType;
import dev.coppice.storage.type.Values;
import dev.coppice.storage.vector.LongVector;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** The fields of EXTRACT. */
enum DatePart {
  YEAR,
  QUARTER,
  MONTH,
  DAY,
  HOUR,
  MINUTE,
  /** With its fraction. */
  SECOND;

  private static final long MICROS_PER_MINUTE = 60 * Values.MICROS_PER_SECOND;

  static DatePart named(@Nullable Object name) {
    for (DatePart part : values()) {
      if (name instanceof String text && part.name().equalsIgnoreCase(text)) {
        return part;
      }
    }
    throw new CoppiceException(
        ErrorCode.INVALID_ARGUMENT,
        "cannot extract "
            + name
            + "; the fields are YEAR, QUARTER, MONTH, DAY, HOUR, MINUTE and SECOND");
  }

  DataType type() {
    return this == SECOND ? DataType.decimal(8, 6) : DataType.INTEGER;
  }

  /** This part of each date or timestamp. */
  long[] of(LongVector datetimes) {
    DataType source = compareTo(HOUR) < 0 ? DataType.DATE : DataType.TIMESTAMP;
    long[] values =
        ((LongVector) new Conversion(datetimes.type(), source, null).apply(datetimes, source))
            .values();
    long[] parts = new long[datetimes.size()];
    switch (this) {
      case YEAR -> {
        for (int row = 0; row < parts.length; row++) {
          parts[row] = Days.year(values[row]);
        }
      }
      case MONTH -> {
        for (int row = 0; row < parts.length; row++) {
          parts[row] = Days.month(values[row]);
        }
      }
      case QUARTER -> Arrays.setAll(parts, row -> (Days.month(values[row]) + 2) / 3);
      case DAY -> Arrays.setAll(parts, row -> Days.dayOfMonth(values[row]));
      case HOUR ->
          Arrays.setAll(parts, row -> Days.microOfDay(values[row]) / MICROS_PER_MINUTE / 60);
      case MINUTE ->
          Arrays.setAll(parts, row -> Days.microOfDay(values[row]) / MICROS_PER_MINUTE % 60);
      case SECOND -> Arrays.setAll(parts, row -> Math.floorMod(values[row], MICROS_PER_MINUTE));
    }
    return parts;
  }
}
