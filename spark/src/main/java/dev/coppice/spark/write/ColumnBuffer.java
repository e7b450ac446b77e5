package dev.coppice.spark.write;

import dev.coppice.storage.catalog.table.Column;
import dev.coppice.storage.catalog.table.Table;
import dev.coppice.storage.core.error.CoppiceException;
import dev.coppice.storage.core.error.ErrorCode;
import dev.coppice.storage.core.error.ProductLimit;
import dev.coppice.storage.core.type.DataType;
import dev.coppice.storage.core.type.Decimals;
import dev.coppice.storage.core.type.FloatingDecimal;
import dev.coppice.storage.core.type.TypeKind;
import dev.coppice.storage.core.type.Values;
import dev.coppice.storage.core.vector.Batch;
import dev.coppice.storage.core.vector.LongVector;
import dev.coppice.storage.core.vector.TextBuilder;
import dev.coppice.storage.core.vector.TextVector;
import dev.coppice.storage.core.vector.Vector;
import dev.coppice.storage.core.vector.Vectors;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.types.Decimal;
import org.apache.spark.sql.types.DecimalType;
import org.apache.spark.sql.types.StructType;
import org.apache.spark.unsafe.types.UTF8String;
import org.jspecify.annotations.Nullable;

/** Collects one column of Spark's rows into vectors, and refuses what the column cannot hold. */
final class ColumnBuffer {
  private final String name;
  private final DataType type;
  private final int position;
  private final boolean isLong;

  /** The places of a decimal in Spark's rows. */
  private final int scale;

  /** The microseconds between a timestamp column's values. */
  private final long tick;

  private long[] longs = new long[Batch.TARGET_SIZE];
  private boolean @Nullable [] nulls;
  private TextBuilder texts = new TextBuilder(0);

  /** For doubles, and for decimals of many digits. */
  private final List<@Nullable Object> others = new ArrayList<>();

  private int size;

  ColumnBuffer(Table table, int position, StructType rows) {
    Column column = table.columns().get(position);
    this.name = table.name() + "." + column.name();
    scale = rows.fields()[position].dataType() instanceof DecimalType given ? given.scale() : 0;
    this.type = column.type().isFloating() ? column.type().narrowedToScale(scale) : column.type();
    this.position = position;
    tick =
        type.kind() == TypeKind.TIMESTAMP
            ? (long) Math.pow(10, DataType.SECOND_PLACES - type.secondPlaces())
            : 1;
    isLong = type.isDiscrete() && !(type.isDecimal() && type.precision() > Decimals.LONG_DIGITS);
  }

  void add(InternalRow row) {
    boolean isNull = row.isNullAt(position);
    if (isNull) {
      nulls = nulls == null ? new boolean[Batch.TARGET_SIZE] : nulls;
      nulls[size] = true;
    }
    if (isLong) {
      longs[size] = isNull ? 0 : unitsOf(row);
    } else if (type.isText()) {
      byte[] text = isNull ? new byte[0] : checked(textOf(row)).getBytes();
      texts.append(text, 0, text.length);
      texts.endEntry();
    } else if (isNull) {
      others.add(null);
    } else {
      others.add(type.isDecimal() ? numberOf(row) : (Object) row.getDouble(position));
    }
    size++;
  }

  private long unitsOf(InternalRow row) {
    return switch (type.kind()) {
      case BOOLEAN -> row.getBoolean(position) ? 1 : 0;
      case SMALLINT -> row.getShort(position);
      case INTEGER -> row.getInt(position);
      case DATE -> inCalendar(row.getInt(position));
      case TIMESTAMP -> inCalendar(rounded(row.getLong(position)));
      case BIGINT -> row.getLong(position);
      case DECIMAL, NUMBER, DAYS -> decimalOf(row).toUnscaledLong();
      case NULL, DOUBLE, CHAR, VARCHAR, MONTH_INTERVAL, DAY_INTERVAL, TIME_INTERVAL ->
          throw new IllegalArgumentException("no column of longs is " + type);
    };
  }

  private Decimal decimalOf(InternalRow row) {
    return row.getDecimal(position, Math.min(type.precision(), DataType.MAX_PRECISION), scale);
  }

  private BigDecimal numberOf(InternalRow row) {
    BigDecimal value = decimalOf(row).toJavaBigDecimal();
    return type.isFloating() ? FloatingDecimal.round(value) : value;
  }

  private UTF8String textOf(InternalRow row) {
    UTF8String text = row.getUTF8String(position);
    return type.kind() == TypeKind.CHAR ? text.trimRight() : text;
  }

  /** To the nearest tick, with halves going up. */
  private long rounded(long micros) {
    return Math.floorDiv(micros + tick / 2, tick) * tick;
  }

  private long inCalendar(long units) {
    if (units < type.kind().least() || units > type.kind().greatest()) {
      throw refusal(
          ErrorCode.DATE_OUT_OF_RANGE,
          Values.toSql(Values.fromUnits(units, type)) + " is not within the years 1 to 9999");
    }
    return units;
  }

  private UTF8String checked(UTF8String text) {
    if (!text.isValid()) {
      throw refusal(ErrorCode.INVALID_CONVERSION, quoted(text) + " is not valid UTF-8");
    } else if (text.numBytes() > ProductLimit.TEXT_BYTES.value()) {
      throw ProductLimit.TEXT_BYTES.exceeded().at("column " + name);
    } else if (type.precision() > 0
        && text.numBytes() > type.precision()
        && text.numChars() > type.precision()) {
      throw refusal(ErrorCode.TEXT_TOO_LONG, quoted(text) + " is too long for " + type);
    }
    return text;
  }

  private static String quoted(UTF8String text) {
    return Values.toSql(text.substring(0, 80).toString());
  }

  private CoppiceException refusal(ErrorCode code, String reason) {
    return new CoppiceException(code, reason).at("column " + name);
  }

  int textBytes() {
    return texts.byteCount();
  }

  /** The values so far. It then starts anew. */
  Vector take() {
    Vector vector =
        isLong
            ? new LongVector(type, longs, size, nulls)
            : type.isText()
                ? TextVector.plain(type, texts.build(), nulls)
                : Vectors.of(type, others);
    longs = isLong ? new long[Batch.TARGET_SIZE] : longs;
    texts = type.isText() ? new TextBuilder(size) : texts;
    others.clear();
    nulls = null;
    size = 0;
    return vector;
  }
}
