package dev.coppice.storage.core.vector;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;

import dev.coppice.storage.core.type.DataType;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Random;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class RowSorterTest {
  private static final long[] LONGS = {Long.MIN_VALUE, -1, 0, 1, Long.MAX_VALUE};
  private static final double[] DOUBLES = {
    Double.NEGATIVE_INFINITY, -1.5, -0.0, 0.0, Double.MIN_VALUE, Double.NaN
  };
  private static final String[] PIECES = {"", "\0", "a", "é", "a long common beginning"};

  @Test
  void ordersAsAStableSortByComparisonDoes() {
    for (int seed = 0; seed < 400; seed++) {
      Random random = new Random(seed);
      int size = random.nextInt(seed % 40 == 0 ? 6000 : 200);
      List<RowSorter.Key> keys = new ArrayList<>();
      Comparator<Integer> expected = Comparator.comparingInt(any -> 0);
      for (int count = 1 + random.nextInt(4); count > 0; count--) {
        RowSorter.Key key =
            new RowSorter.Key(column(random, size), random.nextBoolean(), random.nextBoolean());
        keys.add(key);
        expected = expected.thenComparing((row, other) -> compare(key, row, other));
      }
      assertArrayEquals(
          IntStream.range(0, size).boxed().sorted(expected).mapToInt(row -> row).toArray(),
          RowSorter.order(keys, size),
          "seed " + seed);
    }
  }

  @Test
  void sortsMoreSkewedLongsThanFitTheCache() {
    Random random = new Random(1);
    long[] values = random.longs(300_000).map(value -> value >> random.nextInt(64)).toArray();
    long[] sorted = RowSorter.sorted(values, values.length);
    Arrays.sort(values);
    assertArrayEquals(values, sorted);
  }

  private static int compare(RowSorter.Key key, int row, int other) {
    Vector values = key.values();
    return values.isNull(row) || values.isNull(other)
        ? Boolean.compare(values.isNull(row), values.isNull(other)) * (key.nullsFirst() ? -1 : 1)
        : Integer.signum(values.compare(row, values, other)) * (key.descending() ? -1 : 1);
  }

  /** Rows that are drawn from few values or from many, and may be NULL over any of them. */
  private static Vector column(Random random, int size) {
    int count = 1 + random.nextInt(random.nextBoolean() ? 8 : size + 1);
    Vector values = values(random, count).take(random.ints(size, 0, count).toArray(), size);
    boolean[] nulls = new boolean[size];
    IntStream.range(0, size).forEach(row -> nulls[row] = random.nextInt(5) == 0);
    return random.nextBoolean() ? values : values.withNulls(nulls);
  }

  private static Vector values(Random random, int count) {
    int shift = random.nextInt(64);
    return switch (random.nextInt(7)) {
      case 0 -> of(DataType.BIGINT, count, at -> random.nextLong() >> shift);
      case 1 -> of(DataType.BIGINT, count, at -> LONGS[random.nextInt(LONGS.length)]);
      case 2 -> of(DataType.DOUBLE, count, at -> DOUBLES[random.nextInt(DOUBLES.length)]);
      case 3 -> of(DataType.DOUBLE, count, at -> random.nextGaussian());
      case 4 ->
          of(
              DataType.decimal(38, 0),
              count,
              at -> new BigDecimal(new BigInteger(66, random).subtract(BigInteger.TWO.pow(65))));
      default -> of(DataType.TEXT, count, at -> text(random));
    };
  }

  private static String text(Random random) {
    StringBuilder text = new StringBuilder();
    random.ints(random.nextInt(9), 0, PIECES.length).forEach(at -> text.append(PIECES[at]));
    return text.toString();
  }

  private static Vector of(DataType type, int count, IntFunction<Object> value) {
    return Vectors.of(type, IntStream.range(0, count).mapToObj(value).toList());
  }
}
