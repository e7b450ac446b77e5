package dev.coppice.engine.file.parquet;

import dev.coppice.storage.catalog.table.Column;
import dev.coppice.storage.core.type.DataType;
import dev.coppice.storage.core.type.Decimals;
import org.apache.parquet.format.ConvertedType;
import org.apache.parquet.format.DateType;
import org.apache.parquet.format.DecimalType;
import org.apache.parquet.format.FieldRepetitionType;
import org.apache.parquet.format.IntType;
import org.apache.parquet.format.LogicalType;
import org.apache.parquet.format.MicroSeconds;
import org.apache.parquet.format.SchemaElement;
import org.apache.parquet.format.StringType;
import org.apache.parquet.format.TimeUnit;
import org.apache.parquet.format.TimestampType;
import org.apache.parquet.format.Type;

/** How a file declares each of our types. */
final class SchemaElements {
  private static final int INT_DIGITS = 9;

  private SchemaElements() {}

  static SchemaElement of(Column column, boolean isZoned) {
    SchemaElement element =
        new SchemaElement(column.name()).setRepetition_type(FieldRepetitionType.OPTIONAL);
    return switch (column.type().kind()) {
      case BOOLEAN -> element.setType(Type.BOOLEAN);
      case SMALLINT ->
          element
              .setType(Type.INT32)
              .setConverted_type(ConvertedType.INT_16)
              .setLogicalType(LogicalType.INTEGER(new IntType((byte) Short.SIZE, true)));
      case INTEGER -> element.setType(Type.INT32);
      case BIGINT -> element.setType(Type.INT64);
      case DOUBLE -> element.setType(Type.DOUBLE);
      case DECIMAL, NUMBER, DAYS -> decimal(element, column.type());
      case CHAR, VARCHAR ->
          element
              .setType(Type.BYTE_ARRAY)
              .setConverted_type(ConvertedType.UTF8)
              .setLogicalType(LogicalType.STRING(new StringType()));
      case DATE ->
          element
              .setType(Type.INT32)
              .setConverted_type(ConvertedType.DATE)
              .setLogicalType(LogicalType.DATE(new DateType()));
      case TIMESTAMP ->
          element
              .setType(Type.INT64)
              .setConverted_type(ConvertedType.TIMESTAMP_MICROS)
              .setLogicalType(
                  LogicalType.TIMESTAMP(
                      new TimestampType(isZoned, TimeUnit.MICROS(new MicroSeconds()))));
      case NULL, MONTH_INTERVAL, DAY_INTERVAL, TIME_INTERVAL ->
          throw new IllegalArgumentException(column.type() + " is not storable");
    };
  }

  private static SchemaElement decimal(SchemaElement element, DataType type) {
    if (type.precision() > Decimals.LONG_DIGITS) {
      element.setType(Type.FIXED_LEN_BYTE_ARRAY).setType_length(2 * Long.BYTES);
    } else {
      element.setType(type.precision() > INT_DIGITS ? Type.INT64 : Type.INT32);
    }
    return element
        .setConverted_type(ConvertedType.DECIMAL)
        .setPrecision(type.precision())
        .setScale(type.scale())
        .setLogicalType(LogicalType.DECIMAL(new DecimalType(type.scale(), type.precision())));
  }
}
