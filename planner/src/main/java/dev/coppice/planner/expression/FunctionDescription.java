package dev.coppice.planner.expression;

import dev.coppice.storage.core.type.DataType;
import java.util.Collections;
import java.util.List;

/**
 * One way to call a function, as tools list it.
 *
 * @param parameters a type that each takes; NULL for any
 * @param required how many of them must be given
 * @param repeats whether the last may be given any number of times
 * @param result for arguments of just these types; NULL if it takes more than that to tell
 */
public record FunctionDescription(
    String name,
    Use use,
    List<DataType> parameters,
    int required,
    boolean repeats,
    DataType result) {
  /** Where the function can be used. */
  public enum Use {
    SCALAR,
    AGGREGATE,
    WINDOW
  }

  /** A form whose parameters take any type. */
  public static FunctionDescription ofAny(
      String name, Use use, int required, int most, DataType result) {
    boolean repeats = most == Integer.MAX_VALUE;
    return new FunctionDescription(
        name,
        use,
        Collections.nCopies(repeats ? required : most, DataType.NULL),
        required,
        repeats,
        result);
  }
}
