package dev.coppice.engine.fusion;

/**
 * How a loop reads one input vector. Each combination of forms needs a loop of its own.
 *
 * @param element the type of the array's elements; {@code void} if only the NULLs can be read
 * @param factor what packed codes are multiplied by; 0 if the array holds the values themselves
 * @param positions the first input that has the same list of positions, or {@link #DIRECT}
 */
record InputForm(Class<?> element, long factor, int positions, boolean isNullable) {
  static final int DIRECT = -1;

  /** Declares the arrays of the input with this number. */
  String declarations(int input) {
    String values = "%s[] values%s = (%1$s[]) inputs[%s];\n".formatted(element, input, 3 * input);
    String nulls = "boolean[] nulls%s = (boolean[]) inputs[%s];\n".formatted(input, 3 * input + 1);
    String places = "int[] positions%s = (int[]) inputs[%s];\n".formatted(input, 3 * input + 2);
    return (element == void.class ? "" : values)
        + (isNullable ? nulls : "")
        + (positions == input ? places : "");
  }

  /** The code for a row's value, given that for the base. */
  String value(int input, String base) {
    String read =
        "values%s[%s]"
            .formatted(input, positions == DIRECT ? "row" : "positions" + positions + "[row]");
    if (factor == 0) {
      return element == double.class ? "Double.doubleToRawLongBits(" + read + ")" : read;
    }
    String mask = element == byte.class ? " & 0xFF" : element == short.class ? " & 0xFFFF" : "";
    return "(%s%s) * %sL + %s".formatted(read, mask, factor, base);
  }

  String isNull(int input) {
    return isNullable ? "nulls%s[row] ? 1 : 0".formatted(input) : "0";
  }
}
