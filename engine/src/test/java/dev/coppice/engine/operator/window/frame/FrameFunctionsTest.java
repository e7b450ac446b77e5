package dev.coppice.engine.operator.window.frame;

import static org.assertj.core.api.Assertions.assertThat;

import dev.coppice.engine.expression.BatchLayout;
import dev.coppice.engine.function.Functions;
import dev.coppice.engine.operator.OperatorFixture;
import dev.coppice.engine.operator.aggregate.FrameAggregate;
import dev.coppice.engine.runtime.spill.PagedRows;
import dev.coppice.planner.expression.FunctionLibrary;
import dev.coppice.planner.expression.Variable;
import dev.coppice.planner.function.ResolvedFunction;
import dev.coppice.planner.plan.AggregateCall;
import dev.coppice.planner.plan.Sort;
import dev.coppice.storage.core.type.DataType;
import dev.coppice.storage.core.vector.Batch;
import dev.coppice.storage.core.vector.RowNumbers;
import dev.coppice.storage.core.vector.Vector;
import dev.coppice.storage.core.vector.Vectors;
import java.math.BigDecimal;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.function.IntUnaryOperator;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** The functions that slide from frame to frame give exactly what merged states give. */
class FrameFunctionsTest {
  private static final int SIZE = 240;
  private static final int PAGE_ROWS = 37;
  private static final Variable KEEP = new Variable(1, "KEEP", DataType.BOOLEAN);
  private static final Variable FRACTION = new Variable(2, "FRACTION", DataType.decimal(3, 2));

  private final Random random = new Random(3);

  /** Where the one run of a row's frame starts and ends, before it is kept within the rows. */
  @SuppressWarnings("ImmutableEnumChecker") // The operators have no state.
  private enum Shape {
    RUNNING(row -> 0, row -> row + 1),
    MOVING(row -> row - 6, row -> row + 3),
    WIDE(row -> row - 90, row -> row - 2),
    REMAINING(row -> row, row -> SIZE),
    PARTITIONED(row -> row / 50 * 50, row -> row / 5 * 5),
    JUMPING(row -> row - row * 31 % 101, row -> row + row * 7 % 13);

    private final IntUnaryOperator first;
    private final IntUnaryOperator end;

    Shape(IntUnaryOperator first, IntUnaryOperator end) {
      this.first = first;
      this.end = end;
    }
  }

  @Test
  void exactNumbers() {
    Vector prices =
        column(DataType.decimal(9, 2), () -> BigDecimal.valueOf(random.nextInt(40) * 77 - 900, 2));
    for (String name :
        List.of("COUNT", "SUM", "AVG", "MEDIAN", "PERCENTILE_CONT", "PERCENTILE_DISC", "MODE")) {
      assertThat(served(name, prices, false)).containsExactly(Shape.values());
      assertThat(served(name, prices, true)).containsExactly(Shape.values());
    }
    for (String name : List.of("MIN", "MAX")) {
      assertThat(served(name, prices, false)).hasSize(5).doesNotContain(Shape.JUMPING);
    }
  }

  @Test
  void sumsOfDoublesAreRoundedOnce() {
    Vector weights =
        column(
            DataType.DOUBLE,
            () -> random.nextInt(9) == 0 ? 0 : (random.nextInt(2_000_000) - 900_000) / 977.0);
    Vector large =
        column(
            DataType.DOUBLE, () -> Math.scalb(random.nextDouble() - 0.5, 300 + random.nextInt(20)));
    for (String name : List.of("SUM", "AVG", "MEDIAN", "PERCENTILE_CONT")) {
      assertThat(served(name, weights, false)).containsExactly(Shape.values());
      assertThat(served(name, large, false)).containsExactly(Shape.values());
    }
    assertThat(served("MIN", weights, false)).contains(Shape.MOVING);
  }

  @Test
  void textsAndDates() {
    Vector texts = column(DataType.TEXT, () -> "tree " + random.nextInt(12));
    for (String name : List.of("COUNT", "MODE", "PERCENTILE_DISC")) {
      assertThat(served(name, texts, name.equals("COUNT"))).containsExactly(Shape.values());
    }
    Vector days = column(DataType.DATE, () -> LocalDate.ofEpochDay(random.nextInt(900)));
    assertThat(served("MEDIAN", days, false)).containsExactly(Shape.values());
  }

  @Test
  void extremeValuesAreLeftToTheAccumulators() {
    List<Long> longs = List.of(Long.MIN_VALUE, Long.MAX_VALUE, -1L, 1L << 62);
    Vector huge = column(DataType.BIGINT, () -> longs.get(random.nextInt(longs.size())));
    List<Double> doubles =
        List.of(1e300, -1e300, 1e-300, -0.0, Double.NaN, Double.POSITIVE_INFINITY);
    Vector odd = column(DataType.DOUBLE, () -> doubles.get(random.nextInt(doubles.size())));
    for (String name : List.of("SUM", "AVG", "MIN", "MAX")) {
      assertThat(served(name, huge, false)).isEmpty();
      assertThat(served(name, odd, false)).isEmpty();
    }
    assertThat(served("SUM", huge, true)).isEmpty();
    assertThat(served("MODE", odd, false)).containsExactly(Shape.values());
  }

  private Vector column(DataType type, Supplier<Object> values) {
    return Vectors.of(
        type,
        IntStream.range(0, SIZE)
            .mapToObj(row -> row > 45 && random.nextInt(4) == 0 ? null : values.get())
            .toList());
  }

  /**
   * Compares the values for all shapes, and returns those on which the function did not give up.
   */
  private List<Shape> served(String name, Vector values, boolean distinct) {
    Variable value = new Variable(0, "VALUE", values.type());
    BatchLayout layout = BatchLayout.of(List.of(value, KEEP, FRACTION));
    Vector fractions = Vectors.repeat(FRACTION.type(), new BigDecimal("0.35"), SIZE);
    Batch rows =
        new Batch(
            List.of(values, column(DataType.BOOLEAN, () -> random.nextInt(5) > 0), fractions),
            SIZE);
    List<PagedRows.Page> pages = new ArrayList<>();
    for (int first = 0; first < SIZE; first += PAGE_ROWS) {
      pages.add(PagedRows.Page.of(rows.slice(first, Math.min(PAGE_ROWS, SIZE - first))));
    }
    List<Shape> served = new ArrayList<>();
    for (Shape shape : Shape.values()) {
      AggregateCall call = call(name, value, distinct);
      boolean excludesRow = shape != Shape.JUMPING && random.nextInt(3) == 0;
      try (OperatorFixture run = OperatorFixture.withAmpleMemory()) {
        FrameFunction quick =
            FrameFunctions.of(call, layout, PagedRows.of(pages), run.memory).orElseThrow();
        FrameAggregate general = new FrameAggregate(call, layout, PagedRows.of(pages), run.memory);
        Vector actual = values;
        // Other threads take some of the pages.
        for (int first = 0;
            first < SIZE && actual != null;
            first += PAGE_ROWS * (1 + random.nextInt(3))) {
          List<FrameRuns> frames = frames(shape, excludesRow, first);
          actual = quick.of(frames);
          if (actual != null) {
            Vector expected =
                general.ofFrames(
                    frames.stream().map(runs -> runs.firsts().clone()).toList(),
                    frames.stream().map(runs -> runs.ends().clone()).toList());
            assertThat(actual.type()).isEqualTo(expected.type());
            assertThat(listOf(actual))
                .as("%s over %s from %s", call, shape, first)
                .isEqualTo(listOf(expected));
          }
        }
        if (actual != null) {
          served.add(shape);
        }
      }
    }
    return served;
  }

  private AggregateCall call(String name, Variable value, boolean distinct) {
    ResolvedFunction function = Functions.BUILT_IN.byName().get(name);
    List<Variable> operands =
        name.startsWith("PERCENTILE") ? List.of(FRACTION, value) : List.of(value);
    DataType type =
        Functions.BUILT_IN.resultType(
            function,
            operands.stream()
                .map(each -> new FunctionLibrary.Argument(each.type(), null))
                .toList());
    boolean withinGroup = operands.size() > 1 || name.equals("MODE");
    return new AggregateCall(
        new Variable(9, name, type),
        function,
        withinGroup ? operands.subList(0, operands.size() - 1) : operands,
        distinct,
        random.nextBoolean() ? KEEP : null,
        withinGroup ? List.of(new Sort.Key(value, random.nextBoolean(), false)) : List.of());
  }

  private static List<FrameRuns> frames(Shape shape, boolean excludesRow, int firstRow) {
    int[] rows = RowNumbers.range(firstRow, Math.min(PAGE_ROWS, SIZE - firstRow));
    return excludesRow
        ? List.of(
            runs(rows, shape.first, row -> Math.min(row, shape.end.applyAsInt(row))),
            runs(rows, row -> Math.max(row + 1, shape.first.applyAsInt(row)), shape.end))
        : List.of(runs(rows, shape.first, shape.end));
  }

  private static FrameRuns runs(int[] rows, IntUnaryOperator first, IntUnaryOperator end) {
    IntUnaryOperator from = row -> Math.max(0, first.applyAsInt(row));
    return new FrameRuns(
        Arrays.stream(rows).map(from).toArray(),
        Arrays.stream(rows)
            .map(row -> Math.max(from.applyAsInt(row), Math.min(SIZE, end.applyAsInt(row))))
            .toArray());
  }

  private static List<Object> listOf(Vector values) {
    return IntStream.range(0, values.size()).mapToObj(values::get).toList();
  }
}
