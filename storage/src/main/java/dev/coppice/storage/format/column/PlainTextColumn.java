package dev.coppice.storage.format.column;

import dev.coppice.storage.core.type.DataType;
import dev.coppice.storage.core.vector.LittleEndian;
import dev.coppice.storage.core.vector.TextArray;
import dev.coppice.storage.core.vector.TextBuilder;
import dev.coppice.storage.core.vector.TextVector;
import dev.coppice.storage.core.vector.Vector;
import dev.coppice.storage.format.arrow.ArrowColumn;
import dev.coppice.storage.format.arrow.ColumnPart;
import dev.coppice.storage.format.codes.Codes;
import java.nio.ByteBuffer;

/** Text that seldom repeats and is not worth compressing: its UTF-8, and where each row starts. */
final class PlainTextColumn extends StoredColumn {
  /** Copying so many bytes as words costs less than a call that copies fewer. */
  private static final int SHORT_ROW = 32;

  private final Codes offsets;
  private final ByteBuffer bytes;

  PlainTextColumn(ArrowColumn arrow, int rowCount) {
    super(arrow, rowCount);
    offsets = Codes.of(arrow);
    bytes = arrow.part(ColumnPart.VALUES);
  }

  @Override
  public long textBytesPerRow() {
    return bytes.limit() / rowCount();
  }

  @Override
  public Vector read(SelectionVector rows, DataType type) {
    return TextVector.plain(type, copy(offsets, bytes, rows), validity().nullsAt(rows));
  }

  /** The bytes of some rows whose values vary in length. */
  static TextArray copy(Codes offsets, ByteBuffer bytes, SelectionVector rows) {
    int count = rows.size();
    int[] ends = new int[count + 1];
    if (rows.isRun()) {
      offsets.read(rows.row(0), count + 1, rows.lanes(), ends);
      int first = ends[0];
      for (int i = 0; i <= count; i++) {
        ends[i] -= first;
      }
      byte[] text = new byte[ends[count] + TextBuilder.SLACK];
      bytes.get(first, text, 0, ends[count]);
      return new TextArray(text, ends, count);
    }
    int[] listed = rows.rowNumbers();
    int[] starts = new int[count];
    int[] nexts = new int[count];
    for (int i = 0; i < count; i++) {
      nexts[i] = listed[i] + 1;
    }
    offsets.gather(listed, count, starts);
    offsets.gather(nexts, count, nexts);
    for (int i = 0; i < count; i++) {
      ends[i + 1] = ends[i] + nexts[i] - starts[i];
    }
    byte[] text = new byte[ends[count] + SHORT_ROW];
    gather(bytes, starts, ends, text);
    return new TextArray(text, ends, count);
  }

  private static void gather(ByteBuffer bytes, int[] starts, int[] ends, byte[] text) {
    int lastShort = bytes.limit() - SHORT_ROW;
    for (int i = 0; i < starts.length; i++) {
      int length = ends[i + 1] - ends[i];
      if (length <= SHORT_ROW && starts[i] <= lastShort) {
        for (int at = 0; at < SHORT_ROW; at += Long.BYTES) {
          LittleEndian.set(text, ends[i] + at, bytes.getLong(starts[i] + at));
        }
      } else {
        bytes.get(starts[i], text, ends[i], length);
      }
    }
  }
}
