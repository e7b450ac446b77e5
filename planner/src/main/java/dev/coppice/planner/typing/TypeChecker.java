package dev.coppice.planner.typing;

import static dev.coppice.planner.list.ShortLists.allMatch;
import static dev.coppice.planner.list.ShortLists.anyMatch;
import static dev.coppice.planner.list.ShortLists.filterList;
import static dev.coppice.planner.list.ShortLists.mapList;
import static dev.coppice.planner.list.ShortLists.noneMatch;

import dev.coppice.planner.expression.Call;
import dev.coppice.planner.expression.Cast;
import dev.coppice.planner.expression.Comparison;
import dev.coppice.planner.expression.Expression;
import dev.coppice.planner.expression.FunctionLibrary;
import dev.coppice.planner.expression.Let;
import dev.coppice.planner.expression.Literal;
import dev.coppice.planner.expression.Parameter;
import dev.coppice.planner.expression.ProductChain;
import dev.coppice.planner.expression.Variable;
import dev.coppice.planner.function.FunctionTrait;
import dev.coppice.planner.function.ResolvedFunction;
import dev.coppice.planner.function.StandardFunction;
import dev.coppice.storage.catalog.table.Column;
import dev.coppice.storage.core.error.CoppiceException;
import dev.coppice.storage.core.error.ErrorCode;
import dev.coppice.storage.core.type.DataType;
import dev.coppice.storage.core.type.TypeKind;
import dev.coppice.storage.core.type.Values;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** The type rules, for one statement. Nothing is narrowed, except where the statement says so. */
public final class TypeChecker {
  /** Holds every BIGINT and as many places as are left, for text that is bound to a number. */
  private static final int PLACES_OF_BOUND_TEXT = 18;

  private static final List<DataType> GUESSES =
      List.of(DataType.TEXT, DataType.NUMBER, DataType.BIGINT, DataType.DATE);

  private static final DataType CHAR = DataType.character(0);

  /** Operands, and the common type that holds them all. */
  public record Unified(List<Expression> operands, DataType type) {}

  private final FunctionLibrary library;
  private final Parameters parameters;

  public TypeChecker(FunctionLibrary library, Parameters parameters) {
    this.library = library;
    this.parameters = parameters;
  }

  public FunctionLibrary library() {
    return library;
  }

  public Parameters parameters() {
    return parameters;
  }

  public Comparison compare(Comparison.Operator operator, Expression left, Expression right) {
    List<Expression> unified = comparable(List.of(left, right));
    return new Comparison(operator, unified.get(0), unified.get(1));
  }

  /** Operands to be compared. */
  List<Expression> comparable(List<Expression> operands) {
    List<Expression> unified = unify(operands).operands();
    return anyMatch(unified, each -> each.type().kind() == TypeKind.CHAR)
        ? mapList(unified, each -> coerce(CHAR, each))
        : unified;
  }

  /** A value, adjusted for use beside others with which it has this common type. */
  public Expression coerce(DataType type, Expression value) {
    if (type.kind() != TypeKind.CHAR) {
      return NumberDigits.withPrecisionOf(type, value);
    } else if (value instanceof Literal literal && literal.value() instanceof String text) {
      return new Literal(Values.withoutPadding(text), value.type());
    }
    return value.type().kind() == TypeKind.VARCHAR
        ? call(StandardFunction.RTRIM, List.of(value))
        : value;
  }

  /**
   * Finds the common type of operands. Text literals and binds are read as the type beside them.
   */
  public Unified unify(List<Expression> given) {
    List<Expression> operands = withIntervals(withDates(given));
    DataType common = DataType.NULL;
    for (Expression operand : operands) {
      if (!isTextConstant(operand)) {
        common = commonType(common, operand.type());
      }
    }
    List<Expression> converted = new ArrayList<>();
    DataType anchor = common;
    for (Expression operand : operands) {
      Expression read = isTextConstant(operand) ? readAs(operand, anchor) : operand;
      common = commonType(common, read.type());
      converted.add(read);
    }
    DataType type = common;
    converted.replaceAll(operand -> coerce(type, parameters.suggest(operand, type)));
    return new Unified(List.copyOf(converted), type);
  }

  /** Beside a date, the unbound parameter in {@code ? + 1} is a date, though it looked a number. */
  private List<Expression> withDates(List<Expression> operands) {
    for (Expression operand : operands) {
      DataType type = operand.type();
      if (type.isDatetime()) {
        return mapList(operands, each -> each.type().isNumber() ? asDate(each, type) : each);
      }
    }
    return operands;
  }

  /** Beside an interval, a difference of timestamps is one. */
  private static List<Expression> withIntervals(List<Expression> operands) {
    return noneMatch(operands, each -> each.type().isInterval())
        ? operands
        : mapList(
            operands,
            each ->
                each.type().kind() == TypeKind.DAYS
                    ? new Cast(each, DataType.TIME_INTERVAL, null)
                    : each);
  }

  private Expression asDate(Expression value, DataType type) {
    if (!(value instanceof Call call)
        || call.operands().size() != 2
        || !addsOrSubtracts(call.function())) {
      return parameters.reconsider(value, type);
    }
    Expression day = asDate(call.operands().get(0), type);
    return day.type().isDatetime()
        ? call(call.function(), List.of(day, call.operands().get(1)))
        : value;
  }

  private static boolean isTextConstant(Expression operand) {
    return operand.type().isText() && (operand instanceof Literal || operand instanceof Parameter);
  }

  private static DataType commonType(DataType one, DataType other) {
    return one.commonWith(other)
        .orElseThrow(
            () -> mismatch("%s and %s do not mix; CAST one to the other".formatted(one, other)));
  }

  private Expression readAs(Expression text, DataType other) {
    String spelling = text instanceof Literal literal ? (String) literal.value() : null;
    if (other.isDatetime()) {
      return spelling == null
          ? new Cast(text, DataType.TIMESTAMP, null)
          : Literals.datetime(spelling, other, library);
    } else if (other.isExactNumber()) {
      int places = Math.max(other.scale(), PLACES_OF_BOUND_TEXT);
      return spelling == null
          ? new Cast(text, DataType.widestDecimal(places), null)
          : Literals.exactNumber(spelling);
    } else if (other.kind() == TypeKind.CHAR && spelling != null) {
      return new Literal(Values.withoutPadding(spelling), CHAR);
    }
    return other.isText() || !library.canCast(text.type(), other)
        ? text
        : new Cast(text, other, null);
  }

  Expression condition(Expression operand) {
    Expression typed = parameters.suggest(operand, DataType.BOOLEAN);
    return switch (typed.type().kind()) {
      case BOOLEAN -> typed;
      case NULL -> new Cast(typed, DataType.BOOLEAN, null);
      default -> throw mismatch("a condition must be BOOLEAN, not " + typed.type());
    };
  }

  Call call(ResolvedFunction function, List<Expression> operands) {
    List<Expression> typed =
        function.is(FunctionTrait.RETURNS_ARGUMENT)
                && !function.is(FunctionTrait.AGGREGATE)
                && anyMatch(operands, each -> each.type().kind() == TypeKind.CHAR)
            ? unify(operands).operands()
            : operands;
    if (anyMatch(typed, parameters::lacksType)) {
      DataType guess =
          GUESSES.stream()
              .filter(type -> accepts(function, operands, type))
              .findFirst()
              .orElse(DataType.NULL);
      typed = mapList(operands, operand -> parameters.suggest(operand, guess));
    }
    List<FunctionLibrary.Argument> arguments = mapList(typed, FunctionLibrary.Argument::of);
    DataType type = library.resultType(function, arguments);
    if (addsOrSubtracts(function)) {
      typed = mapList(typed, operand -> NumberDigits.withPrecisionOf(type, operand));
    }
    return ProductChain.of(new Call(function, typed, type));
  }

  private boolean accepts(ResolvedFunction function, List<Expression> operands, DataType guess) {
    FunctionLibrary.Argument guessed = new FunctionLibrary.Argument(guess, null);
    try {
      library.resultType(
          function,
          mapList(
              operands,
              each -> parameters.lacksType(each) ? guessed : FunctionLibrary.Argument.of(each)));
      return true;
    } catch (CoppiceException refused) {
      return false;
    }
  }

  private static boolean addsOrSubtracts(ResolvedFunction function) {
    return function == StandardFunction.PLUS || function == StandardFunction.MINUS;
  }

  public Cast cast(Expression operand, DataType type) {
    Expression typed = parameters.suggest(operand, type);
    if (!library.canCast(typed.type(), type)) {
      throw mismatch("%s cannot be cast to %s".formatted(typed.type(), type));
    }
    return new Cast(NumberDigits.withPrecisionOf(type, typed), type, null);
  }

  /**
   * Casts a value to be stored in a column. A DATE column takes the clock without its time of day.
   *
   * @param origins what the value's variables are computed from, as far as that is known
   */
  public Cast assign(
      Expression value, String table, Column column, Map<Variable, List<Expression>> origins) {
    String target = table + "." + column.name();
    Expression typed =
        parameters.suggest(
            NumberDigits.withPrecisionOf(
                column.type(),
                column.type().isFloating()
                    ? new NumberDigits(this).withAllDigits(value, Map.of())
                    : value),
            column.type());
    if (!library.canCast(typed.type(), column.type())) {
      throw mismatch(
          "column %s is %s, and cannot take a value of type %s"
              .formatted(target, column.type(), typed.type()));
    }
    boolean takesTheDay = column.type().kind() == TypeKind.DATE && isClock(typed, origins);
    return new Cast(takesTheDay ? cast(typed, DataType.DATE) : typed, column.type(), target);
  }

  /** Whether this is a timestamp whose time of day comes from the clock and from nowhere else. */
  private boolean isClock(Expression value, Map<Variable, List<Expression>> origins) {
    if (value.type().kind() != TypeKind.TIMESTAMP) {
      return false;
    } else if (isStableCall(value)) {
      return true;
    }
    List<Expression> sources =
        value instanceof Variable ? origins.getOrDefault(value, List.of()) : value.operands();
    List<Expression> times =
        filterList(
            sources,
            each -> each.type().kind() == TypeKind.TIMESTAMP && !(each instanceof Let.Value));
    return !times.isEmpty() && allMatch(times, each -> isClock(each, origins));
  }

  /** Whether this very node reads the clock or the session. */
  public static boolean isStableCall(Expression node) {
    return node instanceof Call call && call.function().is(FunctionTrait.STABLE);
  }

  /** A number of rows, as a BIGINT, without its fraction. */
  public Expression count(Expression operand, String role) {
    DataType type = operand.type();
    return wholeNumber(
        type.isNumber() && !type.isInteger()
            ? new Cast(call(StandardFunction.TRUNC, List.of(operand)), DataType.BIGINT, null)
            : operand,
        role);
  }

  /** A bound of a series, as a BIGINT. A fraction is refused rather than rounded. */
  public Expression wholeNumber(Expression operand, String role) {
    Expression typed = parameters.suggest(operand, DataType.BIGINT);
    if (typed instanceof Literal literal && literal.value() instanceof Long) {
      return new Literal(literal.value(), DataType.BIGINT);
    }
    DataType type = typed.type();
    if (type.isFloating()) {
      // Only its value can tell, when the plan runs.
      return typed;
    } else if (!(type.isExactNumber() && type.scale() == 0) && type.kind() != TypeKind.NULL) {
      throw mismatch("%s must be a whole number, not %s; CAST it to BIGINT".formatted(role, type));
    }
    return type.equals(DataType.BIGINT) ? typed : new Cast(typed, DataType.BIGINT, null);
  }

  private static CoppiceException mismatch(String message) {
    return new CoppiceException(ErrorCode.TYPE_MISMATCH, message);
  }
}
