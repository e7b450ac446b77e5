package dev.coppice.storage.column;

import dev.coppice.storage.arrow.ArrowColumn;
import dev.coppice.storage.catalog.Column;
import dev.coppice.storage.catalog.ColumnStatistics;
import dev.coppice.storage.catalog.DistinctSketch;
import dev.coppice.storage.type.Kind;
import dev.coppice.storage.vector.DoubleVector;
import dev.coppice.storage.vector.FloatingVectors;
import dev.coppice.storage.vector.LongVector;
import dev.coppice.storage.vector.TextArray;
import dev.coppice.storage.vector.TextVector;
import dev.coppice.storage.vector.Vector;
import dev.coppice.storage.vector.WideVector;
import dev.coppice.storage.work.YieldPoint;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** A column on its way into a segment, in the encoding that suits its values. */
public record EncodedColumn(ArrowColumn arrow, ColumnStatistics statistics) {
  private static final int SMALL_DICTIONARY = 1 << 16;

  /** Encodes values of the column's type, at any working scale. */
  public static EncodedColumn of(Column column, Vector given) {
    Vector values =
        given instanceof WideVector wide && !given.type().isFloating()
            ? WideColumn.withoutSparePlaces(wide)
            : FloatingVectors.atCommonScale(given);
    YieldPoint.pass();
    int nullCount = Summaries.nullCount(values);
    DistinctSketch distinct = Summaries.distinct(values);
    YieldPoint.pass();
    Encoding encoding = encode(values, distinct);
    YieldPoint.pass();

    Map<String, String> properties = new HashMap<>(encoding.properties());
    properties.put(StoredColumn.TYPE, column.type().toString());
    List<ByteBuffer> buffers = new ArrayList<>(List.of(Validity.encode(values, nullCount)));
    buffers.addAll(encoding.buffers());
    int scale = Math.max(0, Integer.parseInt(properties.getOrDefault(StoredColumn.SCALE, "0")));
    if (column.type().kind() == Kind.CHAR
        && values instanceof TextVector text
        && text.withoutPadding() == text) {
      scale = ColumnStatistics.UNPADDED;
    }
    return new EncodedColumn(
        new ArrowColumn(
            column.name(), encoding.type(), properties, nullCount, buffers, encoding.dictionary()),
        new ColumnStatistics(Summaries.range(values, column.type()), nullCount, scale, distinct));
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
    return CompressedTextColumn.encode(rows).orElseGet(() -> PlainTextColumn.encode(rows));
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
