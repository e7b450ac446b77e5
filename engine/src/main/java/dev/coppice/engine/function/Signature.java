package dev.coppice.engine.function;

import dev.coppice.storage.core.error.CoppiceException;
import dev.coppice.storage.core.error.ErrorCode;
import dev.coppice.storage.core.type.DataType;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * The parameters of one overload of a function.
 *
 * @param required how many of them must be given
 * @param repeats whether the last may be given any number of times
 */
record Signature(List<ParameterType> parameters, int required, boolean repeats) {
  static Signature of(ParameterType... parameters) {
    return new Signature(List.of(parameters), parameters.length, false);
  }

  Signature withOptional(ParameterType... more) {
    return new Signature(
        Stream.concat(parameters.stream(), Stream.of(more)).toList(), required, repeats);
  }

  Signature repeatingLast() {
    return new Signature(parameters, required, true);
  }

  Signature swapped() {
    return of(parameters.get(1), parameters.get(0));
  }

  boolean admits(List<DataType> types) {
    return types.size() >= required
        && (types.size() <= parameters.size() || repeats)
        && IntStream.range(0, types.size()).allMatch(at -> parameter(at).admits(types.get(at)));
  }

  /** The types to which arguments of these types are cast. */
  List<DataType> operandTypes(List<DataType> given) {
    List<DataType> types = new ArrayList<>(given.size());
    for (DataType type : given) {
      ParameterType parameter = parameter(types.size());
      types.add(parameter.target(parameter == ParameterType.ALIKE ? commonType(given) : type));
    }
    return types;
  }

  /** The parameters as messages show them: {@code (text, number[, number])}. */
  String usage() {
    StringBuilder usage = new StringBuilder("(");
    for (int position = 0; position < parameters.size(); position++) {
      String parameter = (position == 0 ? "" : ", ") + parameters.get(position).description();
      usage.append(position < required ? parameter : "[" + parameter + "]");
    }
    return usage.append(repeats ? ", ...)" : ")").toString();
  }

  private static DataType commonType(List<DataType> types) {
    return types.stream()
        .reduce(
            DataType.NULL,
            (one, other) ->
                one.commonWith(other)
                    .orElseThrow(
                        () ->
                            new CoppiceException(
                                ErrorCode.TYPE_MISMATCH,
                                "%s and %s do not mix; CAST one to the other"
                                    .formatted(one, other))));
  }

  private ParameterType parameter(int position) {
    return parameters.get(Math.min(position, parameters.size() - 1));
  }
}
