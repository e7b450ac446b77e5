package dev.coppice.bench.harness;

import java.io.Serializable;
import java.math.BigDecimal;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** The values of one row, as a driver gave them. */
public record Row(List<@Nullable Object> values) implements Serializable {
  private static final double RELATIVE_TOLERANCE = 1e-9;

  /** Whether this has the expected values: exactly, unless the expected one is a DOUBLE. */
  boolean matches(Row expected) {
    return values.size() == expected.values.size()
        && IntStream.range(0, values.size())
            .allMatch(column -> matches(values.get(column), expected.values.get(column)));
  }

  private static boolean matches(@Nullable Object actual, @Nullable Object expected) {
    if (actual instanceof Number number && expected instanceof Double approximate) {
      return approximate.equals(number)
          || (Double.isFinite(approximate)
              && Math.abs(number.doubleValue() - approximate)
                  <= RELATIVE_TOLERANCE * Math.abs(approximate));
    }
    return text(actual).equals(text(expected));
  }

  /** The engines give a sum or a date different Java types, so only the value counts. */
  private static String text(@Nullable Object value) {
    if (value instanceof Double number && !Double.isFinite(number)) {
      return number.toString();
    }
    if (value instanceof Number) {
      return new BigDecimal(value.toString()).stripTrailingZeros().toPlainString();
    }
    return value == null ? "NULL" : "'" + value + "'";
  }

  @Override
  public String toString() {
    return values.stream().map(Row::text).toList().toString();
  }
}
