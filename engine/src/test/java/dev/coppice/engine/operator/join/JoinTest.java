package dev.coppice.engine.operator.join;

import static dev.coppice.engine.operator.OperatorFixture.numberOrNull;
import static dev.coppice.engine.operator.OperatorFixture.row;
import static dev.coppice.engine.operator.OperatorFixture.source;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.google.common.collect.HashMultiset;
import dev.coppice.engine.expression.BatchLayout;
import dev.coppice.engine.expression.Bindings;
import dev.coppice.engine.expression.ExpressionCompiler;
import dev.coppice.engine.operator.OperatorFixture;
import dev.coppice.engine.operator.join.table.BuildResources;
import dev.coppice.engine.runtime.pipeline.Pipeline;
import dev.coppice.planner.expression.Comparison;
import dev.coppice.planner.expression.Comparison.Operator;
import dev.coppice.planner.expression.Expression;
import dev.coppice.planner.expression.Logical;
import dev.coppice.planner.expression.Variable;
import dev.coppice.planner.plan.Join;
import dev.coppice.planner.plan.ValueRows;
import dev.coppice.planner.plan.join.Inequality;
import dev.coppice.planner.plan.join.JoinKey;
import dev.coppice.planner.plan.join.JoinKind;
import dev.coppice.storage.core.type.DataType;
import dev.coppice.storage.core.vector.Batch;
import java.math.BigDecimal;
import java.time.LocalDateTime;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.stream.LongStream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Every kind of join, in memory and spilled, gives the rows of a nested loop. */
class JoinTest {
  private static final Variable L_ID = new Variable(0, "L_ID", DataType.BIGINT);
  private static final Variable L_KEY = new Variable(1, "L_KEY", DataType.INTEGER);
  private static final Variable L_TEXT = new Variable(2, "L_TEXT", DataType.TEXT);
  private static final Variable L_VALUE = new Variable(3, "L_VALUE", DataType.BIGINT);
  private static final Variable R_ID = new Variable(4, "R_ID", DataType.BIGINT);
  private static final Variable R_KEY = new Variable(5, "R_KEY", DataType.decimal(20, 2));
  private static final Variable R_TEXT = new Variable(6, "R_TEXT", DataType.TEXT);
  private static final Variable R_LOW = new Variable(7, "R_LOW", DataType.BIGINT);
  private static final Variable R_HIGH = new Variable(8, "R_HIGH", DataType.BIGINT);
  private static final Variable R_FILLER = new Variable(9, "R_FILLER", DataType.TEXT);
  private static final Variable MARK = new Variable(10, "MARK", DataType.BOOLEAN);
  private static final List<Variable> LEFT = List.of(L_ID, L_KEY, L_TEXT, L_VALUE);
  private static final List<Variable> RIGHT = List.of(R_ID, R_KEY, R_TEXT, R_LOW, R_HIGH, R_FILLER);

  private static final JoinKey BY_NUMBER = new JoinKey(L_KEY, R_KEY, false, null);
  private static final Inequality ABOVE =
      new Inequality(L_VALUE, Operator.GREATER_OR_EQUAL, R_LOW, null);
  private static final Inequality BELOW = new Inequality(L_VALUE, Operator.LESS, R_HIGH, null);

  private record Condition(List<JoinKey> keys, List<Inequality> residual) {}

  private static final List<Condition> CONDITIONS =
      List.of(
          new Condition(List.of(BY_NUMBER), List.of()),
          new Condition(List.of(new JoinKey(L_VALUE, R_ID, false, null)), List.of()),
          new Condition(List.of(BY_NUMBER, new JoinKey(L_TEXT, R_TEXT, false, null)), List.of()),
          new Condition(List.of(BY_NUMBER, new JoinKey(L_TEXT, R_TEXT, true, null)), List.of()),
          new Condition(List.of(BY_NUMBER), List.of(ABOVE)),
          new Condition(List.of(), List.of(ABOVE, BELOW)),
          new Condition(List.of(), List.of(BELOW)),
          new Condition(List.of(), List.of()));

  private final ExpressionCompiler compiler =
      new ExpressionCompiler(new Bindings(List.of(), LocalDateTime.of(2020, 1, 1, 0, 0)));

  @ParameterizedTest
  @EnumSource(JoinKind.class)
  void inMemory(JoinKind kind) {
    Random random = new Random(kind.name().hashCode());
    for (Condition condition : CONDITIONS) {
      for (int buildRows : new int[] {0, 1, 8, 70}) {
        List<List<Object>> left = leftRows(random, 60);
        List<List<Object>> right = rightRows(random, buildRows, 0);
        Join join = join(kind, condition);
        try (OperatorFixture run = OperatorFixture.withAmpleMemory()) {
          BatchLayout layout = BatchLayout.of(RIGHT);
          Pipeline joined =
              new HashJoin(
                      join,
                      join.outputs(),
                      layout,
                      Batch.ofRows(layout.types(), right),
                      compiler,
                      new BuildResources(run.memory, run.runner))
                  .probe(source(LEFT, left, 17));
          assertSameRows(run.rowsOf(joined), kind, condition, left, right);
        }
      }
    }
  }

  /** Half the build rows share a key, so that their bucket is joined in several parts. */
  @ParameterizedTest
  @EnumSource(JoinKind.class)
  void spilled(JoinKind kind) {
    Random random = new Random(kind.name().hashCode());
    List<List<Object>> left = leftRows(random, 60);
    List<List<Object>> right = rightRows(random, 70, 12_000);
    for (Condition condition : CONDITIONS) {
      try (OperatorFixture run = OperatorFixture.withLittleMemory()) {
        Pipeline joined =
            SpilledJoin.join(
                join(kind, condition),
                source(RIGHT, right, 9),
                () -> source(LEFT, left, 17),
                compiler,
                run.runner);
        assertSameRows(run.rowsOf(joined), kind, condition, left, right);
        assertThat(run.hasSpilled()).isTrue();
      }
    }
  }

  /** The distances between keys choose an array index, a bit set of ranks, and a hash table. */
  @ParameterizedTest
  @ValueSource(longs = {1, 100, 1L << 40})
  void everyKindOfTableFindsItsKeys(long distance) {
    for (int copies = 1; copies <= 2; copies++) {
      List<List<Object>> right = new ArrayList<>();
      List<List<Object>> expected = new ArrayList<>();
      for (long id = 0; id < 3000L * copies; id++) {
        right.add(row(id, id / copies * 2 * distance));
        expected.add(row(id / copies * 2, id));
      }
      Collections.shuffle(right, new Random(1));
      List<List<Object>> left =
          LongStream.range(-5, 6005).mapToObj(id -> row(id, id * distance)).toList();
      try (OperatorFixture run = OperatorFixture.withAmpleMemory()) {
        assertThat(
                HashMultiset.create(
                    run.rowsOf(
                        byLow(right, run).probe(source(List.of(L_ID, L_VALUE), left, 2048)))))
            .isEqualTo(HashMultiset.create(expected));
      }
    }
  }

  @ParameterizedTest
  @ValueSource(longs = {1, 100, 1L << 40})
  void aCancelledStatementStopsWhileItsTableIsBuilt(long distance) {
    List<List<Object>> right =
        LongStream.range(0, distance == 1 ? 40_000 : 20_000)
            .mapToObj(id -> row(id, id * distance))
            .toList();
    try (OperatorFixture run = OperatorFixture.withAmpleMemory()) {
      HashJoin join = byLow(right, run);
      run.control.cancel();
      assertThatThrownBy(
              () ->
                  run.control.call(() -> join.probe(source(List.of(L_ID, L_VALUE), List.of(), 1))))
          .hasMessageContaining("cancelled");
    }
  }

  private HashJoin byLow(List<List<Object>> right, OperatorFixture run) {
    Join join =
        join(
            JoinKind.INNER,
            new Condition(List.of(new JoinKey(L_VALUE, R_LOW, false, null)), List.of()));
    BatchLayout layout = BatchLayout.of(List.of(R_ID, R_LOW));
    return new HashJoin(
        join,
        join.outputs(),
        layout,
        Batch.ofRows(layout.types(), right),
        compiler,
        new BuildResources(run.memory, run.runner));
  }

  private static List<List<Object>> leftRows(Random random, int count) {
    return LongStream.range(0, count)
        .mapToObj(id -> row(id, numberOrNull(random, 12), text(random), numberOrNull(random, 80)))
        .toList();
  }

  /** Some keys have a half, which no key of the left side equals. */
  private static List<List<Object>> rightRows(Random random, int count, int fillerLength) {
    List<List<Object>> rows = new ArrayList<>();
    for (long id = 0; id < count; id++) {
      Long halves = random.nextBoolean() ? Long.valueOf(6) : numberOrNull(random, 30);
      Long low = numberOrNull(random, 80);
      Long high = low == null ? numberOrNull(random, 80) : Long.valueOf(low + random.nextInt(9));
      rows.add(
          row(
              id,
              halves == null ? null : BigDecimal.valueOf(50 * halves, 2),
              text(random),
              low,
              high,
              "x".repeat(fillerLength) + id));
    }
    return rows;
  }

  private static String text(Random random) {
    Long number = numberOrNull(random, 3);
    return number == null ? null : "t" + number;
  }

  private static Join join(JoinKind kind, Condition condition) {
    List<Variable> outputs =
        switch (kind) {
          case INNER, LEFT, RIGHT, FULL -> List.of(L_ID, R_ID);
          case LEFT_SEMI, LEFT_ANTI -> List.of(L_ID);
          case RIGHT_SEMI, RIGHT_ANTI -> List.of(R_ID);
          case MARK_EXISTS, MARK_IN -> List.of(L_ID, MARK);
        };
    return new Join(
        kind,
        new ValueRows(LEFT, List.of()),
        new ValueRows(RIGHT, List.of()),
        condition.keys,
        Logical.and(condition.residual.stream().<Expression>map(Inequality::asComparison).toList()),
        outputs.contains(MARK) ? MARK : null,
        outputs,
        List.of());
  }

  private static void assertSameRows(
      List<List<Object>> actual,
      JoinKind kind,
      Condition condition,
      List<List<Object>> left,
      List<List<Object>> right) {
    assertThat(HashMultiset.create(actual))
        .as("%s on %s with %s build rows", kind, condition, right.size())
        .isEqualTo(HashMultiset.create(nestedLoop(kind, condition, left, right)));
  }

  private static List<List<Object>> nestedLoop(
      JoinKind kind, Condition condition, List<List<Object>> left, List<List<Object>> right) {
    List<List<Object>> result = new ArrayList<>();
    Set<Object> matchedRight = new HashSet<>();
    for (List<Object> probe : left) {
      Object id = probe.get(0);
      List<List<Object>> pairs = new ArrayList<>();
      boolean unknown = false;
      for (List<Object> build : right) {
        Boolean truth = test(condition, probe, build);
        unknown |= truth == null;
        if (truth != null && truth) {
          pairs.add(row(id, build.get(0)));
          matchedRight.add(build.get(0));
        }
      }
      boolean matched = !pairs.isEmpty();
      result.addAll(
          switch (kind) {
            case INNER, RIGHT -> pairs;
            case LEFT, FULL -> matched ? pairs : List.of(row(id, null));
            case LEFT_SEMI -> matched ? List.of(row(id)) : List.of();
            case LEFT_ANTI -> matched ? List.of() : List.of(row(id));
            case MARK_EXISTS -> List.of(row(id, matched));
            case MARK_IN -> List.of(row(id, (!matched && unknown) ? null : matched));
            case RIGHT_SEMI, RIGHT_ANTI -> List.of();
          });
    }
    for (List<Object> build : right) {
      boolean matched = matchedRight.contains(build.get(0));
      if (kind.padsLeft() && !matched) {
        result.add(row(null, build.get(0)));
      } else if (kind == (matched ? JoinKind.RIGHT_SEMI : JoinKind.RIGHT_ANTI)) {
        result.add(row(build.get(0)));
      }
    }
    return result;
  }

  /** SQL's AND of the terms: null is unknown. */
  private static Boolean test(Condition condition, List<Object> probe, List<Object> build) {
    List<Comparison> terms = new ArrayList<>();
    condition.keys.forEach(key -> terms.add(key.asComparison()));
    condition.residual.forEach(term -> terms.add(term.asComparison()));
    boolean unknown = false;
    for (Comparison term : terms) {
      Object left = probe.get(LEFT.indexOf((Variable) term.left()));
      Object right = build.get(RIGHT.indexOf((Variable) term.right()));
      if (left != null && right != null) {
        int order =
            left instanceof String text
                ? text.compareTo((String) right)
                : Double.compare(((Number) left).doubleValue(), ((Number) right).doubleValue());
        boolean holds =
            switch (term.operator()) {
              case GREATER_OR_EQUAL -> order >= 0;
              case LESS -> order < 0;
              default -> order == 0;
            };
        if (!holds) {
          return false;
        }
      } else if (term.operator() != Operator.NOT_DISTINCT) {
        unknown = true;
      } else if (left != null || right != null) {
        return false;
      }
    }
    return unknown ? null : Boolean.TRUE;
  }
}
