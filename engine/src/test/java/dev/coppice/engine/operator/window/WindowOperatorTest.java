package dev.coppice.engine.operator.window;

import static dev.coppice.engine.operator.OperatorFixture.numberOrNull;
import static dev.coppice.engine.operator.OperatorFixture.row;
import static dev.coppice.engine.operator.OperatorFixture.source;
import static org.assertj.core.api.Assertions.assertThat;

import dev.coppice.engine.expression.Bindings;
import dev.coppice.engine.expression.ExpressionCompiler;
import dev.coppice.engine.operator.OperatorFixture;
import dev.coppice.engine.runtime.pipeline.Pipeline;
import dev.coppice.planner.expression.Variable;
import dev.coppice.planner.expression.WindowFrame;
import dev.coppice.planner.expression.WindowFrame.Edge;
import dev.coppice.planner.expression.WindowFrame.Exclusion;
import dev.coppice.planner.expression.WindowFrame.Side;
import dev.coppice.planner.expression.WindowFrame.Unit;
import dev.coppice.planner.function.AnalyticFunction;
import dev.coppice.planner.function.ResolvedFunction;
import dev.coppice.planner.function.StandardFunction;
import dev.coppice.planner.plan.AggregateCall;
import dev.coppice.planner.plan.Sort;
import dev.coppice.planner.plan.ValueRows;
import dev.coppice.planner.plan.Window;
import dev.coppice.planner.plan.WindowCall;
import dev.coppice.storage.core.type.DataType;
import java.time.LocalDateTime;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Random;
import java.util.function.BiFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** Window functions, in memory and in pages on disk, agree with a row-at-a-time model. */
class WindowOperatorTest {
  private static final Variable ID = new Variable(0, "ID", DataType.BIGINT);
  private static final Variable PART = new Variable(1, "PART", DataType.BIGINT);
  private static final Variable KEY = new Variable(2, "KEY", DataType.BIGINT);
  private static final Variable VALUE = new Variable(3, "VALUE", DataType.BIGINT);
  private static final Variable TWO = new Variable(4, "TWO", DataType.BIGINT);

  /** Where the edges of a RANGE frame lie: two before the key in its order, and two after. */
  private static final Variable BEFORE = new Variable(5, "BEFORE", DataType.BIGINT);

  private static final Variable AFTER = new Variable(6, "AFTER", DataType.BIGINT);
  private static final Variable FILLER = new Variable(7, "FILLER", DataType.TEXT);
  private static final List<Variable> COLUMNS =
      List.of(ID, PART, KEY, VALUE, TWO, BEFORE, AFTER, FILLER);

  private static final ExpressionCompiler COMPILER =
      new ExpressionCompiler(new Bindings(List.of(), LocalDateTime.MIN));

  /** A row of a sorted partition, with the number of its group of peers. */
  private record Row(long id, Long key, Long value, int group) {}

  /** A call, and its value for the row at a position of a sorted partition. */
  private record Check(WindowCall call, BiFunction<List<Row>, Integer, Object> model) {}

  private final List<Check> checks = new ArrayList<>();

  @ParameterizedTest
  @EnumSource(Exclusion.class)
  void frames(Exclusion exclusion) {
    for (Unit unit : Unit.values()) {
      checks.clear();
      List<Edge> edges =
          List.of(
              new Edge(Side.PRECEDING, null),
              new Edge(Side.PRECEDING, unit == Unit.RANGE ? BEFORE : TWO),
              new Edge(Side.CURRENT_ROW, null),
              new Edge(Side.FOLLOWING, unit == Unit.RANGE ? AFTER : TWO),
              new Edge(Side.FOLLOWING, null));
      boolean descending =
          (unit == Unit.RANGE) == (exclusion == Exclusion.GROUP || exclusion == Exclusion.TIES);
      for (int start = 0; start < 4; start++) {
        for (int end = Math.max(1, start); end < 5; end++) {
          checkOver(new WindowFrame(unit, edges.get(start), edges.get(end), exclusion), descending);
        }
      }
      assertAgrees(
          new Sort.Key(
              KEY, descending, exclusion == Exclusion.CURRENT_ROW || exclusion == Exclusion.TIES));
    }
  }

  private void checkOver(WindowFrame frame, boolean descending) {
    BiFunction<List<Row>, Integer, List<Long>> all =
        (rows, at) -> valuesIn(frame, descending, rows, at);
    BiFunction<List<Row>, Integer, List<Long>> present =
        all.andThen(values -> values.stream().filter(Objects::nonNull).toList());
    check("COUNT", List.of(VALUE), frame, false, present.andThen(values -> (long) values.size()));
    check(
        "MIN",
        List.of(VALUE),
        frame,
        false,
        present.andThen(values -> values.stream().min(Long::compare).orElse(null)));
    check("NTH_VALUE", List.of(VALUE, TWO), frame, false, all.andThen(values -> nth(values, 1)));
    check(
        "LAST_VALUE",
        List.of(VALUE),
        frame,
        true,
        present.andThen(values -> nth(values, values.size() - 1)));
  }

  @Test
  void ranks() {
    BiFunction<List<Row>, Integer, Long> ahead =
        (rows, at) -> rows.stream().filter(row -> row.group < rows.get(at).group).count();
    check("ROW_NUMBER", DataType.BIGINT, (rows, at) -> at + 1L);
    check("RANK", DataType.BIGINT, ahead.andThen(count -> count + 1));
    check("DENSE_RANK", DataType.BIGINT, (rows, at) -> rows.get(at).group + 1L);
    check(
        "PERCENT_RANK",
        DataType.DOUBLE,
        (rows, at) -> ahead.apply(rows, at) / Math.max(1.0, rows.size() - 1));
    check(
        "CUME_DIST",
        DataType.DOUBLE,
        (rows, at) ->
            rows.stream().filter(row -> row.group <= rows.get(at).group).count()
                / (double) rows.size());
    check(
        "NTILE",
        List.of(TWO),
        WindowFrame.DEFAULT,
        false,
        (rows, at) -> 2 * at < rows.size() ? 1L : 2L);
    assertAgrees(new Sort.Key(KEY, false, false));
    assertAgrees(new Sort.Key(KEY, true, true));
  }

  @Test
  void neighbours() {
    check(
        "LAG",
        List.of(VALUE),
        WindowFrame.DEFAULT,
        false,
        (rows, at) -> at == 0 ? null : rows.get(at - 1).value);
    check(
        "LEAD",
        List.of(VALUE, TWO, ID),
        WindowFrame.DEFAULT,
        false,
        (rows, at) ->
            at + 2 < rows.size() ? rows.get(at + 2).value : Long.valueOf(rows.get(at).id));
    check(
        "LEAD",
        List.of(VALUE, TWO),
        WindowFrame.DEFAULT,
        true,
        (rows, at) ->
            nth(rows.stream().skip(at + 1L).map(Row::value).filter(Objects::nonNull).toList(), 1));
    assertAgrees(new Sort.Key(KEY, false, true));
  }

  private void check(String function, DataType type, BiFunction<List<Row>, Integer, Object> model) {
    checks.add(
        new Check(
            new WindowCall(call(function, type, List.of()), WindowFrame.DEFAULT, false), model));
  }

  private void check(
      String function,
      List<Variable> arguments,
      WindowFrame frame,
      boolean ignoresNulls,
      BiFunction<List<Row>, Integer, Object> model) {
    checks.add(
        new Check(
            new WindowCall(call(function, DataType.BIGINT, arguments), frame, ignoresNulls),
            model));
  }

  private AggregateCall call(String function, DataType type, List<Variable> arguments) {
    return new AggregateCall(
        new Variable(100 + checks.size(), function, type),
        Stream.<ResolvedFunction>concat(
                Stream.of(AnalyticFunction.values()), Stream.of(StandardFunction.values()))
            .filter(each -> each.sqlName().equals(function))
            .findAny()
            .orElseThrow(),
        arguments,
        false,
        null,
        List.of());
  }

  private void assertAgrees(Sort.Key order) {
    Window window =
        new Window(
            new ValueRows(COLUMNS, List.of()),
            List.of(PART),
            List.of(order),
            checks.stream().map(Check::call).toList());
    List<Variable> shown = new ArrayList<>(window.outputs());
    shown.subList(1, COLUMNS.size()).clear();
    Map<Object, List<Object>> expected = model(rows(order, 0), order);
    for (boolean paged : new boolean[] {false, true}) {
      try (OperatorFixture run =
          paged ? OperatorFixture.withLittleMemory() : OperatorFixture.withAmpleMemory()) {
        // Long rows make pages of a dozen rows.
        Pipeline input = source(COLUMNS, rows(order, paged ? 20_000 : 0), 7);
        List<List<Object>> actual =
            run.rowsOf(
                WindowOperator.compute(window, Long.MAX_VALUE, input, COMPILER, run.runner)
                    .select(shown));
        assertThat(run.hasSpilled()).isEqualTo(paged);
        assertThat(actual)
            .extracting(row -> row.get(0))
            .containsExactlyInAnyOrderElementsOf(expected.keySet());
        for (List<Object> row : actual) {
          for (int at = 0; at < checks.size(); at++) {
            assertThat(row.get(at + 1))
                .as("%s of row %s", checks.get(at).call, row.get(0))
                .isEqualTo(expected.get(row.get(0)).get(at));
          }
        }
      }
    }
  }

  /** The first row is a partition by itself. */
  private static List<List<Object>> rows(Sort.Key order, int fillerLength) {
    Random random = new Random(5);
    long step = order.descending() ? -2 : 2;
    List<List<Object>> rows = new ArrayList<>();
    for (long id = 0; id < 80; id++) {
      Long key = numberOrNull(random, 25);
      rows.add(
          row(
              id,
              id == 0 ? Long.valueOf(9) : numberOrNull(random, 2),
              key,
              random.nextInt(4) == 0 ? null : Long.valueOf(random.nextInt(1000)),
              2L,
              key == null ? null : key - step,
              key == null ? null : key + step,
              "x".repeat(fillerLength)));
    }
    return rows;
  }

  /** The values of all calls, by id. Peers stay in the order of the input. */
  private Map<Object, List<Object>> model(List<List<Object>> input, Sort.Key order) {
    Comparator<Long> keys =
        order.descending() ? Comparator.reverseOrder() : Comparator.naturalOrder();
    Comparator<Long> withNulls =
        order.nullsFirst() ? Comparator.nullsFirst(keys) : Comparator.nullsLast(keys);
    Map<Object, List<Row>> partitions = new HashMap<>();
    for (List<Object> row :
        input.stream().sorted(Comparator.comparing(row -> (Long) row.get(2), withNulls)).toList()) {
      List<Row> rows = partitions.computeIfAbsent(row.get(1), unused -> new ArrayList<>());
      Row last = rows.isEmpty() ? null : rows.get(rows.size() - 1);
      int group = last == null ? 0 : last.group + (Objects.equals(last.key, row.get(2)) ? 0 : 1);
      rows.add(new Row((Long) row.get(0), (Long) row.get(2), (Long) row.get(3), group));
    }
    Map<Object, List<Object>> values = new HashMap<>();
    for (List<Row> rows : partitions.values()) {
      IntStream.range(0, rows.size())
          .forEach(
              at ->
                  values.put(
                      rows.get(at).id,
                      checks.stream().map(check -> check.model.apply(rows, at)).toList()));
    }
    return values;
  }

  private static List<Long> valuesIn(
      WindowFrame frame, boolean descending, List<Row> rows, int at) {
    Row own = rows.get(at);
    // From a NULL key, an offset leads to its peers.
    int offset = frame.unit() == Unit.RANGE && own.key == null ? 0 : 2;
    List<Long> values = new ArrayList<>();
    for (int other = 0; other < rows.size(); other++) {
      Row row = rows.get(other);
      boolean isPeer = row.group == own.group;
      double distance =
          switch (frame.unit()) {
            case ROWS -> other - at;
            case GROUPS -> row.group - own.group;
            // A NULL key is further from any other key than every offset.
            case RANGE ->
                row.key == null || own.key == null
                    ? 1e9 * (row.group - own.group)
                    : (row.key - own.key) * (descending ? -1.0 : 1.0);
          };
      boolean isExcluded =
          switch (frame.exclusion()) {
            case NO_OTHERS -> false;
            case CURRENT_ROW -> other == at;
            case GROUP -> isPeer;
            case TIES -> isPeer && other != at;
          };
      if (!isExcluded
          && distanceOf(frame.start(), offset) <= distance
          && distance <= distanceOf(frame.end(), offset)) {
        values.add(row.value);
      }
    }
    return values;
  }

  private static double distanceOf(Edge edge, int offset) {
    double length = edge.isUnbounded() ? Double.POSITIVE_INFINITY : offset;
    return edge.side() == Side.CURRENT_ROW ? 0 : edge.side() == Side.PRECEDING ? -length : length;
  }

  private static Long nth(List<Long> values, int position) {
    return position >= 0 && position < values.size() ? values.get(position) : null;
  }
}
