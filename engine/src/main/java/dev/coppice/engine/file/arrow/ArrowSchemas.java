package dev.coppice.engine.file.arrow;

import com.google.flatbuffers.FlatBufferBuilder;
import dev.coppice.storage.catalog.table.Column;
import dev.coppice.storage.core.type.DataType;
import java.util.List;
import org.apache.arrow.flatbuf.Date;
import org.apache.arrow.flatbuf.DateUnit;
import org.apache.arrow.flatbuf.Decimal;
import org.apache.arrow.flatbuf.Endianness;
import org.apache.arrow.flatbuf.Field;
import org.apache.arrow.flatbuf.FloatingPoint;
import org.apache.arrow.flatbuf.Int;
import org.apache.arrow.flatbuf.Precision;
import org.apache.arrow.flatbuf.Schema;
import org.apache.arrow.flatbuf.TimeUnit;
import org.apache.arrow.flatbuf.Timestamp;
import org.apache.arrow.flatbuf.Type;

/** How a file declares each of our types. */
final class ArrowSchemas {
  private record Declared(byte tag, int table) {}

  private ArrowSchemas() {}

  static int write(List<Column> columns, boolean isZoned, FlatBufferBuilder builder) {
    int[] fields = new int[columns.size()];
    for (int at = 0; at < fields.length; at++) {
      Declared type = declare(columns.get(at).type(), isZoned, builder);
      int name = builder.createString(columns.get(at).name());
      int children = Field.createChildrenVector(builder, new int[0]);
      fields[at] = Field.createField(builder, name, true, type.tag(), type.table(), 0, children, 0);
    }
    return Schema.createSchema(
        builder, Endianness.Little, Schema.createFieldsVector(builder, fields), 0, 0);
  }

  /** The bytes of an integer, a date or a timestamp. */
  static int widthOf(DataType type) {
    return switch (type.kind()) {
      case SMALLINT -> Short.BYTES;
      case INTEGER, DATE -> Integer.BYTES;
      case BIGINT, TIMESTAMP -> Long.BYTES;
      case NULL,
          BOOLEAN,
          DECIMAL,
          DAYS,
          NUMBER,
          DOUBLE,
          CHAR,
          VARCHAR,
          MONTH_INTERVAL,
          DAY_INTERVAL,
          TIME_INTERVAL ->
          throw new IllegalArgumentException(type + " is not written as an integer");
    };
  }

  private static Declared declare(DataType type, boolean isZoned, FlatBufferBuilder builder) {
    return switch (type.kind()) {
      case BOOLEAN -> bare(Type.Bool, builder);
      case CHAR, VARCHAR -> bare(Type.Utf8, builder);
      case SMALLINT, INTEGER, BIGINT ->
          new Declared(Type.Int, Int.createInt(builder, 8 * widthOf(type), true));
      case DECIMAL, NUMBER, DAYS ->
          new Declared(
              Type.Decimal, Decimal.createDecimal(builder, type.precision(), type.scale(), 128));
      case DOUBLE ->
          new Declared(
              Type.FloatingPoint, FloatingPoint.createFloatingPoint(builder, Precision.DOUBLE));
      case DATE -> new Declared(Type.Date, Date.createDate(builder, DateUnit.DAY));
      case TIMESTAMP ->
          new Declared(
              Type.Timestamp,
              Timestamp.createTimestamp(
                  builder, TimeUnit.MICROSECOND, isZoned ? builder.createString("UTC") : 0));
      case NULL, MONTH_INTERVAL, DAY_INTERVAL, TIME_INTERVAL ->
          throw new IllegalArgumentException(type + " is not storable");
    };
  }

  private static Declared bare(byte tag, FlatBufferBuilder builder) {
    builder.startTable(0);
    return new Declared(tag, builder.endTable());
  }
}
