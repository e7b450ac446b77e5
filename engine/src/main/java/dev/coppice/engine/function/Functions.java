package dev.coppice.engine.function;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import com.google.common.base.Joiner;
import com.google.common.collect.ArrayListMultimap;
import com.google.common.collect.ListMultimap;
import com.google.common.collect.ObjectArrays;
import com.google.common.collect.Sets;
import dev.coppice.planner.expression.FunctionDescription;
import dev.coppice.planner.expression.FunctionDescription.Use;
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
import java.util.Optional;
import java.util.Set;

/**
 * The registry of built-in functions. A call takes the first overload of its name that admits its
 * arguments.
 */
public final class Functions {
  public static final Functions BUILT_IN =
      new Functions(
          List.of(
              new ArithmeticOperators(),
              new NumberFunctions(),
              new RealFunctions(),
              new OrderFunctions(),
              new TextFunctions(),
              new CharacterFunctions(),
              new SearchFunctions(),
              new RegexFunctions(),
              new DateOperators(),
              new DateFunctions(),
              new DatePartFunctions(),
              new CalendarFunctions(),
              new StatisticsFunctions(),
              new AggregateFunctions()));

  /** Related functions. The constructor of a subclass defines them. */
  abstract static class Family {
    private final ListMultimap<String, Overload> overloads = ArrayListMultimap.create();
    private final Map<String, String> aliases = new HashMap<>();

    final ScalarOverload.Builder define(String name, ParameterType... parameters) {
      return new ScalarOverload.Builder(overloads.get(name)::add, Signature.of(parameters));
    }

    final AggregateOverload.Builder aggregate(String name, ParameterType... parameters) {
      return new AggregateOverload.Builder(overloads.get(name)::add, Signature.of(parameters));
    }

    /** A function from a text, and further arguments, to a text. */
    final ScalarOverload.Builder text(String name, ParameterType... further) {
      return define(name, ObjectArrays.concat(ParameterType.PRINTABLE, further))
          .returning(DataType.TEXT);
    }

    static Optional<String> literalText(List<Argument> arguments, int position) {
      return arguments.get(position).literal() instanceof String text
          ? Optional.of(text)
          : Optional.empty();
    }

    /** Gives a function a second name. */
    final void alias(String alias, String name) {
      aliases.put(alias, name);
    }
  }

  private final ListMultimap<String, Overload> overloads = ArrayListMultimap.create();
  private final Map<String, ResolvedFunction> byName = new HashMap<>();

  private Functions(List<Family> families) {
    families.forEach(family -> overloads.putAll(family.overloads));
    overloads.keySet().forEach(name -> add(name, commonTraits(overloads.get(name))));
    for (Family family : families) {
      family.aliases.forEach(
          (alias, name) -> {
            overloads.putAll(alias, List.copyOf(overloads.get(name)));
            add(alias, requireNonNull(byName.get(name), name).traits());
          });
    }
    // These are the planner's own, and SQL cannot call them.
    byName.keySet().removeIf(name -> name.startsWith("$"));
  }

  private static Set<FunctionTrait> commonTraits(List<Overload> overloads) {
    return overloads.stream().map(Overload::traits).reduce(Sets::intersection).orElseThrow();
  }

  /** A standard function declares its traits itself. */
  private void add(String name, Set<FunctionTrait> traits) {
    byName.put(name, StandardFunction.named(name).orElse(new LibraryFunction(name, traits)));
  }

  /** The functions that SQL can call. */
  public Map<String, ResolvedFunction> byName() {
    return Collections.unmodifiableMap(byName);
  }

  /** The overloads of all functions, without the operators. */
  public List<FunctionDescription> forms() {
    return overloads.entries().stream()
        .filter(each -> !isOperator(each.getKey()) && !each.getKey().matches("I?LIKE"))
        .map(each -> describe(each.getKey(), each.getValue().signature()))
        .distinct()
        .toList();
  }

  private static boolean isOperator(String name) {
    return !Character.isLetter(name.charAt(0));
  }

  private FunctionDescription describe(String name, Signature signature) {
    ResolvedFunction function = requireNonNull(byName.get(name));
    List<DataType> types = signature.parameters().stream().map(ParameterType::typical).toList();
    DataType result;
    try {
      result = resultType(function, types.stream().map(type -> new Argument(type, null)).toList());
    } catch (CoppiceException needsLiteral) {
      result = DataType.NULL;
    }
    Use use = function.is(FunctionTrait.AGGREGATE) ? Use.AGGREGATE : Use.SCALAR;
    return new FunctionDescription(
        function.sqlName(), use, types, signature.required(), signature.repeats(), result);
  }

  /** The declared type of a call of a scalar or aggregate function. */
  public DataType resultType(ResolvedFunction function, List<Argument> arguments) {
    return overloadOf(function, arguments.stream().map(Argument::type).toList())
        .resultType(arguments);
  }

  /** The overload of a scalar function for arguments of these declared types. */
  public ScalarOverload resolve(ResolvedFunction function, List<DataType> types) {
    return (ScalarOverload) overloadOf(function, types);
  }

  public AggregateOverload resolveAggregate(ResolvedFunction function, List<DataType> types) {
    return (AggregateOverload) overloadOf(function, types);
  }

  private Overload overloadOf(ResolvedFunction function, List<DataType> types) {
    List<Overload> candidates = overloads.get(function.sqlName());
    for (Overload overload : candidates) {
      if (overload.signature().admits(types)) {
        return overload;
      }
    }
    String kind = isOperator(function.sqlName()) ? "operator" : "function";
    String usages =
        candidates.stream()
            .map(each -> each.signature().usage())
            .distinct()
            .collect(joining(" or "));
    throw new CoppiceException(
        ErrorCode.TYPE_MISMATCH,
        "%s %s cannot take (%s); it takes %s"
            .formatted(kind, function, Joiner.on(", ").join(types), usages));
  }
}
