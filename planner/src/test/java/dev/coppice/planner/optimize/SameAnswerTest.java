package dev.coppice.planner.optimize;

import static dev.coppice.planner.fixture.Sql.and;
import static dev.coppice.planner.fixture.Sql.bind;
import static dev.coppice.planner.fixture.Sql.call;
import static dev.coppice.planner.fixture.Sql.compare;
import static dev.coppice.planner.fixture.Sql.cross;
import static dev.coppice.planner.fixture.Sql.equal;
import static dev.coppice.planner.fixture.Sql.first;
import static dev.coppice.planner.fixture.Sql.in;
import static dev.coppice.planner.fixture.Sql.join;
import static dev.coppice.planner.fixture.Sql.max;
import static dev.coppice.planner.fixture.Sql.notDistinct;
import static dev.coppice.planner.fixture.Sql.or;
import static dev.coppice.planner.fixture.Sql.select;
import static dev.coppice.planner.fixture.Sql.stepsOf;
import static dev.coppice.planner.fixture.Sql.union;
import static dev.coppice.planner.fixture.Sql.where;
import static dev.coppice.planner.fixture.Warehouse.whole;
import static org.assertj.core.api.Assertions.assertThat;

import dev.coppice.planner.explain.Explanation;
import dev.coppice.planner.expression.Comparison;
import dev.coppice.planner.expression.Expression;
import dev.coppice.planner.expression.IsNull;
import dev.coppice.planner.expression.Not;
import dev.coppice.planner.expression.Variable;
import dev.coppice.planner.expression.WindowFrame;
import dev.coppice.planner.fixture.Arithmetic;
import dev.coppice.planner.fixture.Interpreter;
import dev.coppice.planner.fixture.Sql;
import dev.coppice.planner.fixture.Warehouse;
import dev.coppice.planner.function.StandardFunction;
import dev.coppice.planner.plan.AggregateCall;
import dev.coppice.planner.plan.GroupingSets;
import dev.coppice.planner.plan.Plan;
import dev.coppice.planner.plan.PlanOptions;
import dev.coppice.planner.plan.PlanOptions.StarMode;
import dev.coppice.planner.plan.QueryPlan;
import dev.coppice.planner.plan.Scan;
import dev.coppice.planner.plan.SharedScan;
import dev.coppice.planner.plan.Window;
import dev.coppice.planner.plan.WindowCall;
import dev.coppice.planner.plan.With;
import dev.coppice.planner.plan.join.JoinKind;
import dev.coppice.storage.core.type.DataType;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalInt;
import java.util.Random;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** Random plans over data with NULLs give the same rows before and after they are optimized. */
class SameAnswerTest {
  private static final int PLANS = Integer.getInteger("optimizer.plans", 2000);
  private static final List<String> TABLES = List.of("A", "B", "C");

  private Random random;
  private Warehouse warehouse;
  private int lastShared;

  @Test
  void optimizingKeepsTheAnswer() {
    for (int seed = 0; seed < PLANS; seed++) {
      random = new Random(seed);
      warehouse = new Warehouse();
      Map<String, List<List<Object>>> data = new HashMap<>();
      TABLES.forEach(table -> data.put(table, createTable(table)));
      Plan plain = plan(4);
      PlanOptions options =
          new PlanOptions(
              true,
              pick(List.of(StarMode.values())),
              Set.of(),
              OptionalInt.empty(),
              PlanOptions.EarlyAggregation.ESTIMATED,
              true,
              PlanOptions.FusionMode.ADAPTIVE);

      QueryPlan optimized = warehouse.optimize(plain, options);

      List<Variable> columns =
          optimized.columns().stream().map(QueryPlan.ResultColumn::variable).toList();
      assertThat(new Interpreter(data).answer(optimized.root(), columns))
          .as("seed %s", seed)
          .isEqualTo(new Interpreter(data).answer(plain, plain.outputs()));
      assertThat(Explanation.of(optimized, warehouse.snapshot(), Arithmetic.LIBRARY).steps())
          .filteredOn(step -> step.objectAlias() != null)
          .hasSizeGreaterThanOrEqualTo(stepsOf(optimized, Scan.class).size());
    }
  }

  /** The statistics have nothing to do with the rows, so that every choice of sides is made. */
  private List<List<Object>> createTable(String name) {
    warehouse.add(name, pick(List.of(0, 10, 1000, 5_000_000)), whole("K", 4), whole("V", 100));
    if (random.nextBoolean()) {
      warehouse.partition(name, 3, 1);
      warehouse.index(name, 0, 1);
    }
    return Stream.generate(() -> Arrays.asList(datum(), datum())).limit(random.nextInt(6)).toList();
  }

  private Object datum() {
    return random.nextInt(5) == 0 ? null : Long.valueOf(random.nextInt(4));
  }

  private Plan plan(int depth) {
    if (depth == 0) {
      return warehouse.scan(pick(TABLES));
    }
    Plan input = plan(depth - 1);
    return switch (random.nextInt(15)) {
      case 0, 1, 2 -> where(input, condition(input.outputs(), 2));
      case 3 -> select(input, number(input), number(input), call("+", number(input), 1));
      case 4 ->
          random.nextInt(4) == 0
              ? max(input, number(input))
              : max(input, number(input), number(input));
      case 5 ->
          random.nextBoolean() ? first(2, input) : unionWith(input, plan(random.nextInt(depth)));
      case 6 -> window(input);
      case 7 -> groupingSets(input);
      case 8 -> readTwice(input);
      default -> joinWith(input, plan(random.nextInt(Math.min(depth, 3))));
    };
  }

  private Plan window(Plan input) {
    List<Variable> partitionBy = random.nextBoolean() ? List.of(number(input)) : List.of();
    return new Window(
        input,
        partitionBy,
        List.of(),
        List.of(new WindowCall(maxOf(input), WindowFrame.DEFAULT, false)));
  }

  private Plan groupingSets(Plan input) {
    List<Variable> keys = Stream.of(number(input), number(input)).distinct().toList();
    List<List<Variable>> sets =
        Stream.of(keys, keys.subList(0, 1), List.<Variable>of())
            .distinct()
            .limit(1 + random.nextInt(3))
            .toList();
    return new GroupingSets(
        input,
        keys,
        copiesOf(keys),
        sets,
        Sql.variable("SET", DataType.INTEGER),
        List.of(maxOf(input)));
  }

  private Plan readTwice(Plan definition) {
    int id = ++lastShared;
    List<Variable> columns = List.of(number(definition), number(definition));
    Supplier<Plan> reader =
        () -> {
          Plan scan = new SharedScan(id, "W", copiesOf(columns), List.of(0, 1));
          return random.nextInt(4) == 0 ? scan : where(scan, condition(scan.outputs(), 1));
        };
    return new With(id, "W", definition, columns, joinWith(reader.get(), reader.get()));
  }

  private AggregateCall maxOf(Plan input) {
    return AggregateCall.of(
        Sql.variable("MAX", DataType.INTEGER), StandardFunction.MAX, List.of(number(input)));
  }

  private static List<Variable> copiesOf(List<Variable> columns) {
    return columns.stream().map(each -> Sql.variable(each.name(), each.type())).toList();
  }

  private Plan unionWith(Plan one, Plan other) {
    return union(one, number(one), other, number(other));
  }

  private Plan joinWith(Plan left, Plan right) {
    List<Expression> conjuncts = new ArrayList<>();
    for (int keys = pick(List.of(0, 1, 1, 1, 1, 2)); keys > 0; keys--) {
      conjuncts.add(
          random.nextInt(4) == 0
              ? notDistinct(number(left), number(right))
              : equal(number(left), number(right)));
    }
    for (int bounds = pick(List.of(0, 0, 0, 1, 2)); bounds > 0; bounds--) {
      Expression value = random.nextBoolean() ? number(left) : call("+", number(left), 1);
      conjuncts.add(compare(value, pick(List.of(Comparison.Operator.values())), number(right)));
    }
    if (random.nextInt(3) == 0) {
      conjuncts.add(condition(cross(left, right).outputs(), 2));
    }
    JoinKind kind = random.nextInt(3) == 0 ? JoinKind.INNER : pick(List.of(JoinKind.values()));
    return join(kind, left, right, conjuncts.toArray(Expression[]::new));
  }

  private Expression condition(List<Variable> columns, int depth) {
    Variable column = pick(columns);
    if (column.type().equals(DataType.BOOLEAN)) {
      return random.nextBoolean() ? column : new Not(column);
    }
    Comparison.Operator operator = pick(List.of(Comparison.Operator.values()));
    return switch (random.nextInt(depth == 0 ? 7 : 13)) {
      case 0, 1 -> compare(column, operator, datum());
      case 2 -> compare(bind(), operator, column);
      case 3 -> in(column, datum(), datum());
      case 4 -> new IsNull(column);
      case 5 -> compare(column, operator, number(columns));
      case 6 -> compare(random.nextBoolean() ? call("+", column, 1) : datum(), operator, datum());
      case 7 -> new Not(condition(columns, depth - 1));
      case 8, 9 -> and(condition(columns, depth - 1), condition(columns, depth - 1));
      case 10 -> {
        Expression shared = condition(columns, 0);
        yield or(and(condition(columns, 0), shared), and(shared, condition(columns, 0)));
      }
      default -> or(condition(columns, depth - 1), condition(columns, depth - 1));
    };
  }

  private Variable number(Plan plan) {
    return number(plan.outputs());
  }

  private Variable number(List<Variable> columns) {
    return pick(columns.stream().filter(each -> each.type().isNumber()).toList());
  }

  private <T> T pick(List<T> choices) {
    return choices.get(random.nextInt(choices.size()));
  }
}
