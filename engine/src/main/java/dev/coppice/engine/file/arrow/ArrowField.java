package dev.coppice.engine.file.arrow;

import static java.util.Objects.requireNonNull;

import dev.coppice.engine.file.codec.ByteSource;
import dev.coppice.engine.file.typed.LogicalTypeDecoder;
import dev.coppice.engine.file.typed.TypedFile;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.stream.IntStream;
import org.apache.arrow.flatbuf.Date;
import org.apache.arrow.flatbuf.DateUnit;
import org.apache.arrow.flatbuf.Decimal;
import org.apache.arrow.flatbuf.Field;
import org.apache.arrow.flatbuf.FixedSizeBinary;
import org.apache.arrow.flatbuf.FloatingPoint;
import org.apache.arrow.flatbuf.Int;
import org.apache.arrow.flatbuf.Precision;
import org.apache.arrow.flatbuf.Timestamp;
import org.apache.arrow.flatbuf.Type;
import org.jspecify.annotations.Nullable;

/**
 * A column of a file's schema.
 *
 * @param values null if they cannot be read
 * @param codes of a column whose values are in the dictionary with that id
 * @param layout what it takes up in a record batch, whether it can be read or not
 */
record ArrowField(
    TypedFile.Declared declared,
    @Nullable ArrayType values,
    @Nullable ArrayType codes,
    long dictionary,
    FieldLayout layout) {
  /** How an array lays out its values. */
  enum Arrangement {
    NOTHING,
    BITS,
    FIXED,
    OFFSETS,
    VIEWS
  }

  /** The width is the bytes of a value, of an offset or of a view. */
  record ArrayType(Arrangement arrangement, int width, LogicalTypeDecoder decoder) {}

  private static final List<TimeUnit> UNITS =
      List.of(TimeUnit.SECONDS, TimeUnit.MILLISECONDS, TimeUnit.MICROSECONDS, TimeUnit.NANOSECONDS);

  static ArrowField of(Field field) {
    ArrayType values = arrayTypeOf(field);
    TypedFile.Declared declared =
        new TypedFile.Declared(
            textOf(field.nameAsByteBuffer()),
            values == null ? null : values.decoder(),
            (field.childrenLength() > 0 ? "the nested type " : "the type ") + nameOf(field));
    if (field.dictionary() == null) {
      return new ArrowField(declared, values, null, 0, FieldLayout.of(field));
    }
    Int index = field.dictionary().indexType();
    ArrayType codes =
        index == null ? integer(Integer.SIZE, true) : integer(index.bitWidth(), index.isSigned());
    return new ArrowField(declared, values, codes, field.dictionary().id(), FieldLayout.of(field));
  }

  /** Unlike the getters of strings, this checks the stated length before it makes room. */
  private static String textOf(@Nullable ByteBuffer spelling) {
    return spelling == null ? "" : StandardCharsets.UTF_8.decode(spelling).toString();
  }

  /** What its record batches hold, if it can be read. */
  ArrayType stored() {
    return requireNonNull(codes == null ? values : codes);
  }

  private static boolean isUuid(Field field) {
    return ((FixedSizeBinary) field.type(new FixedSizeBinary())).byteWidth() == 2 * Long.BYTES
        && IntStream.range(0, field.customMetadataLength())
            .mapToObj(field::customMetadata)
            .anyMatch(
                entry ->
                    textOf(entry.keyAsByteBuffer()).equals("ARROW:extension:name")
                        && textOf(entry.valueAsByteBuffer()).equals("arrow.uuid"));
  }

  private static String nameOf(Field field) {
    byte tag = field.typeType();
    if (tag == Type.Decimal) {
      Decimal type = (Decimal) field.type(new Decimal());
      return "Decimal(%s,%s)".formatted(type.precision(), type.scale());
    }
    return tag >= 0 && tag < Type.names.length ? Type.name(tag) : "of a newer Arrow";
  }

  private static @Nullable ArrayType arrayTypeOf(Field field) {
    return switch (field.typeType()) {
      case Type.Null -> new ArrayType(Arrangement.NOTHING, 0, LogicalTypeDecoder.NULL);
      case Type.Bool -> new ArrayType(Arrangement.BITS, 0, LogicalTypeDecoder.BOOLEAN);
      case Type.Utf8, Type.Binary ->
          new ArrayType(Arrangement.OFFSETS, Integer.BYTES, LogicalTypeDecoder.TEXT);
      case Type.LargeUtf8, Type.LargeBinary ->
          new ArrayType(Arrangement.OFFSETS, Long.BYTES, LogicalTypeDecoder.TEXT);
      case Type.Utf8View, Type.BinaryView ->
          new ArrayType(Arrangement.VIEWS, 2 * Long.BYTES, LogicalTypeDecoder.TEXT);
      case Type.Int -> {
        Int type = (Int) field.type(new Int());
        yield integer(type.bitWidth(), type.isSigned());
      }
      case Type.FloatingPoint ->
          switch (((FloatingPoint) field.type(new FloatingPoint())).precision()) {
            case Precision.HALF -> fixed(Short.SIZE, LogicalTypeDecoder.HALF_FLOAT);
            case Precision.SINGLE -> fixed(Integer.SIZE, LogicalTypeDecoder.FLOAT);
            case Precision.DOUBLE -> fixed(Long.SIZE, LogicalTypeDecoder.DOUBLE);
            default -> null;
          };
      case Type.Decimal -> decimal((Decimal) field.type(new Decimal()));
      case Type.Date ->
          ((Date) field.type(new Date())).unit() == DateUnit.DAY
              ? fixed(Integer.SIZE, LogicalTypeDecoder.DAYS)
              : fixed(Long.SIZE, LogicalTypeDecoder.DAYS_AS_MILLIS);
      case Type.Timestamp -> {
        Timestamp type = (Timestamp) field.type(new Timestamp());
        boolean isZoned = !textOf(type.timezoneAsByteBuffer()).isEmpty();
        yield fixed(Long.SIZE, LogicalTypeDecoder.timestamp(UNITS.get(type.unit())).zoned(isZoned));
      }
      case Type.FixedSizeBinary ->
          isUuid(field) ? fixed(2 * Long.SIZE, LogicalTypeDecoder.UUID_TEXT) : null;
      default -> null;
    };
  }

  private static @Nullable ArrayType decimal(Decimal type) {
    LogicalTypeDecoder decoder =
        LogicalTypeDecoder.decimal(type.precision(), type.scale(), ByteOrder.LITTLE_ENDIAN);
    return decoder == null ? null : fixed(type.bitWidth(), decoder);
  }

  private static ArrayType integer(int bits, boolean isSigned) {
    ByteSource.require(bits <= Long.SIZE);
    return fixed(bits, LogicalTypeDecoder.integer(bits, isSigned));
  }

  private static ArrayType fixed(int bits, LogicalTypeDecoder decoder) {
    ByteSource.require(Integer.bitCount(bits) == 1 && bits >= Byte.SIZE && bits <= 256);
    return new ArrayType(Arrangement.FIXED, bits / 8, decoder);
  }
}
