package dev.coppice.planner.typing;

import dev.coppice.planner.expression.Expression;
import dev.coppice.planner.expression.FunctionDescription;
import dev.coppice.storage.core.error.CoppiceException;
import dev.coppice.storage.core.error.ErrorCode;
import dev.coppice.storage.core.type.DataType;
import dev.coppice.storage.core.type.TypeKind;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/** The types of aggregates and of window functions. */
public final class CallTypes {
  /** The fewest and the most arguments of a function. */
  private record Arity(int fewest, int most) {}

  private static final Map<String, Arity> WINDOW_FUNCTIONS =
      Map.ofEntries(
          Map.entry("ROW_NUMBER", new Arity(0, 0)),
          Map.entry("RANK", new Arity(0, 0)),
          Map.entry("DENSE_RANK", new Arity(0, 0)),
          Map.entry("PERCENT_RANK", new Arity(0, 0)),
          Map.entry("CUME_DIST", new Arity(0, 0)),
          Map.entry("NTILE", new Arity(1, 1)),
          Map.entry("LAG", new Arity(1, 3)),
          Map.entry("LEAD", new Arity(1, 3)),
          Map.entry("FIRST_VALUE", new Arity(1, 1)),
          Map.entry("LAST_VALUE", new Arity(1, 1)),
          Map.entry("NTH_VALUE", new Arity(2, 2)));
  private static final Set<String> TYPED_BY_ORDER =
      Set.of("PERCENTILE_CONT", "PERCENTILE_DISC", "MODE");

  private CallTypes() {}

  /** The functions that are typed here, and not by the library. */
  public static List<FunctionDescription> forms() {
    return Stream.concat(
            WINDOW_FUNCTIONS.entrySet().stream()
                .map(
                    each ->
                        FunctionDescription.ofAny(
                            each.getKey(),
                            FunctionDescription.Use.WINDOW,
                            each.getValue().fewest(),
                            each.getValue().most(),
                            windowType(each.getKey()))),
            Stream.of("GROUPING", "GROUPING_ID")
                .map(
                    name ->
                        FunctionDescription.ofAny(
                            name,
                            FunctionDescription.Use.AGGREGATE,
                            1,
                            Integer.MAX_VALUE,
                            DataType.BIGINT)))
        .toList();
  }

  /** NULL for those that have the type of their argument. */
  private static DataType windowType(String function) {
    if (readsOtherRow(function)) {
      return DataType.NULL;
    }
    return function.equals("PERCENT_RANK") || function.equals("CUME_DIST")
        ? DataType.DOUBLE
        : DataType.BIGINT;
  }

  /** Whether the function has a meaning only over a window. */
  public static boolean needsWindow(String function) {
    return WINDOW_FUNCTIONS.containsKey(function);
  }

  /** Whether the function returns its argument as it is in another row. */
  public static boolean readsOtherRow(String function) {
    return needsWindow(function) && (function.endsWith("_VALUE") || isNeighbour(function));
  }

  public static boolean isGrouping(String function) {
    return function.equals("GROUPING") || function.equals("GROUPING_ID");
  }

  private static boolean isNeighbour(String function) {
    return function.equals("LAG") || function.equals("LEAD");
  }

  public static DataType of(
      String function, List<Expression> arguments, List<Expression> orderKeys, TypeChecker typing) {
    Arity arity = WINDOW_FUNCTIONS.get(function);
    if (arity != null) {
      checkArity(function, arity, arguments.size());
      return ofWindowFunction(function, arguments, typing);
    } else if (isGrouping(function)) {
      checkArity(function, new Arity(1, Long.SIZE - 1), arguments.size());
      return DataType.BIGINT;
    }
    List<Expression> all = new ArrayList<>(arguments);
    if (TYPED_BY_ORDER.contains(function)) {
      all.addAll(orderKeys);
    }
    return typing.call(function, all).type();
  }

  /** The value and the default of LAG or LEAD, in types that mix. */
  public static List<Expression> mixed(
      String function, List<Expression> arguments, TypeChecker typing) {
    if (!isNeighbour(function) || arguments.size() < 3) {
      return arguments;
    }
    List<Expression> both = typing.mix(List.of(arguments.get(0), arguments.get(2))).operands();
    return List.of(both.get(0), arguments.get(1), both.get(1));
  }

  private static DataType ofWindowFunction(
      String function, List<Expression> arguments, TypeChecker typing) {
    if (readsOtherRow(function)) {
      if (arguments.size() > 1) {
        checkCount(arguments.get(1), "the offset of " + function);
      }
      return arguments.size() < 3
          ? arguments.get(0).type()
          : typing.mix(List.of(arguments.get(0), arguments.get(2))).type();
    }
    arguments.forEach(buckets -> checkCount(buckets, "the argument of " + function));
    return windowType(function);
  }

  public static void checkCount(Expression count, String role) {
    DataType type = count.type();
    if (!type.isNumber() && type.kind() != TypeKind.NULL) {
      throw new CoppiceException(
          ErrorCode.TYPE_MISMATCH, "%s must be a number, not %s".formatted(role, type));
    }
  }

  private static void checkArity(String function, Arity arity, int count) {
    if (count < arity.fewest() || count > arity.most()) {
      String wanted =
          arity.fewest() == arity.most()
              ? Integer.toString(arity.most())
              : arity.fewest() + " to " + arity.most();
      throw new CoppiceException(
          ErrorCode.TYPE_MISMATCH,
          "%s takes %s argument%s, not %s"
              .formatted(function, wanted, arity.most() == 1 ? "" : "s", count));
    }
  }
}
