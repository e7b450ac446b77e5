package dev.coppice.engine.operator.join.table;

import dev.coppice.storage.core.type.Decimals;
import dev.coppice.storage.core.vector.DoubleVector;
import dev.coppice.storage.core.vector.LongVector;
import dev.coppice.storage.core.vector.RowSorter;
import dev.coppice.storage.core.vector.TextVector;
import dev.coppice.storage.core.vector.Vector;
import dev.coppice.storage.core.vector.WideVector;
import dev.coppice.storage.core.work.YieldPoint;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Turns one column of a key into columns of longs, which are equal just when the values are. Most
 * values are their own code. A second column holds the upper half of a 128-bit number, and another
 * tells NULL from a number, if the build side has either.
 */
final class KeyColumn {
  private final boolean hasNull;
  private final boolean isWide;
  private final @Nullable TextCodes texts;

  /** What a NULL is coded as. For text it is a code of its own; otherwise, that of some row. */
  private final long filler;

  /** Appends the codes of the build side's values. */
  KeyColumn(Vector values, List<long[]> codes, BuildResources resources) {
    hasNull = values.hasNull();
    isWide = values instanceof WideVector;
    long[] own;
    if (values instanceof TextVector given) {
      TextVector text = given.entries().size() > 2L * given.size() ? given.withOwnEntries() : given;
      TextCodes numbered = new TextCodes(text.entries(), resources);
      texts = numbered;
      own = new long[text.size()];
      resources.inRanges(
          own.length,
          (from, to) -> {
            for (int row = from; row < to; row++) {
              own[row] = numbered.codeOf(text.codes()[row]);
            }
          });
    } else {
      texts = null;
      own = bitsOf(values);
    }
    int row = 0;
    while (row < values.size() && values.isNull(row)) {
      row++;
    }
    filler = texts != null ? texts.size() : row < values.size() ? own[row] : 0;
    append(values, own, codes);
  }

  /** Codes the values of probe batches, for one thread. */
  final class Encoder {
    private final TextCodes.@Nullable Finder finder = texts == null ? null : texts.new Finder();

    /** Appends the codes, and returns the rows that no build row can equal, if it knows any. */
    boolean @Nullable [] encode(Vector values, List<long[]> codes) {
      append(values, finder == null ? bitsOf(values) : finder.find((TextVector) values), codes);
      if (isWide || !(values instanceof WideVector wide)) {
        return hasNull ? null : values.nulls();
      }
      boolean[] absent = new boolean[values.size()];
      for (int row = 0; row < absent.length; row++) {
        absent[row] =
            values.isNull(row) ? !hasNull : !Decimals.fitsLong(wide.highs()[row], wide.lows()[row]);
      }
      return absent;
    }
  }

  private static long[] bitsOf(Vector values) {
    if (values instanceof DoubleVector doubles) {
      long[] bits = new long[values.size()];
      Arrays.setAll(bits, row -> RowSorter.orderedBits(doubles.values()[row]));
      return bits;
    }
    return values instanceof WideVector wide ? wide.lows() : ((LongVector) values).values();
  }

  private void append(Vector values, long[] own, List<long[]> codes) {
    boolean[] nulls = hasNull ? values.nulls() : null;
    codes.add(filled(own, nulls, filler, values.size()));
    if (isWide) {
      codes.add(filled(WideVector.of(values).highs(), nulls, 0, values.size()));
    }
    if (hasNull && texts == null) {
      codes.add(filled(new long[values.size()], nulls, 1, values.size()));
    }
  }

  private static long[] filled(long[] codes, boolean @Nullable [] nulls, long filler, int count) {
    if (nulls == null) {
      return codes;
    }
    YieldPoint.passBefore(count);
    long[] filled = new long[count];
    for (int row = 0; row < count; row++) {
      long isNull = nulls[row] ? 1 : 0;
      filled[row] = codes[row] ^ ((codes[row] ^ filler) & -isNull);
    }
    return filled;
  }
}
