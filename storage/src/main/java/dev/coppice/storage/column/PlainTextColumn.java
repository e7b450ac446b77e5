package dev.coppice.storage.column;

import dev.coppice.storage.arrow.ArrowColumn;
import dev.coppice.storage.arrow.ArrowType;
import dev.coppice.storage.type.DataType;
import dev.coppice.storage.vector.TextArray;
import dev.coppice.storage.vector.TextBuilder;
import dev.coppice.storage.vector.TextVector;
import dev.coppice.storage.vector.Vector;
import java.nio.ByteBuffer;
import java.nio.IntBuffer;
import java.util.List;
import java.util.Map;

/** Text that seldom repeats, as Arrow's UTF-8. */
final class PlainTextColumn extends StoredColumn {
  private final IntBuffer offsets;
  private final ByteBuffer bytes;

  PlainTextColumn(ArrowColumn arrow, int rowCount) {
    super(arrow, rowCount);
    offsets = arrow.buffers().get(1).asIntBuffer();
    bytes = arrow.buffers().get(2);
  }

  static Encoding encode(TextVector values) {
    TextBuilder text = new TextBuilder(values.size());
    for (int row = 0; row < values.size(); row++) {
      if (values.isNull(row)) {
        text.endEntry();
      } else {
        text.add(values.entries(), values.codes()[row]);
      }
    }
    TextArray entries = text.build();
    ByteBuffer offsets = ArrowColumn.allocate(4 * (entries.size() + 1));
    for (int row = 0; row < entries.size(); row++) {
      offsets.putInt(4 * (row + 1), entries.end(row));
    }
    return new Encoding(
        ArrowType.UTF8,
        Map.of(),
        List.of(offsets, ByteBuffer.wrap(entries.bytes()).slice(0, entries.byteCount())),
        List.of());
  }

  @Override
  public Vector read(RowList rows, DataType type) {
    int count = rows.size();
    int[] ends = new int[count + 1];
    for (int i = 0; i < count; i++) {
      int row = rows.row(i);
      ends[i + 1] = ends[i] + offsets.get(row + 1) - offsets.get(row);
    }
    byte[] text = new byte[ends[count]];
    if (rows.isRun()) {
      bytes.get(offsets.get(rows.row(0)), text);
    } else {
      for (int i = 0; i < count; i++) {
        bytes.get(offsets.get(rows.row(i)), text, ends[i], ends[i + 1] - ends[i]);
      }
    }
    return TextVector.plain(type, new TextArray(text, ends, count), validity().nullsAt(rows));
  }
}
