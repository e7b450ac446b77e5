package dev.coppice.engine.session;

import dev.coppice.storage.core.type.DataType;
import dev.coppice.storage.core.type.Decimals;
import dev.coppice.storage.core.type.PhysicalType;
import dev.coppice.storage.core.type.Values;
import dev.coppice.storage.core.vector.DoubleVector;
import dev.coppice.storage.core.vector.LongVector;
import dev.coppice.storage.core.vector.TextBuilder;
import dev.coppice.storage.core.vector.TextVector;
import dev.coppice.storage.core.vector.Vector;
import dev.coppice.storage.core.vector.Vectors;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Collects the values that are bound to one parameter, straight into the arrays of a vector. */
final class BindColumn {
  private static final int FIRST_CAPACITY = 16;

  private final DataType type;
  private final @Nullable TextBuilder texts;

  /** Only decimals that may not fit a long wait as objects. */
  private final @Nullable List<@Nullable Object> wide;

  /** Counts of the type's unit, or the bits of doubles. */
  private long[] units;

  private boolean[] nulls;
  private boolean anyNull;
  private int size;

  BindColumn(DataType type) {
    this.type = type;
    texts = type.isText() ? new TextBuilder(FIRST_CAPACITY) : null;
    wide = type.isDecimal() && type.precision() > Decimals.LONG_DIGITS ? new ArrayList<>() : null;
    units = new long[FIRST_CAPACITY];
    nulls = new boolean[FIRST_CAPACITY];
  }

  /** Takes NULL or a value of the type. */
  void add(@Nullable Object value) {
    if (size == nulls.length) {
      units = Arrays.copyOf(units, 2 * size);
      nulls = Arrays.copyOf(nulls, 2 * size);
    }
    if (texts != null) {
      texts.add(value == null ? "" : (String) value);
    } else if (wide != null) {
      wide.add(value);
    } else if (value instanceof Double real) {
      units[size] = Double.doubleToRawLongBits(real);
    } else if (value instanceof BigDecimal decimal) {
      units[size] = decimal.scaleByPowerOfTen(type.scale()).longValue();
    } else if (value != null) {
      units[size] = Values.toUnits(value, type);
    }
    anyNull |= value == null;
    nulls[size++] = value == null;
  }

  Vector toVector() {
    boolean[] mask = anyNull ? Arrays.copyOf(nulls, size) : null;
    if (texts != null) {
      return TextVector.plain(type, texts.build(), mask);
    } else if (wide != null) {
      return Vectors.of(type, wide);
    } else if (type.physicalType() == PhysicalType.DOUBLE) {
      return new DoubleVector(
          Arrays.stream(units, 0, size).mapToDouble(Double::longBitsToDouble).toArray(),
          size,
          mask);
    }
    long[] exact = size == units.length ? units : Arrays.copyOf(units, size);
    return new LongVector(type, exact, size, mask).measured();
  }
}
