package dev.coppice.storage.format.arrow;

import java.nio.ByteBuffer;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import org.apache.arrow.flatbuf.Field;
import org.apache.arrow.flatbuf.Int;
import org.apache.arrow.flatbuf.Type;

/**
 * Presents a field of format 1, which has an Arrow row for each row, as one of today. Its codes and
 * offsets of whole bytes are just bit-packed ones of that width.
 */
final class Format1Fields {
  /** The zone map, in Base64. */
  private static final String BLOCKS = "coppice.blocks";

  private Format1Fields() {}

  /** The buffers are in Arrow's order, with those of the dictionary last. */
  static ArrowColumn column(Field field, Map<String, String> metadata, List<ByteBuffer> buffers) {
    ArrowColumn.Builder column =
        new ArrowColumn.Builder().part(ColumnPart.VALIDITY, buffers.get(0));
    String blocks = metadata.remove(BLOCKS);
    if (blocks != null) {
      column.part(ColumnPart.ZONE_MAP, ByteBuffer.wrap(Base64.getDecoder().decode(blocks)));
    }
    metadata.forEach(column::property);
    ByteBuffer last = buffers.get(buffers.size() - 1);
    if (field.dictionary() != null) {
      column.encoding(ColumnEncoding.DICTIONARY);
      column.part(ColumnPart.DICTIONARY_OFFSETS, buffers.get(3)).part(ColumnPart.VALUES, last);
      addCodes(column, buffers.get(1), field.dictionary().indexType().bitWidth());
    } else if (field.typeType() == Type.Int) {
      column.encoding(ColumnEncoding.FRAME_OF_REFERENCE);
      addCodes(column, last, ((Int) field.type(new Int())).bitWidth());
    } else {
      column.encoding(encodingOf(field)).part(ColumnPart.VALUES, last);
      if (buffers.size() > 2) {
        addCodes(column, buffers.get(1), Integer.SIZE);
      }
    }
    return column.build(field.name());
  }

  private static ColumnEncoding encodingOf(Field field) {
    return switch (field.typeType()) {
      case Type.Decimal -> ColumnEncoding.DECIMAL128;
      case Type.FloatingPoint -> ColumnEncoding.FLOAT64;
      case Type.Binary -> ColumnEncoding.FSST;
      default -> ColumnEncoding.UTF8;
    };
  }

  /** Codes of four bytes never had their top bit set. */
  private static void addCodes(ArrowColumn.Builder column, ByteBuffer codes, int width) {
    column.encoding(ColumnEncoding.BIT_PACKED).part(ColumnPart.CODES, codes);
    column.property(FieldProperties.BITS, width == Integer.SIZE ? width - 1 : width);
  }
}
