package dev.coppice.engine.function;

import static java.util.Objects.requireNonNull;

import dev.coppice.planner.expression.FunctionLibrary.Argument;
import dev.coppice.planner.expression.FunctionLibrary.Nature;
import dev.coppice.storage.error.CoppiceException;
import dev.coppice.storage.error.ErrorCode;
import dev.coppice.storage.type.DataType;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;

/** Every built-in function. A call takes the first form of its name that admits its arguments. */
public final class Functions {
  public static final Functions BUILT_IN = builtIn();

  private final Map<String, List<Overload>> scalars = new HashMap<>();

  private Functions() {}

  private static Functions builtIn() {
    Functions functions = new Functions();
    Arithmetic.register(functions);
    NumberFunctions.register(functions);
    TextFunctions.register(functions);
    DateArithmetic.register(functions);
    DateFunctions.register(functions);
    return functions;
  }

  Overload.Builder define(String name, Accepts... parameters) {
    return new Overload.Builder(
        scalars.computeIfAbsent(name, first -> new ArrayList<>())::add, List.of(parameters));
  }

  /** Gives a function a second name. */
  void alias(String alias, String name) {
    scalars.put(alias, requireNonNull(scalars.get(name)));
  }

  public Map<String, Nature> natures() {
    Map<String, Nature> natures = new HashMap<>();
    scalars.forEach((name, forms) -> natures.put(name, forms.get(0).nature()));
    AggregateTypes.NAMES.forEach(name -> natures.put(name, Nature.AGGREGATE));
    return Map.copyOf(natures);
  }

  /** The declared type of a call of a scalar or aggregate function. */
  public DataType resultType(String name, List<Argument> arguments) {
    List<DataType> types = arguments.stream().map(Argument::type).toList();
    return AggregateTypes.NAMES.contains(name)
        ? AggregateTypes.resultType(name, types)
        : resolve(name, types).resultType(arguments);
  }

  /** The form of a scalar function for arguments of these declared types. */
  public Overload resolve(String name, List<DataType> types) {
    List<Overload> forms = scalars.get(name);
    if (forms == null) {
      throw new CoppiceException(ErrorCode.NO_SUCH_FUNCTION, "there is no function " + name);
    }
    for (Overload form : forms) {
      if (form.admits(types)) {
        return form;
      }
    }
    throw mismatch(
        name,
        types,
        forms.stream().map(Overload::usage).distinct().collect(Collectors.joining(" or ")));
  }

  static CoppiceException mismatch(String name, List<DataType> types, String usage) {
    return new CoppiceException(
        ErrorCode.TYPE_MISMATCH,
        "%s %s cannot take (%s); it takes %s"
            .formatted(
                Character.isLetter(name.charAt(0)) ? "function" : "operator",
                name,
                types.stream().map(DataType::toString).collect(Collectors.joining(", ")),
                usage));
  }
}
