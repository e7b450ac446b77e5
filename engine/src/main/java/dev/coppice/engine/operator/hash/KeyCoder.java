package dev.coppice.engine.operator.hash;

import dev.coppice.storage.core.type.DataType;
import dev.coppice.storage.core.type.Decimals;
import dev.coppice.storage.core.type.PhysicalType;
import dev.coppice.storage.core.vector.DoubleVector;
import dev.coppice.storage.core.vector.LongVector;
import dev.coppice.storage.core.vector.RowSorter;
import dev.coppice.storage.core.vector.TextArray;
import dev.coppice.storage.core.vector.TextInterner;
import dev.coppice.storage.core.vector.TextVector;
import dev.coppice.storage.core.vector.Vector;
import dev.coppice.storage.core.vector.WideVector;
import dev.coppice.storage.core.work.YieldPoint;
import java.nio.ByteBuffer;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * Turns the values of one key column into longs that are equal just when the values are, so that
 * the table itself knows only longs. Most values are their own code; text is interned.
 */
final class KeyCoder {
  /** Decimals from here out are interned too, which keeps the codes from 2^62 up free for them. */
  private static final int SMALL_BITS = 61;

  private static final long FIRST_LARGE_CODE = 1L << 62;

  private final DataType type;
  private final TextInterner interner;
  private final TextInterner.Translator translator;

  KeyCoder(DataType type) {
    this(type, new TextInterner());
  }

  private KeyCoder(DataType type, TextInterner interner) {
    this.type = type;
    this.interner = interner;
    this.translator = new TextInterner.Translator(interner);
  }

  /** A coder of the same codes for another thread, which may only look values up. */
  KeyCoder forReading() {
    return new KeyCoder(type, interner);
  }

  TextInterner interner() {
    return interner;
  }

  /** Unless adding, a value that was never added gets a code that no added value has. */
  long[] encode(Vector values, boolean adding) {
    if (values instanceof LongVector longs
        && !(mayBeLarge() && longs.bits() > SMALL_BITS && longs.measured().bits() > SMALL_BITS)) {
      return longs.values();
    }
    YieldPoint.passBefore(values.size());
    long[] codes = new long[values.size()];
    if (values instanceof TextVector text) {
      int[] ids = ids(text, adding);
      for (int row = 0; row < codes.length; row++) {
        codes[row] = ids[row];
      }
    } else if (values instanceof DoubleVector doubles) {
      for (int row = 0; row < codes.length; row++) {
        codes[row] = RowSorter.orderedBits(doubles.values()[row]);
      }
    } else {
      encodeLarge(WideVector.of(values), adding, codes);
    }
    return codes;
  }

  Vector decode(long[] codes, int count, boolean @Nullable [] nulls) {
    if (type.physicalType() == PhysicalType.BYTES) {
      int[] ids = new int[count];
      for (int row = 0; row < count; row++) {
        ids[row] = (int) codes[row];
      }
      return new TextVector(
          type, interner.size() == 0 ? TextArray.of("") : interner.entries(), ids, count, nulls);
    }
    if (type.physicalType() == PhysicalType.DOUBLE) {
      double[] doubles = new double[count];
      Arrays.setAll(doubles, row -> RowSorter.fromOrderedBits(codes[row]));
      return new DoubleVector(doubles, count, nulls);
    }
    if (interner.size() == 0) {
      return new LongVector(type, codes, count, nulls);
    }
    ByteBuffer large = ByteBuffer.wrap(interner.entries().bytes());
    long[] highs = new long[count];
    long[] lows = new long[count];
    for (int row = 0; row < count; row++) {
      boolean interned = codes[row] >= FIRST_LARGE_CODE;
      int offset = 16 * (int) (codes[row] - FIRST_LARGE_CODE);
      highs[row] = interned ? large.getLong(offset) : codes[row] >> 63;
      lows[row] = interned ? large.getLong(offset + 8) : codes[row];
    }
    return new WideVector(type, highs, lows, count, nulls);
  }

  private boolean mayBeLarge() {
    return type.isDecimal() && type.precision() > Decimals.LONG_DIGITS;
  }

  private void encodeLarge(WideVector values, boolean adding, long[] codes) {
    ByteBuffer bytes = ByteBuffer.allocate(16 * codes.length);
    int[] offsets = new int[codes.length + 1];
    boolean[] small = new boolean[codes.length];
    for (int row = 0; row < codes.length; row++) {
      YieldPoint.passAt(row);
      long high = values.highs()[row];
      long low = values.lows()[row];
      small[row] =
          values.isNull(row) || (Decimals.fitsLong(high, low) && (low ^ high) >>> SMALL_BITS == 0);
      offsets[row + 1] = bytes.putLong(high).putLong(low).position();
    }
    int[] ids =
        ids(
            TextVector.plain(
                DataType.TEXT, new TextArray(bytes.array(), offsets, codes.length), small),
            adding);
    for (int row = 0; row < codes.length; row++) {
      codes[row] = small[row] ? values.lows()[row] : FIRST_LARGE_CODE + ids[row];
    }
  }

  private int[] ids(TextVector text, boolean adding) {
    return adding ? translator.intern(text) : translator.find(text);
  }
}
