package dev.coppice.storage.format.encode;

import dev.coppice.storage.catalog.segment.ZoneMap;
import dev.coppice.storage.catalog.table.Column;
import dev.coppice.storage.core.set.Range;
import dev.coppice.storage.core.type.TypeKind;
import dev.coppice.storage.core.vector.DoubleVector;
import dev.coppice.storage.core.vector.LongVector;
import dev.coppice.storage.core.vector.TextVector;
import dev.coppice.storage.core.vector.Vector;
import dev.coppice.storage.core.vector.Vectors;
import dev.coppice.storage.core.vector.WideVector;
import dev.coppice.storage.core.work.YieldPoint;
import dev.coppice.storage.format.arrow.ArrowColumn;
import dev.coppice.storage.format.arrow.ColumnPart;
import dev.coppice.storage.format.arrow.FieldProperties;
import dev.coppice.storage.format.column.ZoneMapBuilder;
import java.nio.ByteBuffer;
import java.util.List;

/** A column on its way into a segment, in the encoding that suits its values. */
public record EncodedColumn(ArrowColumn arrow, ZoneMap statistics) {
  /**
   * Encodes values of the column's type. All the pieces have one working scale, which may be any.
   */
  public static EncodedColumn of(Column column, List<Vector> pieces) {
    int rowCount = pieces.stream().mapToInt(Vector::size).sum();
    int nullCount = pieces.stream().mapToInt(ZoneMapBuilder::nullCount).sum();
    Encoding encoding = encode(pieces, rowCount, rowCount - nullCount);
    YieldPoint.pass();
    encoding.column().property(FieldProperties.TYPE, column.type());
    if (nullCount > 0) {
      encoding.column().part(ColumnPart.VALIDITY, validity(pieces, rowCount));
    }
    ArrowColumn arrow = encoding.column().build(column.name());
    int scale =
        column.type().kind() == TypeKind.CHAR && pieces.stream().allMatch(EncodedColumn::isUnpadded)
            ? ZoneMap.UNPADDED
            : Math.max(
                0, Integer.parseInt(arrow.metadata().getOrDefault(FieldProperties.SCALE, "0")));
    Range range = ZoneMapBuilder.range(encoding.extremes(), column.type());
    return new EncodedColumn(arrow, new ZoneMap(range, nullCount, scale, encoding.distinct()));
  }

  private static Encoding encode(List<Vector> pieces, int rowCount, int valueCount) {
    Vector first = pieces.get(0);
    if (first instanceof TextVector) {
      return TextEncoder.encode(pieces.stream().map(TextVector.class::cast).toList(), rowCount);
    } else if (first instanceof DoubleVector) {
      return DoubleEncoder.encode(pieces, rowCount, valueCount);
    }
    List<Vector> numbers =
        first.type().isFloating() ? pieces : pieces.stream().map(EncodedColumn::narrowed).toList();
    if (first.type().isFloating() || !numbers.stream().allMatch(LongVector.class::isInstance)) {
      Vector all = WideEncoder.atLeastScale(Vectors.concat(first.type(), numbers));
      if (all instanceof WideVector wide) {
        return WideEncoder.encode(wide, valueCount);
      }
      numbers = List.of(all);
    }
    return NumberEncoder.encode(
        numbers.stream().map(LongVector.class::cast).toList(), rowCount, valueCount);
  }

  private static Vector narrowed(Vector numbers) {
    return numbers instanceof WideVector wide ? wide.narrowed() : numbers;
  }

  private static boolean isUnpadded(Vector values) {
    return values instanceof TextVector text && text.withoutPadding() == text;
  }

  /** Arrow's bit for each row that has a value. */
  private static ByteBuffer validity(List<Vector> pieces, int rowCount) {
    byte[] bits = new byte[(rowCount + 7) / 8];
    int row = 0;
    int pending = 0;
    for (Vector piece : pieces) {
      boolean[] nulls = piece.nulls();
      for (int at = 0; at < piece.size(); at++, row++) {
        pending =
            ((row & 7) == 0 ? 0 : pending) | (nulls != null && nulls[at] ? 0 : 1) << (row & 7);
        bits[row >>> 3] = (byte) pending;
      }
    }
    return ByteBuffer.wrap(bits);
  }
}
