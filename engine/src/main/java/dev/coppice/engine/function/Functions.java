package dev.coppice.engine.function;

import dev.coppice.planner.expression.FunctionDescription;
import dev.coppice.planner.expression.FunctionLibrary.Argument;
import dev.coppice.planner.expression.FunctionLibrary.Volatility;
import dev.coppice.storage.core.error.CoppiceException;
import dev.coppice.storage.core.error.ErrorCode;
import dev.coppice.storage.core.type.DataType;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Collectors;

/** Every built-in function. A call takes the first form of its name that admits its arguments. */
public final class Functions {
  public static final Functions BUILT_IN = builtIn();

  private final Map<String, List<ScalarOverload>> scalars = new HashMap<>();

  private final Map<String, List<AggregateOverload>> aggregates = new HashMap<>();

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
        scalars.computeIfAbsent(name, first -> new ArrayList<>())::add, Signature.of(parameters));
  }

  AggregateOverload.Builder aggregate(String name, ParameterType... parameters) {
    return new AggregateOverload.Builder(
        aggregates.computeIfAbsent(name, first -> new ArrayList<>())::add,
        Signature.of(parameters));
  }

  /** Gives a function a second name. */
  void alias(String alias, String name) {
    if (aggregates.containsKey(name)) {
      aggregates.put(alias, aggregates.get(name));
    } else {
      scalars.put(alias, formsOf(name, scalars));
    }
  }

  public Map<String, Volatility> volatilities() {
    Map<String, Volatility> volatilities = new HashMap<>();
    scalars.forEach((name, forms) -> volatilities.put(name, forms.get(0).volatility()));
    aggregates.keySet().forEach(name -> volatilities.put(name, Volatility.AGGREGATE));
    // These are the planner's own, and SQL cannot call them.
    volatilities.keySet().removeIf(name -> name.startsWith("$"));
    return Map.copyOf(volatilities);
  }

  /** The forms of all functions, without the operators. */
  public List<FunctionDescription> forms() {
    List<FunctionDescription> forms = new ArrayList<>();
    scalars.forEach(
        (name, all) ->
            all.forEach(
                form -> forms.add(listed(name, FunctionDescription.Use.SCALAR, form.signature()))));
    aggregates.forEach(
        (name, all) ->
            all.forEach(
                form ->
                    forms.add(listed(name, FunctionDescription.Use.AGGREGATE, form.signature()))));
    return forms.stream()
        .filter(form -> Character.isLetter(form.name().charAt(0)) && !form.name().matches("I?LIKE"))
        .distinct()
        .toList();
  }

  private FunctionDescription listed(
      String name, FunctionDescription.Use use, Signature signature) {
    List<DataType> types = signature.parameters().stream().map(ParameterType::typical).toList();
    DataType result;
    try {
      result = resultType(name, types.stream().map(type -> new Argument(type, null)).toList());
    } catch (CoppiceException needsLiteral) {
      result = DataType.NULL;
    }
    return new FunctionDescription(
        name, use, types, signature.required(), signature.repeats(), result);
  }

  /** The declared type of a call of a scalar or aggregate function. */
  public DataType resultType(String name, List<Argument> arguments) {
    List<DataType> types = arguments.stream().map(Argument::type).toList();
    return aggregates.containsKey(name)
        ? resolveAggregate(name, types).resultType(types)
        : resolve(name, types).resultType(arguments);
  }

  /** The form of a scalar function for arguments of these declared types. */
  public ScalarOverload resolve(String name, List<DataType> types) {
    return firstAdmitting(name, types, formsOf(name, scalars), ScalarOverload::signature);
  }

  /** The form of an aggregate function for arguments of these declared types. */
  public AggregateOverload resolveAggregate(String name, List<DataType> types) {
    return firstAdmitting(name, types, formsOf(name, aggregates), AggregateOverload::signature);
  }

  /** All the forms of an aggregate function agree on this. */
  public AggregateOverload.OrderUse orderUse(String name) {
    return formsOf(name, aggregates).get(0).orderUse();
  }

  private static <F> List<F> formsOf(String name, Map<String, List<F>> functions) {
    List<F> forms = functions.get(name);
    if (forms == null) {
      throw new CoppiceException(ErrorCode.NO_SUCH_FUNCTION, "there is no function " + name);
    }
    return forms;
  }

  private static <F> F firstAdmitting(
      String name, List<DataType> types, List<F> forms, Function<F, Signature> signature) {
    for (F form : forms) {
      if (signature.apply(form).admits(types)) {
        return form;
      }
    }
    throw new CoppiceException(
        ErrorCode.TYPE_MISMATCH,
        "%s %s cannot take (%s); it takes %s"
            .formatted(
                Character.isLetter(name.charAt(0)) ? "function" : "operator",
                name,
                types.stream().map(DataType::toString).collect(Collectors.joining(", ")),
                forms.stream()
                    .map(signature)
                    .map(Signature::usage)
                    .distinct()
                    .collect(Collectors.joining(" or "))));
  }
}
