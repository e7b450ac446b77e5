package dev.coppice.storage.core.vector;

import dev.coppice.storage.core.error.CoppiceException;
import dev.coppice.storage.core.error.ErrorCode;
import dev.coppice.storage.core.type.DataType;
import dev.coppice.storage.core.type.Decimals;
import dev.coppice.storage.core.type.FloatingDecimal;
import dev.coppice.storage.core.type.Values;
import dev.coppice.storage.core.work.YieldPoint;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.math.RoundingMode;
import java.util.Arrays;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Makes vectors from single values, and from other vectors. */
public final class Vectors {
  /** From here on, hashing a text's entries costs little beside copying its codes. */
  private static final int ROWS_PER_SHARED_ENTRY = 32;

  private Vectors() {}

  /** A vector of the given values, each of which is already a value of the type. */
  public static Vector of(DataType type, List<? extends @Nullable Object> values) {
    int size = values.size();
    boolean[] mask = new boolean[size];
    boolean anyNull = false;
    for (int row = 0; row < size; row++) {
      mask[row] = values.get(row) == null;
      anyNull |= mask[row];
    }
    boolean[] nulls = anyNull ? mask : null;
    return switch (type.physicalType()) {
      case LONG, DECIMAL -> ofUnits(type, values, nulls);
      case DOUBLE -> {
        double[] doubles = new double[size];
        Arrays.setAll(doubles, row -> values.get(row) instanceof Double value ? value : 0);
        yield new DoubleVector(doubles, size, nulls);
      }
      case BYTES -> {
        TextBuilder entries = new TextBuilder(size);
        values.forEach(value -> entries.add(value == null ? "" : (String) value));
        yield TextVector.plain(type, entries.build(), nulls);
      }
    };
  }

  private static Vector ofUnits(
      DataType type, List<? extends @Nullable Object> values, boolean @Nullable [] nulls) {
    int size = values.size();
    long[] highs = new long[size];
    long[] lows = new long[size];
    for (int row = 0; row < size; row++) {
      Object value = values.get(row);
      if (value != null && type.isFloating()) {
        FloatingDecimal key = new FloatingDecimal().set(Values.toNumber(value, type));
        if (!key.encode()) {
          throw new IllegalArgumentException(value + " is not a value of " + type);
        }
        highs[row] = key.high();
        lows[row] = key.low();
      } else if (value instanceof BigDecimal decimal) {
        BigInteger units = decimal.setScale(type.scale(), RoundingMode.UNNECESSARY).unscaledValue();
        highs[row] = Decimals.highBits(units);
        lows[row] = units.longValue();
      } else if (value != null) {
        lows[row] = Values.toUnits(value, type);
        highs[row] = lows[row] >> 63;
      }
    }
    return new WideVector(type, highs, lows, size, nulls).narrowed();
  }

  /** One value, or NULL, in every row. */
  public static Vector repeat(DataType type, @Nullable Object value, int size) {
    return of(type, Collections.<@Nullable Object>singletonList(value)).take(new int[size], size);
  }

  /** The rows of all the pieces, in order. They have the working scale of the given type. */
  public static Vector concat(DataType type, List<Vector> pieces) {
    if (pieces.size() == 1) {
      return pieces.get(0);
    }
    int size = checkedSize(pieces.stream().mapToLong(Vector::size).sum());
    boolean[] nulls = null;
    if (pieces.stream().anyMatch(piece -> piece.nulls() != null)) {
      nulls =
          join(
              new boolean[size],
              pieces,
              piece -> piece.nulls() == null ? new boolean[piece.size()] : piece.nulls());
    }
    return switch (type.physicalType()) {
      case LONG, DECIMAL -> concatUnits(type, pieces, size, nulls);
      case DOUBLE ->
          new DoubleVector(
              join(new double[size], pieces, piece -> ((DoubleVector) piece).values()),
              size,
              nulls);
      case BYTES -> concatText(type, pieces, size, nulls);
    };
  }

  private static Vector concatUnits(
      DataType type, List<Vector> pieces, int size, boolean @Nullable [] nulls) {
    if (pieces.stream().anyMatch(piece -> piece instanceof WideVector)) {
      long[] highs = join(new long[size], pieces, piece -> WideVector.of(piece).highs());
      long[] lows = join(new long[size], pieces, piece -> WideVector.of(piece).lows());
      return new WideVector(type, highs, lows, size, nulls);
    }
    long[] values = join(new long[size], pieces, piece -> ((LongVector) piece).values());
    LongBounds bounds =
        pieces.stream()
            .map(piece -> ((LongVector) piece).bounds())
            .reduce(LongBounds::union)
            .orElse(LongBounds.ALL);
    return new LongVector(type, values, size, nulls, bounds);
  }

  static int checkedSize(long rows) {
    if (rows > 1 << 30) {
      throw new CoppiceException(
          ErrorCode.LIMIT_EXCEEDED,
          "an intermediate result of " + rows + " rows is too large to hold; the limit is 2^30");
    }
    return (int) rows;
  }

  private static <A> A join(A target, List<Vector> pieces, Function<Vector, A> array) {
    int at = 0;
    for (Vector piece : pieces) {
      YieldPoint.passBefore(at);
      System.arraycopy(array.apply(piece), 0, target, at, piece.size());
      at += piece.size();
    }
    return target;
  }

  /** Keeps the codes into entries that the rows use well, and copies out the text of the others. */
  private static Vector concatText(
      DataType type, List<Vector> pieces, int size, boolean @Nullable [] nulls) {
    IdentityHashMap<TextArray, Integer> rowsUsing = new IdentityHashMap<>();
    pieces.forEach(
        piece -> rowsUsing.merge(((TextVector) piece).entries(), piece.size(), Integer::sum));
    if (rowsUsing.size() == 1) {
      int[] codes = join(new int[size], pieces, piece -> ((TextVector) piece).codes());
      return new TextVector(type, ((TextVector) pieces.get(0)).entries(), codes, size, nulls);
    }
    IdentityHashMap<TextArray, Integer> firstCodes = new IdentityHashMap<>();
    long textBytes = 0;
    int entryCount = 0;
    for (Map.Entry<TextArray, Integer> each : rowsUsing.entrySet()) {
      TextArray source = each.getKey();
      int copied = Math.min(source.size(), each.getValue());
      textBytes += (long) source.byteCount() * copied / Math.max(1, source.size());
      entryCount += copied;
    }
    TextBuilder entries = new TextBuilder(entryCount, textBytes);
    int[] codes = new int[size];
    int at = 0;
    for (Vector piece : pieces) {
      YieldPoint.passBefore(at);
      TextArray source = ((TextVector) piece).entries();
      int[] sourceCodes = ((TextVector) piece).codes();
      if (source.size() > rowsUsing.getOrDefault(source, 0)) {
        for (int row = 0; row < piece.size(); row++) {
          codes[at++] = entries.size();
          entries.add(source, sourceCodes[row]);
        }
      } else {
        int first = firstCodes.computeIfAbsent(source, shared -> addAll(entries, shared));
        for (int row = 0; row < piece.size(); row++) {
          codes[at++] = first + sourceCodes[row];
        }
      }
    }
    TextVector all = new TextVector(type, entries.build(), codes, size, nulls);
    return entries.size() <= size / ROWS_PER_SHARED_ENTRY ? withDistinctEntries(all) : all;
  }

  /** Pieces that each have few entries mostly have the same ones. */
  private static TextVector withDistinctEntries(TextVector text) {
    TextInterner distinct = new TextInterner();
    int[] ids =
        new TextInterner.Translator(distinct)
            .intern(TextVector.plain(text.type(), text.entries(), null));
    return new TextVector(
        text.type(),
        distinct.entries(),
        RowNumbers.take(ids, text.codes(), text.size()),
        text.size(),
        text.nulls());
  }

  private static int addAll(TextBuilder entries, TextArray source) {
    int first = entries.size();
    for (int entry = 0; entry < source.size(); entry++) {
      entries.add(source, entry);
    }
    return first;
  }
}
