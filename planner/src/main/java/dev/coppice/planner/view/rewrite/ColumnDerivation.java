package dev.coppice.planner.view.rewrite;

import static java.util.Objects.requireNonNull;

import dev.coppice.planner.expression.Call;
import dev.coppice.planner.expression.Case;
import dev.coppice.planner.expression.Cast;
import dev.coppice.planner.expression.Expression;
import dev.coppice.planner.expression.FunctionLibrary;
import dev.coppice.planner.expression.IsNull;
import dev.coppice.planner.expression.Literal;
import dev.coppice.planner.expression.Not;
import dev.coppice.planner.expression.Variable;
import dev.coppice.planner.function.StandardFunction;
import dev.coppice.planner.optimize.aggregate.PartialAggregate;
import dev.coppice.planner.plan.build.Expressions;
import dev.coppice.planner.view.definition.ColumnLabels;
import dev.coppice.planner.view.definition.PredicateImplication;
import dev.coppice.planner.view.definition.Rollup;
import dev.coppice.storage.core.type.DataType;
import dev.coppice.storage.core.type.TypeKind;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;

/** Computes what a query needs of a rollup's tables from the columns that the rollup stores. */
final class ColumnDerivation {
  private final PredicateImplication implication;
  private final FunctionLibrary functions;
  private final DateRollups dates;
  private final Map<Expression, Variable> keys = new LinkedHashMap<>();
  private final Map<PartialAggregate, Variable> measures = new HashMap<>();

  /** The columns are the keys and then the measures. */
  ColumnDerivation(Rollup rollup, List<Variable> columns, FunctionLibrary functions) {
    this.functions = functions;
    dates = new DateRollups(functions);
    implication = new PredicateImplication(rollup.block().conjuncts());
    Iterator<Variable> column = columns.iterator();
    rollup.keys().forEach(key -> keys.put(implication.canonical(key), column.next()));
    rollup.measures().forEach(measure -> measures.put(canonical(measure), column.next()));
  }

  /** The value that an expression has in all the rows of a stored group, if it has only one. */
  Optional<Expression> of(Expression expression) {
    if (!expression.contains(node -> node instanceof Variable column && Rollup.owns(column))) {
      return Optional.of(expression);
    }
    Expression canonical = implication.canonical(expression);
    Variable stored = keys.get(canonical);
    if (stored != null) {
      return Optional.of(stored);
    } else if (expression instanceof Variable column) {
      return implication.equalTo(column).stream()
          .map(implication::canonical)
          .flatMap(equal -> Stream.ofNullable(keys.get(equal)))
          .findFirst()
          .map(equal -> Expressions.as(equal, column.type()));
    }
    return fromOperands(expression)
        .or(
            () ->
                keys.entrySet().stream()
                    .flatMap(key -> dates.through(key.getKey(), key.getValue(), canonical).stream())
                    .findFirst());
  }

  private Optional<Expression> fromOperands(Expression expression) {
    List<Expression> operands = new ArrayList<>();
    for (Expression operand : expression.operands()) {
      Expression value = of(operand).orElse(null);
      // 0 and -0 are one group, but two texts.
      if (value == null
          || (operand.type().kind() == TypeKind.DOUBLE
              && !value.equals(operand)
              && (expression instanceof Call || expression instanceof Cast))) {
        return Optional.empty();
      }
      operands.add(value);
    }
    return Optional.of(expression.withOperands(operands));
  }

  /** The measure's result for the rows of one stored group. */
  Optional<Expression> of(PartialAggregate measure) {
    Variable stored = measures.get(canonical(measure));
    if (stored != null) {
      return Optional.of(stored);
    }
    return of(measure.argument())
        .flatMap(value -> ofRepeated(measure, value))
        .or(
            () ->
                measure.argument() instanceof Case choice
                    ? ofCase(measure, choice)
                    : Optional.empty())
        .or(() -> measure.isSum() ? ofSum(measure.argument()) : Optional.empty())
        .map(value -> Expressions.as(value, measure.type(functions)));
  }

  /** A sum passes through NVL with zero, and through the steps that neither round nor fail. */
  private Optional<Expression> ofSum(Expression term) {
    if (term instanceof Cast cast && holds(cast.type(), cast.operand().type())) {
      return sumOf(cast.operand());
    } else if (term instanceof Case choice) {
      return zeroForNull(choice)
          .flatMap(this::sumOf)
          .map(sum -> PartialAggregate.orElse(sum, zeroOf(sum.type())));
    } else if (term instanceof Call call && isExactProduct(call)) {
      Expression one = call.operands().get(0);
      Expression other = call.operands().get(1);
      return scaled(one, other, call).or(() -> scaled(other, one, call));
    }
    return Optional.empty();
  }

  private Optional<Expression> sumOf(Expression term) {
    return of(PartialAggregate.summing(term));
  }

  /** The text is a {@link StandardFunction#PARTIAL_SUM}. */
  private static Expression zeroOf(DataType sum) {
    return sum.isExactNumber() ? Expressions.as(Literal.of(0L), sum) : new Literal("", sum);
  }

  /** A factor that is the same in all the rows of a group, such as a rate from another table. */
  private Optional<Expression> scaled(Expression term, Expression factor, Call product) {
    DataType type = new PartialAggregate(StandardFunction.SUM, product).type(functions);
    return of(factor)
        .flatMap(
            value ->
                sumOf(term)
                    .map(sum -> new Call(StandardFunction.MULTIPLY, List.of(sum, value), type)));
  }

  private static boolean isExactProduct(Call call) {
    return call.function() == StandardFunction.MULTIPLY
        && call.operands().stream().allMatch(each -> each.type().isExactNumber())
        && call.type().isExactNumber()
        && call.type().scale()
            == call.operands().stream().mapToInt(each -> each.type().scale()).sum();
  }

  /** Whether the one type has every value of the other. */
  private static boolean holds(DataType wide, DataType narrow) {
    return wide.isExactNumber()
        && narrow.isExactNumber()
        && wide.scale() >= narrow.scale()
        && wide.precision() - wide.scale() >= narrow.precision() - narrow.scale();
  }

  /** The x of {@code NVL(x, 0)}. */
  private static Optional<Expression> zeroForNull(Case choice) {
    Case.When first = choice.branches().get(0);
    boolean isZero =
        choice.otherwise() instanceof Literal literal
            && literal.value() instanceof Number number
            && number.doubleValue() == 0;
    return isZero
            && choice.branches().size() == 1
            && first.condition().equals(Not.isNull(first.result()))
            && (first.result().type().equals(choice.type())
                || holds(choice.type(), first.result().type()))
        ? Optional.of(first.result())
        : Optional.empty();
  }

  private Optional<Expression> ofRepeated(PartialAggregate measure, Expression value) {
    Variable rows = requireNonNull(measures.get(PartialAggregate.ROWS));
    if (measure.isCount()) {
      return Optional.of(Case.of(new IsNull(value), Literal.bigint(0), rows, DataType.BIGINT));
    } else if (PartialAggregate.isIdempotent(measure.function())) {
      return Optional.of(value);
    }
    DataType sum = measure.type(functions);
    return measure.isExactSum() && value.type().isExactNumber()
        ? Optional.of(
            new Call(StandardFunction.MULTIPLY, List.of(Expressions.as(value, sum), rows), sum))
        : Optional.empty();
  }

  /** The rows of a group all take one branch of {@code CASE WHEN month = 1 THEN amount END}. */
  private Optional<Expression> ofCase(PartialAggregate measure, Case choice) {
    List<Expression> operands = new ArrayList<>(choice.operands());
    DataType type = measure.type(functions);
    for (int at = 0; at < operands.size(); at++) {
      Expression operand = operands.get(at);
      boolean isResult = at % 2 == 1 || at == operands.size() - 1;
      Optional<Expression> value =
          isResult ? ofBranch(measure, operand, choice.type(), type) : of(operand);
      if (value.isEmpty()) {
        return value;
      }
      operands.set(at, value.get());
    }
    return Optional.of(
        new Case(choice.branches(), choice.otherwise(), type).withOperands(operands));
  }

  private Optional<Expression> ofBranch(
      PartialAggregate measure, Expression result, DataType widened, DataType type) {
    boolean counts = measure.isCount();
    if (result instanceof Literal literal && literal.value() == null) {
      return Optional.of(new Literal(counts ? 0L : null, type));
    } else if (result instanceof Literal literal
        && measure.isExactSum()
        && Objects.equals(literal.value(), 0L)) {
      return Optional.of(Expressions.as(literal, type));
    }
    boolean widensExactly =
        result.type().equals(widened)
            || (result.type().isExactNumber()
                && widened.isExactNumber()
                && result.type().scale() <= widened.scale());
    return counts || widensExactly
        ? of(measure.over(result)).map(value -> Expressions.as(value, type))
        : Optional.empty();
  }

  /** The first column in an expression that keeps it from being computed. */
  String lacking(Expression expression) {
    return expression.variables().stream()
        .filter(column -> of(column).isEmpty())
        .findFirst()
        .map(Variable::name)
        .orElseGet(() -> ColumnLabels.of(expression));
  }

  private PartialAggregate canonical(PartialAggregate measure) {
    return measure.over(implication.canonical(measure.argument()));
  }
}
