package dev.coppice.storage.statistics.histogram;

import dev.coppice.storage.core.type.DataType;
import dev.coppice.storage.core.type.Values;
import java.util.ArrayList;
import java.util.IntSummaryStatistics;
import java.util.List;
import java.util.stream.IntStream;

/**
 * Values as histograms hold them: as numbers and short texts, which {@link Values#compare} orders.
 * Such a value stays the same when its column's type is widened.
 */
public final class HistogramValues {
  private static final int TEXT_PREFIX = 48;
  private static final int TEXT_DIGITS = 8;

  private HistogramValues() {}

  public static Object of(Object value, DataType type) {
    if (value instanceof String text) {
      return ofText(text);
    }
    return value instanceof Number ? value : Values.toUnits(value, type);
  }

  /** A long text keeps its start, for its order, and a hash, to tell it from its neighbours. */
  public static String ofText(String text) {
    return text.length() <= TEXT_PREFIX || text.codePointCount(0, text.length()) <= TEXT_PREFIX
        ? text
        : text.substring(0, text.offsetByCodePoints(0, TEXT_PREFIX))
            + Integer.toHexString(text.hashCode());
  }

  /** How far along, from 0 to 1, a value lies between two others. */
  static double fraction(Object low, Object value, Object high) {
    double fraction =
        value instanceof String text
            ? textFraction((String) low, text, (String) high)
            : distance(low, value) / distance(low, high);
    return Double.isNaN(fraction) ? 0.5 : Math.max(0, Math.min(1, fraction));
  }

  /** NaN between texts. */
  static double distance(Object from, Object to) {
    return from instanceof Number low && to instanceof Number high
        ? high.doubleValue() - low.doubleValue()
        : Double.NaN;
  }

  /** Reads what follows their common start as digits, in the narrowest base that holds them. */
  private static double textFraction(String low, String value, String high) {
    int common = 0;
    while (common < Math.min(low.length(), high.length())
        && low.charAt(common) == high.charAt(common)) {
      common++;
    }
    List<int[]> digits = new ArrayList<>();
    for (String text : List.of(low, value, high)) {
      digits.add(text.chars().skip(common).limit(TEXT_DIGITS).toArray());
    }
    IntSummaryStatistics used = digits.stream().flatMapToInt(IntStream::of).summaryStatistics();
    double[] numbers = new double[digits.size()];
    for (int text = 0; text < numbers.length; text++) {
      double weight = 1;
      for (int digit : digits.get(text)) {
        weight /= used.getMax() - used.getMin() + 1;
        numbers[text] += weight * (digit - used.getMin());
      }
    }
    return (numbers[1] - numbers[0]) / (numbers[2] - numbers[0]);
  }
}
