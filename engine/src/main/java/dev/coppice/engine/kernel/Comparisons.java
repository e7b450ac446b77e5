package dev.coppice.engine.kernel;

import dev.coppice.engine.kernel.number.Int128;
import dev.coppice.engine.kernel.number.LongLoops;
import dev.coppice.storage.core.type.DataType;
import dev.coppice.storage.core.type.Decimals;
import dev.coppice.storage.core.type.Values;
import dev.coppice.storage.core.vector.DoubleVector;
import dev.coppice.storage.core.vector.FloatingVectors;
import dev.coppice.storage.core.vector.LongVector;
import dev.coppice.storage.core.vector.RowNumbers;
import dev.coppice.storage.core.vector.TextArray;
import dev.coppice.storage.core.vector.TextVector;
import dev.coppice.storage.core.vector.Vector;
import dev.coppice.storage.core.vector.WideVector;
import org.jspecify.annotations.Nullable;

/**
 * Compares vectors row by row. An operator is the set of outcomes that it accepts, a bit for each,
 * so one loop without branches serves all six.
 */
public final class Comparisons {
  public static final int LESS = 1;
  public static final int EQUAL = 2;
  public static final int GREATER = 4;

  private Comparisons() {}

  /**
   * A BOOLEAN for each row, NULL where either side is. The two sides are exact numbers of any
   * scales, or else of one type.
   */
  public static LongVector test(Vector left, int accepted, Vector right) {
    long[] truths = new long[left.size()];
    if (left instanceof TextVector lefts) {
      testText(lefts, accepted, (TextVector) right, truths);
    } else if (left instanceof DoubleVector lefts) {
      testDoubles(lefts.values(), accepted, ((DoubleVector) right).values(), truths);
    } else if (left.type().isFloating() || right.type().isFloating()) {
      testFloating(left, accepted, right, truths);
    } else {
      int scale = Math.max(left.type().scale(), right.type().scale());
      DataType common = left.type().scale() == scale ? left.type() : right.type();
      LongVector lefts = LongLoops.rescale(left, common);
      LongVector rights = LongLoops.rescale(right, common);
      if (lefts != null && rights != null) {
        testLongs(lefts.values(), accepted, rights.values(), truths);
      } else if (left.type().scale() < scale) {
        testWide(WideVector.of(left), accepted, WideVector.of(right), truths);
      } else {
        testWide(WideVector.of(right), mirrored(accepted), WideVector.of(left), truths);
      }
    }
    return new LongVector(
        DataType.BOOLEAN,
        truths,
        truths.length,
        RowNumbers.eitherNull(left.nulls(), right.nulls(), truths.length));
  }

  /** Like {@link #test} for equality, but NULL equals NULL and nothing else. */
  public static LongVector notDistinct(Vector left, Vector right) {
    LongVector equal = test(left, EQUAL, right);
    if (equal.nulls() == null) {
      return equal;
    }
    long[] truths = equal.values().clone();
    for (int row = 0; row < truths.length; row++) {
      if (equal.isNull(row)) {
        truths[row] = left.isNull(row) == right.isNull(row) ? 1 : 0;
      }
    }
    return new LongVector(DataType.BOOLEAN, truths, truths.length, null);
  }

  private static void testLongs(long[] left, int accepted, long[] right, long[] truths) {
    for (int row = 0; row < truths.length; row++) {
      int outcome = (left[row] >= right[row] ? 1 : 0) + (left[row] > right[row] ? 1 : 0);
      truths[row] = (accepted >> outcome) & 1;
    }
  }

  private static void testDoubles(double[] left, int accepted, double[] right, long[] truths) {
    for (int row = 0; row < truths.length; row++) {
      truths[row] = truth(accepted, Values.compareDoubles(left[row], right[row]));
    }
  }

  private static void testText(TextVector left, int accepted, TextVector right, long[] truths) {
    int[] lefts = left.codes();
    int[] rights = right.codes();
    TextArray leftEntries = left.entries();
    TextArray rightEntries = right.entries();
    boolean orderMatters = accepted != mirrored(accepted);
    for (int row = 0; row < truths.length; row++) {
      int order =
          orderMatters || leftEntries.length(lefts[row]) == rightEntries.length(rights[row])
              ? leftEntries.compare(lefts[row], rightEntries, rights[row])
              : 1;
      truths[row] = truth(accepted, order);
    }
  }

  private static void testWide(WideVector coarse, int accepted, WideVector fine, long[] truths) {
    int shift = fine.type().scale() - coarse.type().scale();
    Int128 value = new Int128();
    for (int row = 0; row < truths.length; row++) {
      value.set(coarse.highs()[row], coarse.lows()[row], false);
      // A value that outgrows 128 bits is beyond every decimal, so its sign decides.
      int order =
          value.shift(shift).overflowed()
              ? coarse.highs()[row] < 0 ? -1 : 1
              : Decimals.compare(value.high(), value.low(), fine.highs()[row], fine.lows()[row]);
      truths[row] = truth(accepted, order);
    }
  }

  private static void testFloating(Vector left, int accepted, Vector right, long[] truths) {
    Vector lefts = keysOf(left);
    Vector rights = keysOf(right);
    if (lefts != null && rights != null) {
      testWide(WideVector.of(lefts), accepted, WideVector.of(rights), truths);
      return;
    }
    for (int row = 0; row < truths.length; row++) {
      if (left.get(row) instanceof Number one && right.get(row) instanceof Number other) {
        truths[row] = truth(accepted, Values.compare(one, other));
      }
    }
  }

  private static @Nullable Vector keysOf(Vector numbers) {
    return numbers.type().isFloating()
        ? numbers
        : FloatingVectors.encode(numbers, numbers.type().scale());
  }

  private static int truth(int accepted, int order) {
    return (accepted >> (Integer.signum(order) + 1)) & 1;
  }

  private static int mirrored(int accepted) {
    return (accepted & EQUAL) | ((accepted & LESS) << 2) | ((accepted & GREATER) >> 2);
  }
}
