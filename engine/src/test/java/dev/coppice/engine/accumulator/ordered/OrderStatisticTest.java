package dev.coppice.engine.accumulator.ordered;

import static org.assertj.core.api.Assertions.assertThat;

import dev.coppice.engine.accumulator.GroupIds;
import dev.coppice.engine.accumulator.ordered.OrderStatistic.Kind;
import dev.coppice.engine.operator.OperatorFixture;
import dev.coppice.storage.core.type.DataType;
import dev.coppice.storage.core.vector.Batch;
import dev.coppice.storage.core.vector.RowNumbers;
import dev.coppice.storage.core.vector.RowSorter;
import dev.coppice.storage.core.vector.Vector;
import dev.coppice.storage.core.vector.Vectors;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** Compares with sorted lists, for values that are counted, listed, spilled or kept as rows. */
class OrderStatisticTest {
  private static final DataType WHOLE = DataType.decimal(25, 0);
  private static final DataType FRACTION = DataType.decimal(8, 7);
  private static final List<String> FRACTIONS = List.of("0", "0.5", "0.99", "0.3333333", "1");

  @Test
  void inMemory() {
    for (int seed = 0; seed < 150; seed++) {
      Random random = new Random(seed);
      try (OperatorFixture run = OperatorFixture.withAmpleMemory()) {
        check(
            run,
            random,
            List.of(Kind.CONTINUOUS, Kind.DISCRETE, Kind.MODE).get(seed % 3),
            values(random),
            1 + random.nextInt(12));
      }
    }
  }

  @Test
  void onDisk() {
    for (Kind kind : List.of(Kind.CONTINUOUS, Kind.MODE)) {
      Random random = new Random(kind.name().length());
      try (OperatorFixture run = OperatorFixture.withLittleMemory()) {
        check(run, random, kind, () -> (long) random.nextInt(50_000) << 30, 500);
        assertThat(run.hasSpilled()).isTrue();
      }
    }
  }

  private static Supplier<Number> values(Random random) {
    return switch (random.nextInt(5)) {
      case 0 -> random::nextLong;
      case 1 -> () -> random.nextLong() >> random.nextInt(64);
      case 2 -> () -> random.nextBoolean() ? Long.MAX_VALUE : Long.MIN_VALUE + random.nextInt(3);
      case 3 -> () -> random.nextInt(2000) == 0 ? new BigDecimal("-1e22") : random.nextInt(9);
      default -> () -> random.nextInt(40) - 20;
    };
  }

  /** Fills two accumulators, and merges some or all groups of one into the other. */
  private static void check(
      OperatorFixture run, Random random, Kind kind, Supplier<Number> values, int batches) {
    int groupCount = 1 + random.nextInt(random.nextBoolean() ? 3 : 60);
    boolean descending = random.nextBoolean();
    BigDecimal fraction = new BigDecimal(FRACTIONS.get(random.nextInt(FRACTIONS.size())));
    List<OrderStatistic> states =
        List.of(state(run, kind, descending), state(run, kind, descending));
    List<List<BigDecimal>> lists =
        Stream.<List<BigDecimal>>generate(ArrayList::new).limit(2L * groupCount).toList();
    for (int batch = 0; batch < batches; batch++) {
      int[] ids = random.ints(1 + random.nextInt(1000), 0, groupCount).toArray();
      List<BigDecimal> column = new ArrayList<>();
      for (int id : ids) {
        column.add(new BigDecimal(values.get().toString()));
        lists.get(batch % 2 * groupCount + id).add(column.get(column.size() - 1));
      }
      Vector given = Vectors.of(WHOLE, column);
      states
          .get(batch % 2)
          .add(
              new GroupIds(ids, groupCount),
              kind == Kind.MODE
                  ? List.of(given)
                  : List.of(Vectors.repeat(FRACTION, fraction, ids.length), given));
    }
    int[] sources =
        random.nextBoolean()
            ? RowNumbers.range(0, groupCount)
            : random.ints(random.nextInt(6), 0, groupCount).toArray();
    int[] targets = random.ints(sources.length, 0, groupCount).toArray();
    states.get(0).merge(new GroupIds(targets, groupCount), states.get(1), sources);
    for (int at = 0; at < sources.length; at++) {
      lists.get(targets[at]).addAll(lists.get(groupCount + sources[at]));
    }
    Vector results = states.get(0).result(groupCount);
    for (int group = 0; group < groupCount; group++) {
      List<BigDecimal> sorted = lists.get(group);
      sorted.sort(descending ? Comparator.reverseOrder() : Comparator.naturalOrder());
      assertThat((BigDecimal) results.get(group))
          .usingComparator(Comparator.nullsFirst(BigDecimal::compareTo))
          .isEqualTo(sorted.isEmpty() ? null : expected(kind, sorted, fraction));
    }
  }

  private static OrderStatistic state(OperatorFixture run, Kind kind, boolean descending) {
    List<DataType> columns = kind == Kind.MODE ? List.of(WHOLE) : List.of(FRACTION, WHOLE);
    OrderedRows.Order order =
        (Batch rows) ->
            RowSorter.order(
                List.of(new RowSorter.Key(rows.column(columns.size() - 1), descending, false)),
                rows.size());
    DataType type = kind == Kind.CONTINUOUS ? DataType.decimal(32, 7) : WHOLE;
    return new OrderStatistic(kind, type, columns, order, descending, run.memory);
  }

  private static BigDecimal expected(Kind kind, List<BigDecimal> sorted, BigDecimal fraction) {
    if (kind == Kind.MODE) {
      Map<BigDecimal, Integer> counts = new LinkedHashMap<>();
      sorted.forEach(value -> counts.merge(value, 1, Integer::sum));
      return Collections.max(counts.entrySet(), Map.Entry.comparingByValue()).getKey();
    } else if (kind == Kind.DISCRETE) {
      BigDecimal reached = fraction.multiply(BigDecimal.valueOf(sorted.size()));
      return sorted.get(Math.max(0, reached.setScale(0, RoundingMode.CEILING).intValue() - 1));
    }
    BigDecimal place = fraction.multiply(BigDecimal.valueOf(sorted.size() - 1L));
    BigDecimal low = sorted.get(place.intValue());
    BigDecimal high = sorted.get(place.setScale(0, RoundingMode.CEILING).intValue());
    return low.add(high.subtract(low).multiply(place.remainder(BigDecimal.ONE)));
  }
}
