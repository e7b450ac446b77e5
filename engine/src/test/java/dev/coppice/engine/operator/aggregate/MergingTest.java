package dev.coppice.engine.operator.aggregate;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import dev.coppice.engine.accumulator.Accumulator;
import dev.coppice.engine.accumulator.ApproximateDistinct;
import dev.coppice.engine.accumulator.GroupIds;
import dev.coppice.engine.expression.BatchLayout;
import dev.coppice.engine.function.Functions;
import dev.coppice.engine.operator.OperatorFixture;
import dev.coppice.engine.runtime.memory.MemoryAccount;
import dev.coppice.engine.runtime.memory.MemoryBudget;
import dev.coppice.engine.runtime.schedule.StatementControl;
import dev.coppice.engine.runtime.spill.PagedRows;
import dev.coppice.planner.expression.FunctionLibrary;
import dev.coppice.planner.expression.Variable;
import dev.coppice.planner.function.FunctionTrait;
import dev.coppice.planner.function.ResolvedFunction;
import dev.coppice.planner.plan.AggregateCall;
import dev.coppice.storage.core.error.CoppiceException;
import dev.coppice.storage.core.type.DataType;
import dev.coppice.storage.core.vector.Batch;
import dev.coppice.storage.core.vector.LongVector;
import dev.coppice.storage.core.vector.RowNumbers;
import dev.coppice.storage.core.vector.Vector;
import dev.coppice.storage.core.vector.Vectors;
import dev.coppice.storage.file.ScratchFile;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.StringJoiner;
import java.util.TreeMap;
import java.util.function.IntFunction;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;

/** Every aggregate gives the same from merged states as from the rows themselves. */
class MergingTest {
  private static final int SIZE = 700;

  private final Random random = new Random(9);
  private final StatementControl control =
      OperatorFixture.newControl(1, new MemoryBudget(1L << 34));
  private final MemoryAccount memory = new MemoryAccount(control.memory(), ScratchFile::temporary);
  private final List<Variable> variables = new ArrayList<>();
  private final List<Vector> columns = new ArrayList<>();

  private final Variable id = column(DataType.INTEGER, row -> (long) row);
  private final Variable half = column(DataType.decimal(1, 1), row -> new BigDecimal("0.5"));
  private final Variable amount =
      column(DataType.decimal(30, 2), orNull(() -> BigDecimal.valueOf(random.nextInt(900), 2)));
  private final Variable text = column(DataType.TEXT, orNull(() -> "t" + random.nextInt(30)));
  private final Variable truth = column(DataType.BOOLEAN, orNull(() -> random.nextInt(20) > 0));

  @Test
  void framesAgreeWithGroups() {
    List<List<Variable>> choices =
        List.of(
            List.of(amount),
            List.of(text),
            List.of(truth),
            List.of(half, amount),
            List.of(amount, id));
    Map<String, ResolvedFunction> functions = new TreeMap<>(Functions.BUILT_IN.byName());
    functions.values().removeIf(function -> !function.is(FunctionTrait.AGGREGATE));
    functions.remove("SINGLE_VALUE");
    for (String name : functions.keySet()) {
      List<Variable> arguments =
          choices.stream()
              .filter(each -> !each.contains(half) || name.startsWith("PERCENTILE"))
              .filter(each -> typeOf(name, each).isPresent())
              .findFirst()
              .orElseThrow();
      assertFramesAgree(call(name, arguments, false));
      assertFramesAgree(call(name, arguments, true));
    }
    assertFramesAgree(call("MAX", List.of(text), false));
  }

  @Test
  void aListFollowsTheWindowsOrderInFramesThatAreTooManyToHoldAtOnce() {
    int[] ends = RowNumbers.range(1, SIZE);
    Vector lists =
        aggregate(call("STRING_AGG", List.of(id), false), 0, SIZE)
            .ofFrames(List.of(new int[SIZE]), List.of(ends));
    StringJoiner expected = new StringJoiner(",");
    for (int row = 0; row < SIZE; row++) {
      assertThat(lists.get(row)).isEqualTo(expected.add(Integer.toString(row)).toString());
    }
  }

  @Test
  void framesThatKeepTheirRowsCanBeCancelledPartWay() {
    PagedRows cancelsWhenRead =
        pagesOf(new Batch(columns, SIZE), SIZE)
            .withPages(
                page -> {
                  control.cancel();
                  return new Batch(columns, SIZE);
                });
    FrameAggregate median = aggregate(call("MEDIAN", List.of(id), false), cancelsWhenRead);
    assertThatThrownBy(
            () ->
                control.run(
                    () ->
                        median.ofFrames(
                            List.of(new int[SIZE]), List.of(RowNumbers.range(1, SIZE)))))
        .hasMessageContaining("cancelled");
  }

  @Test
  void anEstimateOfManyValuesIsClose() {
    Accumulator estimate = new ApproximateDistinct();
    long[] values = LongStream.range(0, 200_000).map(value -> value / 2).toArray();
    estimate.add(
        new GroupIds(new int[values.length], 1),
        List.of(new LongVector(DataType.BIGINT, values, values.length, null)));
    assertThat(estimate.bytes()).isBetween(4096L, 4200L);
    assertThat((Long) estimate.result(1).get(0)).isBetween(96_000L, 104_000L);
  }

  private void assertFramesAgree(AggregateCall call) {
    int[] firsts = random.ints(20, 0, SIZE).toArray();
    int[] ends =
        IntStream.range(0, firsts.length)
            .map(frame -> Math.min(SIZE, firsts[frame] + frame * frame * frame / 4))
            .toArray();
    Vector merged =
        aggregate(call, 0, SIZE).ofFrames(List.of(firsts.clone()), List.of(ends.clone()));
    for (int frame = 0; frame < firsts.length; frame++) {
      int count = ends[frame] - firsts[frame];
      Object expected =
          count == 0
              ? aggregate(call, 0, 1).ofGroups(page -> new int[] {1}, 2).get(0)
              : aggregate(
                      call, pagesOf(new Batch(columns, SIZE).slice(firsts[frame], count), count))
                  .ofGroups(page -> new int[count], 1)
                  .get(0);
      if (expected instanceof Double number) {
        assertThat((Double) merged.get(frame))
            .as("%s", call)
            .isCloseTo(number, within(1e-9 * (1 + Math.abs(number))));
      } else {
        assertThat(merged.get(frame)).as("%s", call).isEqualTo(expected);
      }
    }
  }

  private FrameAggregate aggregate(AggregateCall call, int first, int count) {
    return aggregate(call, pagesOf(new Batch(columns, SIZE).slice(first, count), 300));
  }

  private static PagedRows pagesOf(Batch rows, int pageRows) {
    List<PagedRows.Page> pages = new ArrayList<>();
    for (int first = 0; first < rows.size(); first += pageRows) {
      pages.add(PagedRows.Page.of(rows.slice(first, Math.min(pageRows, rows.size() - first))));
    }
    return PagedRows.of(pages);
  }

  private FrameAggregate aggregate(AggregateCall call, PagedRows rows) {
    BatchLayout layout =
        new BatchLayout(variables, variables.stream().map(Variable::type).toList());
    return new FrameAggregate(call, layout, rows, memory);
  }

  private static AggregateCall call(String name, List<Variable> arguments, boolean distinct) {
    return new AggregateCall(
        new Variable(99, name, typeOf(name, arguments).orElseThrow()),
        Functions.BUILT_IN.byName().get(name),
        arguments,
        distinct,
        null,
        List.of());
  }

  private static Optional<DataType> typeOf(String name, List<Variable> arguments) {
    try {
      return Optional.of(
          Functions.BUILT_IN.resultType(
              Functions.BUILT_IN.byName().get(name),
              arguments.stream()
                  .map(each -> new FunctionLibrary.Argument(each.type(), null))
                  .toList()));
    } catch (CoppiceException refused) {
      return Optional.empty();
    }
  }

  private IntFunction<Object> orNull(Supplier<Object> values) {
    return row -> random.nextInt(5) == 0 ? null : values.get();
  }

  private Variable column(DataType type, IntFunction<Object> values) {
    Variable variable = new Variable(variables.size(), "C" + variables.size(), type);
    variables.add(variable);
    columns.add(Vectors.of(type, IntStream.range(0, SIZE).mapToObj(values).toList()));
    return variable;
  }
}
