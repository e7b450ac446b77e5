package dev.coppice.engine.accumulator;

import static java.nio.charset.StandardCharsets.US_ASCII;

import dev.coppice.storage.core.type.DataType;
import dev.coppice.storage.core.vector.TextArray;
import dev.coppice.storage.core.vector.TextBuilder;
import dev.coppice.storage.core.vector.TextVector;
import dev.coppice.storage.core.vector.Vector;
import java.math.BigInteger;
import java.util.List;

/**
 * A {@link DoubleSum} in two steps, with its unrounded state as text between them, which is what a
 * materialized view stores. The text has the high double and the low, in ten characters of seven
 * bits each, and then any rest in hexadecimal. The empty text is zero.
 */
public final class PartialDoubleSum implements Accumulator {
  private static final int BITS = 7;
  private static final int WIDTH = 10;

  private final DoubleSum sum = new DoubleSum();
  private final boolean isFirstStep;

  private PartialDoubleSum(boolean isFirstStep) {
    this.isFirstStep = isFirstStep;
  }

  /** From doubles to a state. */
  public static Accumulator writing() {
    return new PartialDoubleSum(true);
  }

  /** From states to their rounded total. */
  public static Accumulator reading() {
    return new PartialDoubleSum(false);
  }

  @Override
  public DataType type() {
    return isFirstStep ? DataType.TEXT : DataType.DOUBLE;
  }

  @Override
  public void add(GroupIds groups, List<Vector> arguments) {
    if (isFirstStep) {
      sum.add(groups, arguments);
      return;
    }
    sum.fit(groups);
    TextVector states = (TextVector) arguments.get(0);
    TextArray entries = states.entries();
    int[] ids = groups.ids();
    for (int row = 0; row < ids.length; row++) {
      int entry = states.codes()[row];
      read(entries.bytes(), entries.start(entry), entries.length(entry), ids[row]);
    }
  }

  private void read(byte[] text, int start, int length, int group) {
    if (length == 0) {
      sum.add(group, 0);
      return;
    }
    sum.add(group, readDouble(text, start));
    sum.add(group, readDouble(text, start + WIDTH));
    if (length > 2 * WIDTH) {
      String rest = new String(text, start + 2 * WIDTH, length - 2 * WIDTH, US_ASCII);
      sum.getOrCreateRest(group).add(new BigInteger(rest, 16));
    }
  }

  private static double readDouble(byte[] text, int start) {
    long bits = 0;
    for (int at = 0; at < WIDTH; at++) {
      bits |= (long) text[start + at] << (at * BITS);
    }
    return Double.longBitsToDouble(bits);
  }

  private static void writeDouble(double value, byte[] text, int start) {
    long bits = Double.doubleToLongBits(value);
    for (int at = 0; at < WIDTH; at++) {
      text[start + at] = (byte) ((bits >>> (at * BITS)) & Byte.MAX_VALUE);
    }
  }

  @Override
  public void merge(GroupIds groups, Accumulator other, int[] sources) {
    sum.merge(groups, ((PartialDoubleSum) other).sum, sources);
  }

  @Override
  public Vector result(int groupCount) {
    if (!isFirstStep) {
      return sum.result(groupCount);
    }
    TextBuilder states = new TextBuilder(groupCount);
    boolean[] nulls = new boolean[groupCount];
    byte[] pair = new byte[2 * WIDTH];
    for (int group = 0; group < groupCount; group++) {
      nulls[group] = !sum.hasRows(group);
      if (!nulls[group]) {
        writeDouble(sum.highOf(group), pair, 0);
        writeDouble(sum.lowOf(group), pair, WIDTH);
        states.append(pair, 0, pair.length);
        Superaccumulator rest = sum.restOf(group);
        if (rest != null) {
          byte[] digits = rest.units().toString(16).getBytes(US_ASCII);
          states.append(digits, 0, digits.length);
        }
      }
      states.endEntry();
    }
    return TextVector.plain(DataType.TEXT, states.build(), nulls);
  }

  @Override
  public long bytes() {
    return sum.bytes();
  }
}
