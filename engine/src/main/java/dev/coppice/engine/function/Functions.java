package dev.coppice.engine.function;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.ArrayListMultimap;
import com.google.common.collect.ListMultimap;
import com.google.common.collect.Maps;
import com.google.common.collect.Sets;
import dev.coppice.planner.expression.FunctionDescription;
import dev.coppice.planner.expression.FunctionLibrary.Argument;
import dev.coppice.planner.function.FunctionTrait;
import dev.coppice.planner.function.LibraryFunction;
import dev.coppice.planner.function.ResolvedFunction;
import dev.coppice.planner.function.StandardFunction;
import dev.coppice.storage.core.error.CoppiceException;
import dev.coppice.storage.core.error.ErrorCode;
import dev.coppice.storage.core.type.DataType;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * The registry of built-in functions. A call takes the first overload of its name that admits its
 * arguments.
 */
public final class Functions {
  public static final Functions BUILT_IN = builtIn();

  private final Map<String, ResolvedFunction> functions = new HashMap<>();

  /** Without the planner's own functions, whose names begin with $. */
  private final Map<String, ResolvedFunction> callable =
      Collections.unmodifiableMap(Maps.filterKeys(functions, name -> !name.startsWith("$")));

  private final ListMultimap<String, ScalarOverload> scalars = ArrayListMultimap.create();
  private final ListMultimap<String, AggregateOverload> aggregates = ArrayListMultimap.create();

  private Functions() {}

  private static Functions builtIn() {
    Functions functions = new Functions();
    ArithmeticOperators.register(functions);
    NumberFunctions.register(functions);
    RealFunctions.register(functions);
    OrderFunctions.register(functions);
    TextFunctions.register(functions);
    CharacterFunctions.register(functions);
    SearchFunctions.register(functions);
    RegexFunctions.register(functions);
    DateOperators.register(functions);
    DateFunctions.register(functions);
    DatePartFunctions.register(functions);
    CalendarFunctions.register(functions);
    StatisticsFunctions.register(functions);
    AggregateFunctions.register(functions);
    return functions;
  }

  ScalarOverload.Builder define(String name, ParameterType... parameters) {
    return new ScalarOverload.Builder(
        (overload, traits) -> {
          scalars.put(name, overload);
          declare(name, traits);
        },
        Signature.of(parameters));
  }

  AggregateOverload.Builder aggregate(String name, ParameterType... parameters) {
    return new AggregateOverload.Builder(
        (overload, traits) -> {
          aggregates.put(name, overload);
          declare(name, traits);
        },
        Signature.of(parameters));
  }

  /** Gives a function a second name. */
  void alias(String alias, String name) {
    scalars.putAll(alias, scalars.get(name));
    aggregates.putAll(alias, aggregates.get(name));
    declare(alias, requireNonNull(functions.get(name), name).traits());
  }

  /** A standard function has its own traits. Any other has those that all its overloads declare. */
  private void declare(String name, Set<FunctionTrait> traits) {
    ResolvedFunction known = functions.get(name);
    Set<FunctionTrait> common = known == null ? traits : Sets.intersection(known.traits(), traits);
    functions.put(
        name, StandardFunction.named(name).orElseGet(() -> new LibraryFunction(name, common)));
  }

  /** The functions that SQL can call. */
  public Map<String, ResolvedFunction> byName() {
    return callable;
  }

  /** The overloads of all functions, without the operators. */
  public List<FunctionDescription> forms() {
    return callable.values().stream()
        .filter(
            each ->
                Character.isLetter(each.sqlName().charAt(0)) && !each.sqlName().matches("I?LIKE"))
        .flatMap(each -> signaturesOf(each).map(signature -> describe(each, signature)))
        .distinct()
        .toList();
  }

  private Stream<Signature> signaturesOf(ResolvedFunction function) {
    return Stream.concat(
        scalars.get(function.sqlName()).stream().map(ScalarOverload::signature),
        aggregates.get(function.sqlName()).stream().map(AggregateOverload::signature));
  }

  private FunctionDescription describe(ResolvedFunction function, Signature signature) {
    List<DataType> types = signature.parameters().stream().map(ParameterType::typical).toList();
    DataType result;
    try {
      result = resultType(function, types.stream().map(type -> new Argument(type, null)).toList());
    } catch (CoppiceException needsLiteral) {
      result = DataType.NULL;
    }
    FunctionDescription.Use use =
        function.is(FunctionTrait.AGGREGATE)
            ? FunctionDescription.Use.AGGREGATE
            : FunctionDescription.Use.SCALAR;
    return new FunctionDescription(
        function.sqlName(), use, types, signature.required(), signature.repeats(), result);
  }

  /** The declared type of a call of a scalar or aggregate function. */
  public DataType resultType(ResolvedFunction function, List<Argument> arguments) {
    List<DataType> types = arguments.stream().map(Argument::type).toList();
    return function.is(FunctionTrait.AGGREGATE)
        ? resolveAggregate(function, types).resultType(types)
        : resolve(function, types).resultType(arguments);
  }

  /** The overload of a scalar function for arguments of these declared types. */
  public ScalarOverload resolve(ResolvedFunction function, List<DataType> types) {
    for (ScalarOverload overload : scalars.get(function.sqlName())) {
      if (overload.signature().admits(types)) {
        return overload;
      }
    }
    throw mismatch(function, types);
  }

  /** The overload of an aggregate function for arguments of these declared types. */
  public AggregateOverload resolveAggregate(ResolvedFunction function, List<DataType> types) {
    for (AggregateOverload overload : aggregates.get(function.sqlName())) {
      if (overload.signature().admits(types)) {
        return overload;
      }
    }
    throw mismatch(function, types);
  }

  private CoppiceException mismatch(ResolvedFunction function, List<DataType> types) {
    return new CoppiceException(
        ErrorCode.TYPE_MISMATCH,
        "%s %s cannot take (%s); it takes %s"
            .formatted(
                Character.isLetter(function.sqlName().charAt(0)) ? "function" : "operator",
                function,
                types.stream().map(DataType::toString).collect(Collectors.joining(", ")),
                signaturesOf(function)
                    .map(Signature::usage)
                    .distinct()
                    .collect(Collectors.joining(" or "))));
  }
}
