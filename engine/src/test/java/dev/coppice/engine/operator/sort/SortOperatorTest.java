package dev.coppice.engine.operator.sort;

import static dev.coppice.engine.operator.OperatorFixture.numberOrNull;
import static dev.coppice.engine.operator.OperatorFixture.row;
import static dev.coppice.engine.operator.OperatorFixture.source;
import static org.assertj.core.api.Assertions.assertThat;

import dev.coppice.engine.operator.OperatorFixture;
import dev.coppice.engine.runtime.pipeline.Pipeline;
import dev.coppice.planner.expression.Variable;
import dev.coppice.planner.plan.Sort;
import dev.coppice.storage.core.type.DataType;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Random;
import java.util.function.Function;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Whichever way a sort runs, it gives the order of a stable sort of the rows as they came. */
class SortOperatorTest {
  private static final Variable ID = new Variable(0, "ID", DataType.BIGINT);
  private static final Variable WHOLE = new Variable(1, "WHOLE", DataType.BIGINT);
  private static final Variable TEXT = new Variable(2, "TEXT", DataType.TEXT);
  private static final Variable REAL = new Variable(3, "REAL", DataType.DOUBLE);
  private static final Variable WIDE = new Variable(4, "WIDE", DataType.decimal(30, 0));
  private static final Variable FILLER = new Variable(5, "FILLER", DataType.TEXT);
  private static final List<Variable> COLUMNS = List.of(ID, WHOLE, TEXT, REAL, WIDE, FILLER);

  private final Random random = new Random(3);

  @ParameterizedTest
  @ValueSource(ints = {0, 1, 2, 300, 5000})
  void inMemory(int rowCount) {
    List<List<Object>> rows = rows(rowCount, 0);
    for (int round = 0; round < 10; round++) {
      try (OperatorFixture run = OperatorFixture.withAmpleMemory()) {
        assertSorts(run, someKeys(), rows, Long.MAX_VALUE);
        assertThat(run.hasSpilled()).isFalse();
      }
    }
  }

  /** Some keys are so frequent that they get ranges of their own. */
  @Test
  void manyRowsAreSortedByRanges() {
    List<List<Object>> rows = rows(5 * SampleSort.CHUNK_ROWS, 0);
    Sort.Key same = new Sort.Key(FILLER, false, false);
    for (List<Sort.Key> keys :
        List.of(someKeys(), List.of(same), List.of(same, new Sort.Key(ID, true, false)))) {
      try (OperatorFixture run = OperatorFixture.withAmpleMemory()) {
        assertSorts(run, keys, rows, Long.MAX_VALUE);
      }
    }
  }

  /** There are enough rows for each thread to find a cutoff, and many tie with it. */
  @ParameterizedTest
  @ValueSource(ints = {0, 1, 10, 900, 20_000})
  void topN(int rowsNeeded) {
    List<List<Object>> rows = rows(12_000, 0);
    for (int round = 0; round < 3; round++) {
      try (OperatorFixture run = OperatorFixture.withAmpleMemory()) {
        assertSorts(run, someKeys(), rows, rowsNeeded);
      }
    }
  }

  @ParameterizedTest
  @ValueSource(longs = {2500, Long.MAX_VALUE})
  void runsOnDiskAreMerged(long rowsNeeded) {
    List<List<Object>> rows = rows(6000, 1000);
    // With no key all rows tie, so that the merge must cut its ranges among equal keys.
    for (List<Sort.Key> keys : List.of(someKeys(), someKeys(), List.<Sort.Key>of())) {
      try (OperatorFixture run = OperatorFixture.withLittleMemory()) {
        assertSorts(run, keys, rows, rowsNeeded);
        assertThat(run.hasSpilled()).isTrue();
      }
    }
  }

  private static void assertSorts(
      OperatorFixture run, List<Sort.Key> keys, List<List<Object>> rows, long rowsNeeded) {
    Pipeline sorted = SortOperator.sort(keys, source(COLUMNS, rows, 97), rowsNeeded, run.runner);
    List<Object> expected =
        rows.stream().sorted(orderOf(keys)).limit(rowsNeeded).map(row -> row.get(0)).toList();
    List<Object> actual =
        run.rowsOf(sorted.select(List.of(ID))).stream()
            .limit(rowsNeeded)
            .map(row -> row.get(0))
            .toList();
    assertThat(actual).as("by %s", keys).isEqualTo(expected);
  }

  private List<Sort.Key> someKeys() {
    List<Variable> columns = new ArrayList<>(List.of(WHOLE, TEXT, REAL, WIDE));
    Collections.shuffle(columns, random);
    return columns.stream()
        .limit(1 + random.nextInt(3))
        .map(column -> new Sort.Key(column, random.nextBoolean(), random.nextBoolean()))
        .toList();
  }

  private List<List<Object>> rows(int count, int fillerLength) {
    return LongStream.range(0, count)
        .mapToObj(
            id ->
                row(
                    id,
                    value(number -> (number - 10) * (Long.MAX_VALUE / 10)),
                    value(
                        number ->
                            "a long common prefix " + "z".repeat((int) (number % 3)) + number),
                    value(number -> (number - 10) / 3.0),
                    value(number -> BigDecimal.valueOf(number - 10).movePointRight(25)),
                    "x".repeat(fillerLength)))
        .toList();
  }

  private Object value(Function<Long, Object> ofNumber) {
    Long number = numberOrNull(random, 20);
    return number == null ? null : ofNumber.apply(number);
  }

  @SuppressWarnings("unchecked") // The values of a column have one class.
  private static Comparator<List<Object>> orderOf(List<Sort.Key> keys) {
    Comparator<List<Object>> order = Comparator.comparingInt(unused -> 0);
    for (Sort.Key key : keys) {
      Comparator<Object> values = (first, second) -> ((Comparable<Object>) first).compareTo(second);
      values = key.descending() ? values.reversed() : values;
      order =
          order.thenComparing(
              row -> row.get(key.column().id()),
              key.nullsFirst() ? Comparator.nullsFirst(values) : Comparator.nullsLast(values));
    }
    return order;
  }
}
