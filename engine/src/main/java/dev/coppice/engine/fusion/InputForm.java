package dev.coppice.engine.fusion;

import dev.coppice.storage.core.vector.DoubleVector;
import dev.coppice.storage.core.vector.LongVector;
import dev.coppice.storage.core.vector.PackedLongs;
import dev.coppice.storage.core.vector.Vector;
import org.jspecify.annotations.Nullable;

/**
 * How a loop reads one input vector. Each combination of forms needs a loop of its own.
 *
 * @param element the type of the array's elements; {@code void} if only the NULLs can be read
 * @param factor what packed codes are multiplied by; 0 if the array holds the values themselves
 * @param isIndirect whether rows reach their codes through the list of positions
 */
record InputForm(Class<?> element, long factor, boolean isIndirect, boolean isNullable) {
  /** The positions are those that the loop is given. */
  static InputForm of(Vector input, int @Nullable [] positions, boolean isNullable) {
    PackedLongs packed = packedOf(input, positions);
    Object array = arrayOf(input, positions);
    return new InputForm(
        array == null ? void.class : array.getClass().getComponentType(),
        packed == null ? 0 : packed.factor(),
        packed != null && packed.positions() != null,
        isNullable);
  }

  static @Nullable PackedLongs packedOf(Vector input, int @Nullable [] positions) {
    PackedLongs packed = input instanceof LongVector longs ? longs.packed() : null;
    return packed != null && (packed.positions() == null || packed.positions() == positions)
        ? packed
        : null;
  }

  static @Nullable Object arrayOf(Vector input, int @Nullable [] positions) {
    PackedLongs packed = packedOf(input, positions);
    if (packed != null) {
      return packed.codes();
    } else if (input instanceof LongVector longs) {
      return longs.values();
    }
    return input instanceof DoubleVector doubles ? doubles.values() : null;
  }

  /** Declares the arrays of the input with this number. */
  String declarations(int input) {
    String values = "%s[] values%s = (%1$s[]) inputs[%s];\n".formatted(element, input, 2 * input);
    String nulls = "boolean[] nulls%s = (boolean[]) inputs[%s];\n".formatted(input, 2 * input + 1);
    return (element == void.class ? "" : values) + (isNullable ? nulls : "");
  }

  /** The code for a row's value, given that for the base. */
  String value(int input, String base) {
    String read = "values%s[%s]".formatted(input, isIndirect ? "position" : "row");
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
