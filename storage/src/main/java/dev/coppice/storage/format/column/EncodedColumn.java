package dev.coppice.storage.format.column;

import dev.coppice.storage.catalog.segment.DistinctSketch;
import dev.coppice.storage.catalog.segment.ZoneMap;
import dev.coppice.storage.catalog.table.Column;
import dev.coppice.storage.core.type.TypeKind;
import dev.coppice.storage.core.vector.DoubleVector;
import dev.coppice.storage.core.vector.FloatingVectors;
import dev.coppice.storage.core.vector.LongVector;
import dev.coppice.storage.core.vector.TextArray;
import dev.coppice.storage.core.vector.TextVector;
import dev.coppice.storage.core.vector.Vector;
import dev.coppice.storage.core.vector.WideVector;
import dev.coppice.storage.core.work.YieldPoint;
import dev.coppice.storage.format.arrow.ArrowColumn;
import dev.coppice.storage.format.column.StoredColumn.Encoding;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** A column on its way into a segment, in the encoding that suits its values. */
public record EncodedColumn(ArrowColumn arrow, ZoneMap statistics) {
  private static final int SMALL_DICTIONARY = 1 << 16;

  /** Encodes values of the column's type, at any working scale. */
  public static EncodedColumn of(Column column, Vector given) {
    Vector values =
        given instanceof WideVector wide && !given.type().isFloating()
            ? WideColumn.withoutSparePlaces(wide)
            : FloatingVectors.atCommonScale(given);
    YieldPoint.pass();
    int nullCount = ZoneMapBuilder.nullCount(values);
    DistinctSketch distinct = ZoneMapBuilder.distinct(values);
    YieldPoint.pass();
    Encoding encoding = encode(values, distinct);
    YieldPoint.pass();

    Map<String, String> properties = new HashMap<>(encoding.properties());
    properties.put(StoredColumn.TYPE, column.type().toString());
    List<ByteBuffer> buffers = new ArrayList<>(List.of(Validity.encode(values, nullCount)));
    buffers.addAll(encoding.buffers());
    int scale = Math.max(0, Integer.parseInt(properties.getOrDefault(StoredColumn.SCALE, "0")));
    if (column.type().kind() == TypeKind.CHAR
        && values instanceof TextVector text
        && text.withoutPadding() == text) {
      scale = ZoneMap.UNPADDED;
    }
    return new EncodedColumn(
        new ArrowColumn(
            column.name(), encoding.type(), properties, nullCount, buffers, encoding.dictionary()),
        new ZoneMap(ZoneMapBuilder.range(values, column.type()), nullCount, scale, distinct));
  }

  private static Encoding encode(Vector values, DistinctSketch distinct) {
    if (values instanceof LongVector longs) {
      return NumberColumn.encode(longs);
    } else if (values instanceof WideVector wide) {
      return WideColumn.encode(wide);
    } else if (values instanceof DoubleVector doubles) {
      return DoubleColumn.encode(doubles);
    }
    TextVector text = (TextVector) values;
    if (isRepetitive(text, distinct.estimate())) {
      return DictionaryColumn.encode(text);
    }
    TextArray rows = PlainTextColumn.textByRow(text);
    return FsstColumn.encode(rows).orElseGet(() -> PlainTextColumn.encode(rows));
  }

  private static boolean isRepetitive(TextVector text, double distinct) {
    if (distinct <= Math.min(SMALL_DICTIONARY, text.size() / 2)) {
      return distinct > 0;
    }
    // A few long values that repeat among many short ones must not swell the file.
    long plainBytes = 0;
    for (int row = 0; row < text.size(); row++) {
      plainBytes += text.isNull(row) ? 0 : text.entries().length(text.codes()[row]);
    }
    return plainBytes > 4 * Math.max(text.bytes(), text.entries().byteCount());
  }
}
