package dev.coppice.storage.core.vector;

import dev.coppice.storage.core.type.DataType;
import dev.coppice.storage.core.type.Decimals;
import dev.coppice.storage.core.type.Values;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Random;
import java.util.stream.Collectors;

/** Draws values of one type, from a pool that is small or large, dense or scattered. */
public final class RandomColumn {
  public static final List<DataType> TYPES =
      List.of(
          DataType.BOOLEAN,
          DataType.INTEGER,
          DataType.BIGINT,
          DataType.decimal(12, 2),
          DataType.decimal(38, 4),
          DataType.NUMBER,
          DataType.DOUBLE,
          DataType.TEXT,
          DataType.DATE,
          DataType.TIMESTAMP);

  private static final String[] SYLLABLES = {
    "", "a", "b", "\0", "é", "～", "😀", "long prefix ".repeat(6)
  };

  private final Random random;
  private final DataType type;
  private final List<Object> pool = new ArrayList<>();
  private final double nullShare;

  public RandomColumn(Random random, DataType type) {
    this.random = random;
    this.type = type;
    int poolSize = List.of(1, 3, 40, 3000, 30_000).get(random.nextInt(5));
    int bits = 1 + random.nextInt(random.nextBoolean() ? 18 : 64);
    int zeros = random.nextInt(3) == 0 ? random.nextInt(12) : 0;
    for (int i = 0; i < poolSize; i++) {
      pool.add(draw(random.nextLong() >> (64 - bits), zeros));
    }
    nullShare = List.of(0.0, 0.0, 0.0, 0.1, 0.1, 1.0).get(random.nextInt(6));
  }

  public Object value() {
    return pool.get(random.nextInt(pool.size()));
  }

  public List<Object> values(int count) {
    List<Object> values = new ArrayList<>();
    for (int row = 0; row < count; row++) {
      values.add(random.nextDouble() < nullShare ? null : value());
    }
    if (random.nextInt(3) == 0) {
      values.sort(Comparator.nullsLast(Values::compare));
    }
    return values;
  }

  private Object draw(long number, int zeros) {
    return switch (type.kind()) {
      case BOOLEAN -> number % 2 == 0;
      case INTEGER -> (long) (int) number;
      case BIGINT -> number;
      case DOUBLE -> number == 0 ? -0.0 : number / 8.0;
      case DATE -> LocalDate.ofEpochDay(number % 100_000);
      case TIMESTAMP -> Values.fromUnits(number % 100_000 * Decimals.powerOfTen(zeros), type);
      case VARCHAR ->
          Long.toOctalString(number)
              .chars()
              .mapToObj(digit -> SYLLABLES[digit - '0'])
              .limit(6)
              .collect(Collectors.joining());
      default ->
          new BigDecimal(
              BigInteger.valueOf(number)
                  .multiply(BigInteger.TEN.pow(zeros))
                  .remainder(BigInteger.TEN.pow(type.precision())),
              type.isFloating() ? 10 + Math.floorMod(number, 1 + zeros * zeros) : type.scale());
    };
  }
}
