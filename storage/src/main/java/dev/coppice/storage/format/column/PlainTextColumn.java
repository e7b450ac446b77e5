package dev.coppice.storage.format.column;

import dev.coppice.storage.core.type.DataType;
import dev.coppice.storage.core.vector.TextArray;
import dev.coppice.storage.core.vector.TextVector;
import dev.coppice.storage.core.vector.Vector;
import dev.coppice.storage.format.arrow.ArrowColumn;
import java.nio.ByteBuffer;
import java.nio.IntBuffer;

/** Text that seldom repeats and is not worth compressing, as Arrow's UTF-8. */
final class PlainTextColumn extends StoredColumn {
  private final IntBuffer offsets;
  private final ByteBuffer bytes;

  PlainTextColumn(ArrowColumn arrow, int rowCount) {
    super(arrow, rowCount);
    offsets = arrow.buffers().get(1).asIntBuffer();
    bytes = arrow.buffers().get(2);
  }

  @Override
  public long textBytesPerRow() {
    return bytes.limit() / rowCount();
  }

  @Override
  public Vector read(SelectionVector rows, DataType type) {
    return TextVector.plain(type, copy(offsets, bytes, rows), validity().nullsAt(rows));
  }

  /** The bytes of some rows of an Arrow array whose values vary in length. */
  static TextArray copy(IntBuffer offsets, ByteBuffer bytes, SelectionVector rows) {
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
    return new TextArray(text, ends, count);
  }
}
