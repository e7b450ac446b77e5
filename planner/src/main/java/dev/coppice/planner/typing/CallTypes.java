package dev.coppice.planner.typing;

import static dev.coppice.planner.list.ShortLists.mapList;

import com.google.common.collect.Iterables;
import com.google.common.collect.Maps;
import dev.coppice.planner.expression.Expression;
import dev.coppice.planner.expression.FunctionDescription;
import dev.coppice.planner.expression.FunctionLibrary;
import dev.coppice.planner.function.AnalyticFunction;
import dev.coppice.planner.function.FunctionTrait;
import dev.coppice.planner.function.ResolvedFunction;
import dev.coppice.planner.function.StandardFunction;
import dev.coppice.storage.core.error.CoppiceException;
import dev.coppice.storage.core.error.ErrorCode;
import dev.coppice.storage.core.type.DataType;
import dev.coppice.storage.core.type.TypeKind;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The types of aggregates and of window functions. */
public final class CallTypes {
  private static final List<ResolvedFunction> GROUPINGS =
      List.of(StandardFunction.GROUPING, StandardFunction.GROUPING_ID);

  private static final Map<String, ResolvedFunction> BY_NAME =
      Maps.uniqueIndex(
          Iterables.concat(List.of(AnalyticFunction.values()), GROUPINGS),
          ResolvedFunction::sqlName);

  private CallTypes() {}

  /** The functions that are typed here, and not by the library. */
  public static List<FunctionDescription> descriptions() {
    return mapList(BY_NAME.values(), CallTypes::describe);
  }

  private static FunctionDescription describe(ResolvedFunction function) {
    String name = function.sqlName();
    return function instanceof AnalyticFunction analytic
        ? FunctionDescription.ofAny(
            name,
            FunctionDescription.Use.WINDOW,
            analytic.fewestArguments,
            analytic.mostArguments,
            analytic.resultType())
        : FunctionDescription.ofAny(
            name, FunctionDescription.Use.AGGREGATE, 1, Integer.MAX_VALUE, DataType.BIGINT);
  }

  /** The aggregate, window or grouping function of this name, if there is one. */
  public static @Nullable ResolvedFunction named(String name, FunctionLibrary library) {
    ResolvedFunction function = library.functions().get(name);
    return function != null && function.is(FunctionTrait.AGGREGATE) ? function : BY_NAME.get(name);
  }

  /** Whether it is a window function that returns its argument as it is in another row. */
  public static boolean readsOtherRow(ResolvedFunction function) {
    return function instanceof AnalyticFunction && function.is(FunctionTrait.RETURNS_ARGUMENT);
  }

  public static boolean isGrouping(ResolvedFunction function) {
    return GROUPINGS.contains(function);
  }

  /** Whether the third of these arguments is a default, as in LAG and LEAD. */
  public static boolean hasDefault(
      ResolvedFunction function, List<? extends Expression> arguments) {
    return readsOtherRow(function) && arguments.size() > 2;
  }

  public static DataType of(
      ResolvedFunction function,
      List<Expression> arguments,
      List<Expression> orderKeys,
      TypeChecker typing) {
    if (function instanceof AnalyticFunction analytic) {
      checkArity(function, analytic.fewestArguments, analytic.mostArguments, arguments.size());
      return ofWindowFunction(analytic, arguments, typing);
    } else if (isGrouping(function)) {
      checkArity(function, 1, Long.SIZE - 1, arguments.size());
      return DataType.BIGINT;
    }
    List<Expression> all = new ArrayList<>(arguments);
    if (function.is(FunctionTrait.SORTS_ARGUMENT)) {
      all.addAll(orderKeys);
    }
    return typing.call(function, all).type();
  }

  /** The value and the default of LAG or LEAD, in types that mix. */
  public static List<Expression> unified(
      ResolvedFunction function, List<Expression> arguments, TypeChecker typing) {
    if (!hasDefault(function, arguments)) {
      return arguments;
    }
    List<Expression> both = typing.unify(List.of(arguments.get(0), arguments.get(2))).operands();
    return List.of(both.get(0), arguments.get(1), both.get(1));
  }

  private static DataType ofWindowFunction(
      AnalyticFunction function, List<Expression> arguments, TypeChecker typing) {
    if (readsOtherRow(function)) {
      if (arguments.size() > 1) {
        checkCount(arguments.get(1), "the offset of " + function);
      }
      return hasDefault(function, arguments)
          ? typing.unify(List.of(arguments.get(0), arguments.get(2))).type()
          : arguments.get(0).type();
    }
    arguments.forEach(buckets -> checkCount(buckets, "the argument of " + function));
    return function.resultType();
  }

  public static void checkCount(Expression count, String role) {
    DataType type = count.type();
    if (!type.isNumber() && type.kind() != TypeKind.NULL) {
      throw new CoppiceException(
          ErrorCode.TYPE_MISMATCH, "%s must be a number, not %s".formatted(role, type));
    }
  }

  private static void checkArity(ResolvedFunction function, int fewest, int most, int count) {
    if (count < fewest || count > most) {
      String wanted = fewest == most ? Integer.toString(most) : fewest + " to " + most;
      throw new CoppiceException(
          ErrorCode.TYPE_MISMATCH,
          "%s takes %s argument%s, not %s"
              .formatted(function, wanted, most == 1 ? "" : "s", count));
    }
  }
}
