package dev.coppice.spark.read;

import static java.util.Objects.requireNonNull;

import dev.coppice.storage.core.error.CoppiceException;
import dev.coppice.storage.core.error.ErrorCode;
import dev.coppice.storage.core.type.Decimals;
import dev.coppice.storage.core.vector.DoubleVector;
import dev.coppice.storage.core.vector.LongVector;
import dev.coppice.storage.core.vector.TextVector;
import dev.coppice.storage.core.vector.Vector;
import dev.coppice.storage.format.column.ZoneMapBuilder;
import java.math.BigDecimal;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.Decimal;
import org.apache.spark.sql.vectorized.ColumnVector;
import org.apache.spark.sql.vectorized.ColumnarArray;
import org.apache.spark.sql.vectorized.ColumnarMap;
import org.apache.spark.unsafe.types.UTF8String;
import org.jspecify.annotations.Nullable;

/** One of Coppice's vectors as one of Spark's, without a copy. */
final class VectorColumn extends ColumnVector {
  private static final long[] NO_LONGS = {};

  private final Vector vector;
  private final long[] longs;
  private final boolean @Nullable [] nulls;

  VectorColumn(Vector vector, DataType sparkType) {
    super(sparkType);
    this.vector = vector;
    longs = vector instanceof LongVector whole ? whole.values() : NO_LONGS;
    nulls = vector.nulls();
  }

  @Override
  public void close() {}

  @Override
  public boolean hasNull() {
    return vector.hasNull();
  }

  @Override
  public int numNulls() {
    return ZoneMapBuilder.nullCount(vector);
  }

  @Override
  public boolean isNullAt(int row) {
    return nulls != null && nulls[row];
  }

  @Override
  public boolean getBoolean(int row) {
    return longs[row] != 0;
  }

  @Override
  public short getShort(int row) {
    return (short) longs[row];
  }

  @Override
  public int getInt(int row) {
    return (int) longs[row];
  }

  @Override
  public long getLong(int row) {
    return longs[row];
  }

  @Override
  public double getDouble(int row) {
    return ((DoubleVector) vector).values()[row];
  }

  @Override
  public @Nullable Decimal getDecimal(int row, int precision, int scale) {
    if (isNullAt(row)) {
      return null;
    }
    if (precision <= Decimals.LONG_DIGITS && vector instanceof LongVector) {
      return Decimal.createUnsafe(longs[row], precision, scale);
    }
    BigDecimal value = (BigDecimal) requireNonNull(vector.get(row));
    if ((value.scale() > scale && value.stripTrailingZeros().scale() > scale)
        || (value.signum() != 0 && value.precision() - value.scale() > precision - scale)) {
      throw new CoppiceException(
          ErrorCode.OVERFLOW,
          "the NUMBER %s does not fit the DECIMAL(%s,%s) that Spark was given for its column; make the query again if the value is new, or else round the column through JDBC"
              .formatted(value.stripTrailingZeros(), precision, scale));
    }
    return Decimal.apply(value, precision, scale);
  }

  @Override
  public @Nullable UTF8String getUTF8String(int row) {
    if (isNullAt(row)) {
      return null;
    }
    TextVector text = (TextVector) vector;
    int entry = text.codes()[row];
    return UTF8String.fromBytes(
        text.entries().bytes(), text.entries().start(entry), text.entries().length(entry));
  }

  @Override
  public byte getByte(int row) {
    throw noSuchType();
  }

  @Override
  public float getFloat(int row) {
    throw noSuchType();
  }

  @Override
  public byte[] getBinary(int row) {
    throw noSuchType();
  }

  @Override
  public ColumnarArray getArray(int row) {
    throw noSuchType();
  }

  @Override
  public ColumnarMap getMap(int row) {
    throw noSuchType();
  }

  @Override
  public ColumnVector getChild(int ordinal) {
    throw noSuchType();
  }

  private UnsupportedOperationException noSuchType() {
    return new UnsupportedOperationException("the column is " + dataType());
  }
}
