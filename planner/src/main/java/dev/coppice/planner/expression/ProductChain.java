package dev.coppice.planner.expression;

import static dev.coppice.planner.list.ShortLists.allMatch;
import static dev.coppice.planner.list.ShortLists.noneMatch;
import static java.util.Objects.requireNonNull;

import dev.coppice.planner.function.ResolvedFunction;
import dev.coppice.planner.function.StandardFunction;
import dev.coppice.storage.core.type.DataType;
import dev.coppice.storage.core.type.TypeKind;
import dev.coppice.storage.core.type.Values;
import java.util.ArrayList;
import java.util.List;

/**
 * A run of {@code *} and {@code /} as one call, which rounds only at its end: {@code 1 / 3 * 3} is
 * 1. Being one node, it cannot be folded or shared in part, which would round again.
 *
 * <p>The call's first operand is a text with an operator for each factor: {@code *}, {@code /}, or
 * {@code :} for the divisor of a divisor, which multiplies and yet must not be zero.
 */
public final class ProductChain {
  private static final long NANOS_PER_MICRO = 1000;

  private final StringBuilder operators = new StringBuilder();
  private final List<Expression> factors = new ArrayList<>();

  private ProductChain() {}

  /** The call as a chain, if it multiplies or divides something that has been rounded. */
  public static Call of(Call call) {
    if (!isStep(call) || noneMatch(call.operands(), ProductChain::rounds)) {
      return call;
    }
    ProductChain chain = new ProductChain();
    chain.add('*', call.operands().get(0));
    chain.add(symbolOf(call.function()), call.operands().get(1));
    if (call.type().isExactNumber()) {
      chain.factors.add(0, Literal.of(chain.operators.toString()));
      return new Call(StandardFunction.PRODUCT_CHAIN, List.copyOf(chain.factors), call.type());
    }
    return chain.operators.indexOf(":") < 0 ? chain.inDoubles() : call;
  }

  /** Days as the quotient of their time and a day's, unless they are no whole nanoseconds. */
  public static Expression floatingDays(Expression days) {
    Call time =
        of(new Call(StandardFunction.MULTIPLY, List.of(days, Literal.of(1L)), DataType.DAYS));
    Expression exact = new Call(StandardFunction.PRODUCT_CHAIN, time.operands(), DataType.NUMBER);
    return Case.of(Comparison.equal(time, days), exact, days, DataType.NUMBER);
  }

  /**
   * A quotient, a long product, or another call that makes a NUMBER of other types, as AVG does.
   */
  public static boolean roundsAtFixedPlaces(Call call) {
    TypeKind kind = call.type().kind();
    return kind != TypeKind.DAYS
        && (rounds(call)
            || (kind == TypeKind.NUMBER
                && noneMatch(call.operands(), each -> each.type().dropsZeros())));
  }

  private static boolean isQuotient(Expression value) {
    return value instanceof Call call
        && call.type().isExactNumber()
        && ((isStep(call) && call.function() == StandardFunction.DIVIDE)
            || call.function() == StandardFunction.PRODUCT_CHAIN);
  }

  /** The same as single steps, to be shown. */
  public static Expression inSteps(Call chain) {
    String operators = operatorsOf(chain);
    Expression steps = chain.operands().get(1);
    for (int at = 1; at < operators.length(); at++) {
      ResolvedFunction operator =
          operators.charAt(at) == '/' ? StandardFunction.DIVIDE : StandardFunction.MULTIPLY;
      steps = new Call(operator, List.of(steps, chain.operands().get(at + 1)), chain.type());
    }
    return steps;
  }

  private static String operatorsOf(Call chain) {
    return (String) requireNonNull(((Literal) chain.operands().get(0)).value());
  }

  private static char symbolOf(ResolvedFunction operator) {
    return operator.sqlName().charAt(0);
  }

  private static boolean isStep(Call call) {
    return (call.function() == StandardFunction.MULTIPLY
            || call.function() == StandardFunction.DIVIDE)
        && allMatch(call.operands(), each -> each.type().isNumber());
  }

  public static boolean isNegation(Call call) {
    return call.function() == StandardFunction.MINUS && call.operands().size() == 1;
  }

  /** Whether it is a quotient, a product with too many places, or a number of days. */
  public static boolean rounds(Expression value) {
    if (value.type().kind() == TypeKind.DAYS || isQuotient(value)) {
      return true;
    }
    if (!(value instanceof Call call) || !call.type().isDecimal()) {
      return false;
    }
    return isNegation(call)
        ? rounds(call.operands().get(0))
        : isStep(call)
            && !call.type().isFloating()
            && call.type().scale()
                < call.operands().stream().mapToInt(each -> each.type().scale()).sum();
  }

  private void add(char operator, Expression value) {
    if (!rounds(value)) {
      append(operator, value);
    } else if (value.type().kind() == TypeKind.DAYS) {
      addDays(operator, value);
    } else {
      Call call = (Call) value;
      List<Expression> operands = call.operands();
      if (isNegation(call)) {
        add(operator, operands.get(0));
        append('*', Literal.of(-1L));
      } else if (isStep(call)) {
        add(operator, operands.get(0));
        add(within(operator, symbolOf(call.function())), operands.get(1));
      } else {
        String inner = operatorsOf(call);
        for (int at = 0; at < inner.length(); at++) {
          append(within(operator, inner.charAt(at)), operands.get(at + 1));
        }
      }
    }
  }

  /** Days with 16 places are far finer than nanoseconds, so the time in them is not lost. */
  private void addDays(char operator, Expression days) {
    Literal perDay = Literal.of(Values.MICROS_PER_DAY);
    if (days instanceof Call call
        && call.function() == StandardFunction.MINUS
        && call.operands().get(0).type().isDatetime()) {
      List<Expression> span =
          List.of(Literal.of("MICROSECOND"), call.operands().get(1), call.operands().get(0));
      append(operator, new Call(StandardFunction.TIMESTAMPDIFF, span, DataType.BIGINT));
    } else {
      perDay = Literal.of(Values.MICROS_PER_DAY * NANOS_PER_MICRO);
      append(
          operator,
          new Call(StandardFunction.MULTIPLY, List.of(days, perDay), DataType.widestDecimal(0)));
    }
    append(within(operator, '/'), perDay);
  }

  private static char within(char outer, char inner) {
    if (inner == '*' || outer == '*') {
      return inner == '*' ? outer : inner;
    }
    return (outer == '/') == (inner == '/') ? ':' : '/';
  }

  private void append(char operator, Expression factor) {
    operators.append(operator);
    factors.add(factor);
  }

  /** Divides last, so that whole results come out whole. */
  private Call inDoubles() {
    Expression result = new Cast(factors.get(0), DataType.DOUBLE, null);
    for (ResolvedFunction operator : List.of(StandardFunction.MULTIPLY, StandardFunction.DIVIDE)) {
      for (int at = 1; at < factors.size(); at++) {
        if (operators.charAt(at) == symbolOf(operator)) {
          result = new Call(operator, List.of(result, factors.get(at)), DataType.DOUBLE);
        }
      }
    }
    return (Call) result;
  }
}
