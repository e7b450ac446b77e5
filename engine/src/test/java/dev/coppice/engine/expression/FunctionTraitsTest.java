package dev.coppice.engine.expression;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.base.Splitter;
import com.google.common.collect.Lists;
import dev.coppice.engine.accumulator.Accumulator;
import dev.coppice.engine.accumulator.GroupIds;
import dev.coppice.engine.function.AggregateOverload;
import dev.coppice.engine.function.Functions;
import dev.coppice.engine.kernel.Conversion;
import dev.coppice.engine.runtime.memory.MemoryAccount;
import dev.coppice.engine.runtime.memory.MemoryBudget;
import dev.coppice.engine.runtime.memory.StatementMemory;
import dev.coppice.planner.expression.Call;
import dev.coppice.planner.expression.Expression;
import dev.coppice.planner.expression.FunctionLibrary;
import dev.coppice.planner.expression.FunctionLibrary.Argument;
import dev.coppice.planner.expression.FunctionLibrary.Granularity;
import dev.coppice.planner.expression.Variable;
import dev.coppice.planner.function.FunctionTrait;
import dev.coppice.planner.function.ResolvedFunction;
import dev.coppice.planner.function.StandardFunction;
import dev.coppice.planner.optimize.aggregate.PartialAggregate;
import dev.coppice.planner.plan.AggregateCall;
import dev.coppice.planner.plan.analysis.FailureAnalysis;
import dev.coppice.storage.core.error.CoppiceException;
import dev.coppice.storage.core.type.DataType;
import dev.coppice.storage.core.type.TypeKind;
import dev.coppice.storage.core.type.Values;
import dev.coppice.storage.core.vector.Batch;
import dev.coppice.storage.core.vector.Vector;
import dev.coppice.storage.core.vector.Vectors;
import dev.coppice.storage.file.ScratchFile;
import java.math.BigDecimal;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.temporal.IsoFields;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Random;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** Runs the kernels and accumulators, and checks what their functions promise the planner. */
class FunctionTraitsTest {
  private static final FunctionLibrary LIBRARY = BuiltinFunctions.LIBRARY;
  private static final int ROWS = 40;
  private static final LocalDate FIRST_DAY = LocalDate.of(2023, 11, 20);
  private static final Map<DataType, List<Object>> EXTREMES =
      Map.of(
          DataType.INTEGER, List.of(0L, -1L, (long) Integer.MIN_VALUE, (long) Integer.MAX_VALUE),
          DataType.BIGINT, List.of(0L, -1L, Long.MIN_VALUE, Long.MAX_VALUE),
          DataType.DOUBLE, List.of(0.0, Double.NaN, Double.MAX_VALUE, Double.NEGATIVE_INFINITY),
          DataType.DATE, List.of(LocalDate.of(1, 1, 1), LocalDate.of(9999, 12, 31)),
          DataType.TEXT, List.of("", "!", "%_", "😀"));

  private final Random random = new Random(15);
  private final Map<DataType, Supplier<Object>> generators = new LinkedHashMap<>();

  FunctionTraitsTest() {
    generators.put(DataType.INTEGER, () -> random.nextLong(1, 9));
    generators.put(DataType.BIGINT, () -> random.nextLong(1, 9));
    generators.put(DataType.decimal(9, 2), () -> BigDecimal.valueOf(random.nextInt(1, 900), 2));
    generators.put(DataType.DOUBLE, () -> random.nextGaussian() * 1e6);
    generators.put(DataType.DATE, () -> FIRST_DAY.plusDays(random.nextInt(400)));
    generators.put(DataType.TEXT, () -> "ab" + random.nextInt(30));
    generators.put(DataType.BOOLEAN, () -> random.nextInt(4) > 0);
  }

  @Test
  void scalarFunctionsKeepTheirPromises() {
    Sql.Input ordinary = new Sql.Input();
    Sql.Input extreme = new Sql.Input();
    List<Expression> operands = new ArrayList<>(List.of(Sql.of(2), Sql.of("YEAR"), Sql.of("!")));
    generators.forEach(
        (type, values) -> {
          operands.add(
              ordinary.add(type, column(() -> random.nextInt(5) == 0 ? null : values.get())));
          List<Object> odd = EXTREMES.get(type);
          extreme.add(
              type, column(() -> odd == null ? values.get() : odd.get(random.nextInt(odd.size()))));
        });
    for (ResolvedFunction function : LIBRARY.functions().values()) {
      // The chain's first operand is the planner's own.
      if (function.traits().isEmpty()
          || function.is(FunctionTrait.AGGREGATE)
          || function == StandardFunction.PRODUCT_CHAIN) {
        continue;
      }
      int ran = 0;
      for (int arity = 0; arity <= 3; arity++) {
        for (List<Expression> given :
            Lists.cartesianProduct(Collections.nCopies(arity, operands))) {
          Call call = callOrNull(function, given);
          if (call != null && !function.is(FunctionTrait.STABLE)) {
            ran += check(call, ordinary) ? 1 : 0;
            check(call, extreme);
          } else if (call != null) {
            ran++;
            checkClock(call);
          }
        }
      }
      assertThat(ran).as("calls of %s", function).isPositive();
    }
  }

  /** Returns false if the call failed. */
  private static boolean check(Call call, Sql.Input input) {
    List<Object> results;
    try {
      results = input.evaluate(call);
    } catch (CoppiceException failure) {
      assertThat(FailureAnalysis.canFail(call)).as("%s: %s", call, failure).isTrue();
      return false;
    }
    ResolvedFunction function = call.function();
    List<List<Object>> arguments = call.operands().stream().map(input::evaluate).toList();
    for (int row = 0; row < ROWS; row++) {
      int at = row;
      List<Object> given = arguments.stream().map(each -> each.get(at)).toList();
      boolean hasNull = given.stream().anyMatch(Objects::isNull);
      Object result = results.get(row);
      boolean holds =
          result == null
              ? hasNull || !function.is(FunctionTrait.KEEPS_NOT_NULL)
              : !hasNull || !function.is(FunctionTrait.STRICT);
      if (result != null
          && function.is(FunctionTrait.RETURNS_ARGUMENT)
          && call.type().kind() != TypeKind.DOUBLE) {
        holds &= given.stream().anyMatch(each -> Values.compare(each, result) == 0);
      } else if (result != null
          && function.is(FunctionTrait.RETURNS_SUBSTRING)
          && given.get(0) instanceof String text) {
        holds &= text.contains((String) result);
      }
      if (!holds) {
        throw new AssertionError(
            "%s%s is %s, against %s".formatted(function, given, result, function.traits()));
      }
    }
    if (function.is(FunctionTrait.COMMUTATIVE) && call.type().isNumber()) {
      assertThat(input.evaluate(call.withOperands(Lists.reverse(call.operands()))))
          .as("%s", call)
          .isEqualTo(results);
    }
    return true;
  }

  private static void checkClock(Call call) {
    if (call.function().is(FunctionTrait.READS_CLOCK)) {
      assertThat(Sql.COMPILER.constant(call)).isIn(Sql.NOW, Sql.NOW.toLocalDate());
    }
  }

  @Test
  void aDateFunctionIsConstantWithinThePeriodThatItNames() {
    Sql.Input input = new Sql.Input();
    List<LocalDateTime> times =
        IntStream.range(0, 1500)
            .mapToObj(at -> FIRST_DAY.atStartOfDay().plusHours(13L * at))
            .toList();
    Variable time = input.add(DataType.TIMESTAMP, times.toArray());
    List<List<Expression>> choices = new ArrayList<>(List.of(List.of(time)));
    String words =
        "YEAR,ISOYEAR,QUARTER,MONTH,WEEK,DAY,DAYS,DOY,DOW,HOUR,EPOCH,CC,SYYYY,YY,RR,IYYY,I,IW,Q,MM,RM,WW,W,DD,D,J,HH,MI,SSSSS,AM,YYYY-MM,YYYY\"Q\"Q,FMMonth YYYY,DDTH MON,YYYY HH24,nonsense";
    for (String word : Splitter.on(',').split(words)) {
      choices.add(List.of(time, Sql.of(word)));
      choices.add(List.of(Sql.of(word), time));
    }
    Set<String> checked = new HashSet<>();
    for (ResolvedFunction function : LIBRARY.functions().values()) {
      for (List<Expression> operands : choices) {
        Call call = function.is(FunctionTrait.AGGREGATE) ? null : callOrNull(function, operands);
        Granularity claim = call == null ? null : LIBRARY.granularity(call).orElse(null);
        if (claim != null) {
          checkGranularity(call, claim, times, input.evaluate(call));
          checked.add(function + " " + claim.period());
        }
      }
    }
    assertThat(checked)
        .contains("TRUNC DAY", "TRUNC QUARTER", "DATE_TRUNC MONTH", "DATE_PART YEAR", "WEEK DAY")
        .contains("TO_CHAR MONTH", "TO_CHAR QUARTER", "MONTHNAME MONTH", "DAYOFWEEK DAY");
  }

  private static void checkGranularity(
      Call call, Granularity claim, List<LocalDateTime> times, List<Object> results) {
    Map<LocalDate, Object> byStart = new HashMap<>();
    for (int row = 0; row < times.size(); row++) {
      LocalDate day = times.get(row).toLocalDate();
      LocalDate start =
          switch (claim.period()) {
            case DAY -> day;
            case MONTH -> day.withDayOfMonth(1);
            case QUARTER -> day.with(IsoFields.DAY_OF_QUARTER, 1);
            case YEAR -> day.withDayOfYear(1);
          };
      Object result = results.get(row);
      Object expected = claim.truncates() ? start : byStart.computeIfAbsent(start, first -> result);
      if (Values.compare(result, expected) != 0) {
        throw new AssertionError(
            "%s is %s at %s, against %s".formatted(call, result, times.get(row), claim));
      }
    }
  }

  @Test
  void aggregatesKeepTheirPromises() {
    List<DataType> types = List.copyOf(generators.keySet());
    Set<ResolvedFunction> split = new HashSet<>();
    for (ResolvedFunction function : LIBRARY.functions().values()) {
      if (!function.is(FunctionTrait.AGGREGATE)) {
        continue;
      }
      int ran = 0;
      for (int arity = 1; arity <= 2; arity++) {
        for (List<DataType> given : Lists.cartesianProduct(Collections.nCopies(arity, types))) {
          List<Expression> columns =
              given.stream().<Expression>map(type -> new Variable(0, "X", type)).toList();
          if (callOrNull(function, columns) == null) {
            continue;
          }
          ran++;
          assertThat(aggregate(function, given, List.of()))
              .as("%s of no rows", function)
              .isEqualTo(function.is(FunctionTrait.ZERO_FOR_NO_ROWS) ? 0L : null);
          // The one fails on a second row, and the others on a fraction that varies.
          if (function != StandardFunction.SINGLE_VALUE
              && !(function.is(FunctionTrait.SORTS_ARGUMENT) && arity == 2)) {
            List<List<Object>> rows =
                Stream.generate(
                        () -> given.stream().map(type -> generators.get(type).get()).toList())
                    .limit(ROWS)
                    .toList();
            checkRows(function, given, rows);
            if (arity == 1 && checkSplit(function, given.get(0), rows)) {
              split.add(function);
            }
          }
        }
      }
      assertThat(ran).as("calls of %s", function).isPositive();
    }
    assertThat(split)
        .extracting(ResolvedFunction::sqlName)
        .contains("COUNT", "COUNT_IF", "SUM", "AVG", "MIN", "ANY_VALUE", "EVERY", "BIT_XOR");
  }

  private void checkRows(ResolvedFunction function, List<DataType> types, List<List<Object>> rows) {
    Object whole = aggregate(function, types, rows);
    if (function.is(FunctionTrait.KEEPS_NOT_NULL) || function.is(FunctionTrait.NEVER_NULL)) {
      assertThat(whole).as("%s", function).isNotNull();
    }
    if (function.is(FunctionTrait.RETURNS_ARGUMENT)) {
      assertThat(whole).as("%s", function).isIn(rows.stream().map(row -> row.get(0)).toList());
    }
    if (function.is(FunctionTrait.IGNORES_DUPLICATES)) {
      List<List<Object>> more = Stream.concat(rows.stream(), rows.stream().skip(7)).toList();
      assertThat(aggregate(function, types, more)).as("%s", function).isEqualTo(whole);
    }
    if (function.is(FunctionTrait.IGNORES_ORDER) || function.is(FunctionTrait.ADDITIVE)) {
      assertThat(aggregate(function, types, Lists.reverse(rows)))
          .as("%s", function)
          .isEqualTo(whole);
    }
  }

  /** Partial results, combined, are the result of all rows. Returns false if it has no parts. */
  private static boolean checkSplit(
      ResolvedFunction function, DataType type, List<List<Object>> rows) {
    Sql.Input input = new Sql.Input();
    Variable column = input.add(type, rows.stream().map(row -> row.get(0)).toArray());
    Variable output = new Variable(-1, "RESULT", callOrNull(function, List.of(column)).type());
    AggregateCall call = AggregateCall.of(output, function, List.of(column));
    Sql.Input combined = new Sql.Input();
    List<Variable> parts = new ArrayList<>();
    for (PartialAggregate part : PartialAggregate.partsOf(call, each -> each)) {
      List<DataType> argument = List.of(part.argument().type());
      List<List<Object>> partials =
          Lists.partition(input.evaluate(part.argument()), 7).stream()
              .map(some -> some.stream().filter(Objects::nonNull).map(List::of).toList())
              .map(some -> aggregate(part.function(), argument, some))
              .map(List::of)
              .toList();
      DataType partial = part.type(LIBRARY);
      DataType total = LIBRARY.resultType(part.combiner(), List.of(new Argument(partial, null)));
      parts.add(combined.add(total, aggregate(part.combiner(), List.of(partial), partials)));
    }
    if (!parts.isEmpty()) {
      Object result = combined.evaluate(PartialAggregate.resultOf(call, parts)).get(0);
      assertThat(Values.compare(result, aggregate(function, List.of(type), rows)))
          .as("%s of %s", function, type)
          .isZero();
    }
    return !parts.isEmpty();
  }

  /** The rows have no NULL. They are sorted by their last value if the function asks for that. */
  private static Object aggregate(
      ResolvedFunction function, List<DataType> types, List<List<Object>> rows) {
    AggregateOverload overload = Functions.BUILT_IN.resolveAggregate(function, types);
    List<Vector> columns = new ArrayList<>();
    for (DataType wanted : overload.operandTypes(types)) {
      int at = columns.size();
      Vector given = Vectors.of(types.get(at), rows.stream().map(row -> row.get(at)).toList());
      columns.add(new Conversion(given.type(), wanted, null).applyToArgument(given, wanted));
    }
    DataType declared =
        LIBRARY.resultType(function, types.stream().map(type -> new Argument(type, null)).toList());
    Accumulator accumulator =
        overload
            .accumulators()
            .apply(
                new AggregateOverload.Setup(
                    columns.stream().map(Vector::type).toList(),
                    types.size(),
                    declared,
                    false,
                    FunctionTraitsTest::byLastColumn,
                    false,
                    new MemoryAccount(
                        new StatementMemory(new MemoryBudget(1 << 30), spilled -> {}),
                        ScratchFile::temporary)));
    if (!rows.isEmpty()) {
      accumulator.add(new GroupIds(new int[rows.size()], 1), columns);
    }
    return accumulator.result(1).get(0);
  }

  private static int[] byLastColumn(Batch rows) {
    Vector keys = rows.column(rows.columns().size() - 1);
    return IntStream.range(0, rows.size())
        .boxed()
        .sorted((one, other) -> keys.compare(one, keys, other))
        .mapToInt(row -> row)
        .toArray();
  }

  private static Call callOrNull(ResolvedFunction function, List<Expression> operands) {
    try {
      return new Call(
          function,
          operands,
          LIBRARY.resultType(function, operands.stream().map(Argument::of).toList()));
    } catch (CoppiceException takesOtherTypes) {
      return null;
    }
  }

  private static Object[] column(Supplier<Object> values) {
    return Stream.generate(values).limit(ROWS).toArray();
  }
}
