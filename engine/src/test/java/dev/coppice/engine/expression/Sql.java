package dev.coppice.engine.expression;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.coppice.planner.expression.Call;
import dev.coppice.planner.expression.Cast;
import dev.coppice.planner.expression.Comparison;
import dev.coppice.planner.expression.Expression;
import dev.coppice.planner.expression.FunctionLibrary.Argument;
import dev.coppice.planner.expression.Literal;
import dev.coppice.planner.expression.Variable;
import dev.coppice.planner.function.ResolvedFunction;
import dev.coppice.storage.core.error.CoppiceException;
import dev.coppice.storage.core.error.ErrorCode;
import dev.coppice.storage.core.type.DataType;
import dev.coppice.storage.core.type.Values;
import dev.coppice.storage.core.vector.Batch;
import dev.coppice.storage.core.vector.Vector;
import dev.coppice.storage.core.vector.Vectors;
import java.math.BigDecimal;
import java.time.LocalDateTime;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.stream.IntStream;

/** Builds expressions as the binder would, and runs them. */
final class Sql {
  static final LocalDateTime NOW = LocalDateTime.of(2024, 2, 29, 13, 45, 10);
  static final ExpressionCompiler COMPILER =
      new ExpressionCompiler(new Bindings(List.of(new BigDecimal("2.50")), NOW));

  private Sql() {}

  /** An expression as it is, or a Java value as a literal. */
  static Expression of(Object value) {
    if (value instanceof Expression expression) {
      return expression;
    }
    return value instanceof Integer whole ? Literal.of(whole.longValue()) : Literal.of(value);
  }

  static Expression call(String function, Object... arguments) {
    List<Expression> operands = Arrays.stream(arguments).map(Sql::of).toList();
    List<Argument> described = operands.stream().map(Argument::of).toList();
    ResolvedFunction resolved = BuiltinFunctions.LIBRARY.functions().get(function);
    return new Call(resolved, operands, BuiltinFunctions.LIBRARY.resultType(resolved, described));
  }

  static Expression cast(Object value, DataType type) {
    return new Cast(of(value), type, null);
  }

  static Expression compare(Object left, Comparison.Operator operator, Object right) {
    return new Comparison(operator, of(left), of(right));
  }

  static String text(Expression constant) {
    Object value = COMPILER.constant(constant);
    return value == null ? null : Values.toText(value);
  }

  static String text(String function, Object... arguments) {
    return text(call(function, arguments));
  }

  static void assertFails(Runnable action, ErrorCode code, String... words) {
    assertThatThrownBy(action::run)
        .isInstanceOfSatisfying(
            CoppiceException.class,
            failure -> {
              assertThat(failure.code()).isEqualTo(code);
              Arrays.stream(words).forEach(word -> assertThat(failure.getMessage()).contains(word));
            });
  }

  static void assertFails(Expression constant, ErrorCode code, String... words) {
    assertFails(() -> text(constant), code, words);
  }

  static List<Object> values(Vector vector) {
    return IntStream.range(0, vector.size()).mapToObj(vector::get).toList();
  }

  /** One batch, built a column at a time. */
  static final class Input {
    private final List<Variable> variables = new ArrayList<>();
    private final List<Vector> columns = new ArrayList<>();

    Variable add(DataType declared, Vector column) {
      Variable variable = new Variable(variables.size(), "C" + variables.size(), declared);
      variables.add(variable);
      columns.add(column);
      return variable;
    }

    Variable add(DataType type, Object... values) {
      return add(type, Vectors.of(type, Arrays.asList(values)));
    }

    BatchLayout layout() {
      return new BatchLayout(variables, columns.stream().map(Vector::type).toList());
    }

    Batch batch() {
      return new Batch(columns, columns.get(0).size());
    }

    List<Object> evaluate(Expression expression) {
      Evaluator evaluator = COMPILER.compile(expression, layout());
      assertThat(evaluator.evaluate(batch().slice(0, 0)).size()).isZero();
      Vector result = evaluator.evaluate(batch());
      assertThat(result.type()).isEqualTo(evaluator.type());
      return values(result);
    }

    /** Checks a condition both as a value and as a filter. */
    void assertTruths(Expression condition, List<Boolean> expected) {
      assertThat(evaluate(condition)).as("%s", condition).isEqualTo(expected);
      Selector selector = COMPILER.selector(condition, layout());
      assertThat(selector.select(batch().slice(0, 0), new int[0])).isZero();
      int[] rows = new int[expected.size()];
      int count = selector.select(batch(), rows);
      assertThat(Arrays.copyOf(rows, count))
          .as("%s", condition)
          .containsExactly(
              IntStream.range(0, rows.length)
                  .filter(row -> Objects.equals(expected.get(row), true))
                  .toArray());
    }
  }
}
