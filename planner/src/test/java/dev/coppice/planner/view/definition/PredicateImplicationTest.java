package dev.coppice.planner.view.definition;

import static dev.coppice.planner.fixture.Sql.call;
import static dev.coppice.planner.fixture.Sql.compare;
import static dev.coppice.planner.fixture.Sql.equal;
import static dev.coppice.planner.fixture.Sql.greater;
import static dev.coppice.planner.fixture.Sql.in;
import static dev.coppice.planner.fixture.Sql.less;
import static dev.coppice.planner.fixture.Sql.or;
import static dev.coppice.planner.fixture.Sql.variable;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.collect.Lists;
import dev.coppice.planner.expression.Comparison.Operator;
import dev.coppice.planner.expression.Expression;
import dev.coppice.planner.expression.IsNull;
import dev.coppice.planner.expression.Logical;
import dev.coppice.planner.expression.Not;
import dev.coppice.planner.expression.Variable;
import dev.coppice.planner.fixture.Arithmetic;
import dev.coppice.storage.core.type.DataType;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class PredicateImplicationTest {
  private final Variable a = variable("A", DataType.INTEGER);
  private final Variable b = variable("B", DataType.INTEGER);
  private final Variable c = variable("C", DataType.INTEGER);

  private static boolean follows(Expression conclusion, Expression... premises) {
    return new PredicateImplication(List.of(premises)).implies(conclusion);
  }

  @Test
  void aNarrowerSetOfValuesImpliesAWiderOne() {
    assertThat(follows(less(a, 10), less(a, 5))).isTrue();
    assertThat(follows(less(a, 5), less(a, 10))).isFalse();
    assertThat(follows(in(a, 1, 2, 3), in(a, 3, 1))).isTrue();
    assertThat(follows(in(a, 3, 4), greater(a, 2), less(a, 5))).isTrue();
    assertThat(follows(less(a, 10), less(b, 5))).isFalse();
  }

  @Test
  void equalitiesChainAndCarryConditions() {
    assertThat(follows(equal(c, a), equal(a, b), equal(b, c))).isTrue();
    assertThat(follows(less(a, 10), equal(a, b), less(b, 5))).isTrue();
    assertThat(follows(equal(a, c), equal(a, b))).isFalse();
  }

  @Test
  void onlyAConditionRulesOutNull() {
    assertThat(follows(new Not(new IsNull(a)), equal(a, b))).isTrue();
    assertThat(follows(new Not(new IsNull(a)), less(a, 5))).isTrue();
    assertThat(follows(or(less(a, 5), greater(a, 2)))).isFalse();
  }

  @Test
  void operandsChangePlacesOnlyWhereThatKeepsTheValue() {
    assertThat(follows(less(call("+", a, b), c), greater(c, call("+", b, a)))).isTrue();
    assertThat(follows(less(call("-", a, b), c), less(call("-", b, a), c))).isFalse();
    assertThat(follows(less(a, b), less(b, a))).isFalse();
  }

  @Test
  void equalDoublesAreNotInterchangeableBecauseZeroHasTwoSigns() {
    Variable x = variable("X", DataType.DOUBLE);
    Variable y = variable("Y", DataType.DOUBLE);
    PredicateImplication premises = new PredicateImplication(List.of(equal(x, y), equal(a, b)));
    assertThat(premises.canonical(y)).isNotEqualTo(premises.canonical(x));
    assertThat(premises.canonical(b)).isEqualTo(premises.canonical(a));
  }

  @Test
  void whatIsImpliedHoldsInEveryRowThatMeetsThePremises() {
    List<Map<Variable, Object>> rows = new ArrayList<>();
    for (List<Long> values :
        Lists.cartesianProduct(Collections.nCopies(3, List.of(-1L, 0L, 1L, 2L, 3L, 99L)))) {
      Map<Variable, Object> row =
          new HashMap<>(Map.of(a, values.get(0), b, values.get(1), c, values.get(2)));
      row.replaceAll((column, value) -> value.equals(99L) ? null : value);
      rows.add(row);
    }
    Random random = new Random(15);
    int implied = 0;
    for (int round = 0; round < 1500; round++) {
      List<Expression> premises = Stream.generate(() -> condition(random)).limit(3).toList();
      Expression conclusion = condition(random);
      if (new PredicateImplication(premises).implies(conclusion)) {
        implied++;
        assertThat(rows)
            .as("%s from %s", conclusion, premises)
            .noneMatch(
                row ->
                    Arithmetic.holds(Logical.and(premises), row)
                        && !Arithmetic.holds(conclusion, row));
      }
    }
    assertThat(implied).isGreaterThan(100);
  }

  private Expression condition(Random random) {
    Supplier<Variable> column = () -> List.of(a, b, c).get(random.nextInt(3));
    List<Operator> operators = List.of(Operator.values());
    Operator operator = operators.get(random.nextInt(operators.size()));
    return switch (random.nextInt(7)) {
      case 0 -> equal(column.get(), column.get());
      case 1 -> compare(column.get(), operator, column.get());
      case 2 -> in(column.get(), random.nextInt(3), random.nextInt(3));
      case 3 -> new IsNull(column.get());
      case 4 -> new Not(condition(random));
      default -> compare(column.get(), operator, random.nextInt(3));
    };
  }
}
