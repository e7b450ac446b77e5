package dev.coppice.engine.file.copy;

import dev.coppice.storage.catalog.table.Column;
import dev.coppice.storage.core.error.CoppiceException;
import dev.coppice.storage.core.error.ErrorCode;
import dev.coppice.storage.core.type.DataType;
import dev.coppice.storage.core.type.FloatingDecimal;
import dev.coppice.storage.core.type.Values;
import dev.coppice.storage.core.vector.Batch;
import dev.coppice.storage.core.vector.FloatingVectors;
import dev.coppice.storage.core.vector.Vector;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * The scales at which bare NUMBER columns go into a format that has one for each column. They start
 * at the usual one, and rise if the rows turn out to need more.
 */
public final class FixedScales {
  /** What a value keeps at least, if its column spans more digits than a decimal has. */
  private static final int LEAST_DIGITS = 16;

  /** Says that the rows must be measured, and written again. */
  public static final class Outgrown extends RuntimeException {
    private static final long serialVersionUID = 1;

    Outgrown() {
      super(null, null, false, false);
    }
  }

  private final List<Column> columns;
  private final int[] floating;
  private final int[] scales;
  private boolean isMeasured;

  public FixedScales(List<Column> columns, FileFormats format) {
    this.columns = columns;
    floating =
        IntStream.range(0, columns.size())
            .filter(at -> format != FileFormats.CSV && columns.get(at).type().isFloating())
            .toArray();
    scales = new int[columns.size()];
    Arrays.fill(scales, FloatingDecimal.PLACES);
  }

  /** As they are to be declared. */
  public List<Column> columns() {
    List<Column> declared = new ArrayList<>(columns);
    for (int at : floating) {
      declared.set(at, columns.get(at).withType(DataType.widestDecimal(scales[at])));
    }
    return declared;
  }

  /** Reads all rows, and takes the scales that hold most of them. */
  public void measure(Supplier<@Nullable Batch> query) {
    int[] wholeDigits = new int[scales.length];
    for (Batch rows = query.get(); rows != null; rows = query.get()) {
      for (int at : floating) {
        for (int row = 0; row < rows.size(); row++) {
          if (rows.column(at).get(row) instanceof BigDecimal value && value.signum() != 0) {
            wholeDigits[at] = Math.max(wholeDigits[at], value.precision() - value.scale());
            scales[at] =
                value.scale() > scales[at]
                    ? Math.max(scales[at], value.stripTrailingZeros().scale())
                    : scales[at];
          }
        }
      }
    }
    Arrays.setAll(scales, at -> Math.min(scales[at], DataType.MAX_PRECISION - wholeDigits[at]));
    isMeasured = true;
  }

  /** Passes rows on, and throws if the scales do not hold them. */
  public @Nullable Batch checked(@Nullable Batch rows) {
    for (int at : floating) {
      if (rows != null
          && FloatingVectors.atCommonScale(rows.column(at)).type().scale() > scales[at]) {
        requireHeld(rows.column(at), at);
      }
    }
    return rows;
  }

  private void requireHeld(Vector values, int at) {
    for (int row = 0; row < values.size(); row++) {
      if (values.get(row) instanceof BigDecimal value
          && value.stripTrailingZeros().scale() > scales[at]) {
        if (!isMeasured) {
          throw new Outgrown();
        } else if (value.precision() - value.scale() + scales[at] < LEAST_DIGITS) {
          Column declared = columns().get(at);
          throw new CoppiceException(
              ErrorCode.OVERFLOW,
              "column %s: %s would lose digits in %s, and no decimal holds all its values; CAST it to DOUBLE or VARCHAR"
                  .formatted(declared.name(), Values.toSql(value), declared.type()));
        }
      }
    }
  }
}
