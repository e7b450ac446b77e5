package dev.coppice.engine.file.parquet;

import static java.util.Objects.requireNonNull;

import dev.coppice.engine.file.codec.ByteSource;
import dev.coppice.engine.file.typed.LogicalTypeDecoder;
import dev.coppice.engine.file.typed.TypedFile;
import java.nio.ByteOrder;
import java.util.UUID;
import java.util.concurrent.TimeUnit;
import org.apache.parquet.format.ConvertedType;
import org.apache.parquet.format.FieldRepetitionType;
import org.apache.parquet.format.LogicalType;
import org.apache.parquet.format.SchemaElement;
import org.apache.parquet.format.Type;
import org.jspecify.annotations.Nullable;

/**
 * A column of a file's schema.
 *
 * @param width the bytes of a value; 0 for a truth value or a string of any length
 */
record ParquetColumn(
    String name, Type stored, int width, boolean isOptional, LogicalTypeDecoder decoder) {
  /**
   * A column at the top of the schema.
   *
   * @param isSparks whether Spark wrote the file, whose INT96 are instants while those of others
   *     need not be
   */
  static TypedFile.Declared declared(SchemaElement element, boolean isSparks) {
    String name = requireNonNull(element.getName());
    if (element.getNum_children() > 0
        || element.getType() == null
        || element.getRepetition_type() == FieldRepetitionType.REPEATED) {
      return new TypedFile.Declared(name, null, "a nested type (a list, a map or a struct)");
    }
    return new TypedFile.Declared(
        name, decoderOf(element, isSparks), "the type " + nameOf(element));
  }

  static ParquetColumn of(SchemaElement element, LogicalTypeDecoder decoder) {
    Type stored = requireNonNull(element.getType());
    int width =
        switch (stored) {
          case BOOLEAN, BYTE_ARRAY -> 0;
          case INT32, FLOAT -> Integer.BYTES;
          case INT64, DOUBLE -> Long.BYTES;
          case INT96 -> Integer.BYTES + Long.BYTES;
          case FIXED_LEN_BYTE_ARRAY -> element.getType_length();
        };
    boolean isOptional = element.getRepetition_type() == FieldRepetitionType.OPTIONAL;
    return new ParquetColumn(requireNonNull(element.getName()), stored, width, isOptional, decoder);
  }

  /** Whether the values are stored as little-endian numbers. */
  boolean hasNumbers() {
    return width > 0 && stored != Type.INT96 && stored != Type.FIXED_LEN_BYTE_ARRAY;
  }

  private static String nameOf(SchemaElement element) {
    LogicalType logical = element.getLogicalType();
    if (element.getConverted_type() == ConvertedType.DECIMAL) {
      return "DECIMAL(%s,%s)".formatted(element.getPrecision(), element.getScale());
    } else if (logical != null) {
      return logical.isSet() ? logical.getSetField().name() : "of a newer Parquet";
    }
    return String.valueOf(
        element.isSetConverted_type() ? element.getConverted_type() : element.getType());
  }

  /** Newer writers give a logical type, older ones a converted type, and some neither. */
  private static @Nullable LogicalTypeDecoder decoderOf(SchemaElement element, boolean isSparks) {
    LogicalType logical = element.getLogicalType();
    ConvertedType converted = element.getConverted_type();
    if (logical != null) {
      return logical.isSet() ? logical(logical, element) : null;
    } else if (converted != null) {
      return converted(converted, element);
    }
    return switch (requireNonNull(element.getType())) {
      case BOOLEAN -> LogicalTypeDecoder.BOOLEAN;
      case INT32 -> LogicalTypeDecoder.integer(Integer.SIZE, true);
      case INT64 -> LogicalTypeDecoder.integer(Long.SIZE, true);
      case INT96 -> LogicalTypeDecoder.JULIAN_TIMESTAMP.zoned(isSparks);
      case FLOAT -> LogicalTypeDecoder.FLOAT;
      case DOUBLE -> LogicalTypeDecoder.DOUBLE;
      case BYTE_ARRAY -> LogicalTypeDecoder.TEXT;
      case FIXED_LEN_BYTE_ARRAY -> null;
    };
  }

  private static @Nullable LogicalTypeDecoder logical(LogicalType type, SchemaElement element) {
    return switch (type.getSetField()) {
      case STRING, ENUM, JSON -> text(element);
      case UUID -> element.getType_length() == 2 * Long.BYTES ? LogicalTypeDecoder.UUID_TEXT : null;
      case DECIMAL ->
          LogicalTypeDecoder.decimal(
              type.getDECIMAL().getPrecision(), type.getDECIMAL().getScale(), ByteOrder.BIG_ENDIAN);
      case DATE -> LogicalTypeDecoder.DAYS;
      case TIMESTAMP ->
          LogicalTypeDecoder.timestamp(
                  switch (requireNonNull(type.getTIMESTAMP().getUnit()).getSetField()) {
                    case MILLIS -> TimeUnit.MILLISECONDS;
                    case MICROS -> TimeUnit.MICROSECONDS;
                    case NANOS -> TimeUnit.NANOSECONDS;
                  })
              .zoned(type.getTIMESTAMP().isIsAdjustedToUTC());
      case INTEGER ->
          LogicalTypeDecoder.integer(
              type.getINTEGER().getBitWidth(), type.getINTEGER().isIsSigned());
      case FLOAT16 ->
          element.getType_length() == Short.BYTES ? LogicalTypeDecoder.HALF_FLOAT : null;
      case UNKNOWN -> LogicalTypeDecoder.NULL;
      default -> null;
    };
  }

  private static @Nullable LogicalTypeDecoder converted(ConvertedType type, SchemaElement element) {
    String name = type.name();
    return switch (type) {
      case UTF8, ENUM, JSON -> text(element);
      case DECIMAL ->
          LogicalTypeDecoder.decimal(
              element.getPrecision(), element.getScale(), ByteOrder.BIG_ENDIAN);
      case DATE -> LogicalTypeDecoder.DAYS;
      case TIMESTAMP_MILLIS -> LogicalTypeDecoder.timestamp(TimeUnit.MILLISECONDS).zoned(true);
      case TIMESTAMP_MICROS -> LogicalTypeDecoder.timestamp(TimeUnit.MICROSECONDS).zoned(true);
      case INT_8, INT_16, INT_32, INT_64, UINT_8, UINT_16, UINT_32, UINT_64 ->
          LogicalTypeDecoder.integer(
              Integer.parseInt(name.substring(name.indexOf('_') + 1)), name.startsWith("INT"));
      default -> null;
    };
  }

  private static LogicalTypeDecoder text(SchemaElement element) {
    ByteSource.require(
        element.getType() == Type.BYTE_ARRAY || element.getType() == Type.FIXED_LEN_BYTE_ARRAY);
    return LogicalTypeDecoder.TEXT;
  }
}
