package dev.coppice.storage.format.column;

import dev.coppice.storage.core.type.DataType;
import dev.coppice.storage.core.vector.LittleEndian;
import dev.coppice.storage.core.vector.TextArray;
import dev.coppice.storage.core.vector.TextVector;
import dev.coppice.storage.core.vector.Vector;
import dev.coppice.storage.core.work.YieldPoint;
import dev.coppice.storage.format.arrow.ArrowColumn;
import dev.coppice.storage.format.fsst.FsstEncoder;
import dev.coppice.storage.format.fsst.FsstSymbol;
import java.nio.ByteBuffer;
import java.nio.IntBuffer;
import java.util.Arrays;

/**
 * Text that seldom repeats as a whole but often in its parts, as Arrow's binary: each byte is the
 * code of a {@link FsstSymbol}. Rows are compressed one by one, so any of them can be read alone.
 */
final class FsstColumn extends StoredColumn {
  private final IntBuffer offsets;
  private final ByteBuffer codes;
  private final long textBytes;
  private final long[] words = new long[256];
  private final byte[] lengths = new byte[256];

  FsstColumn(ArrowColumn arrow, int rowCount) {
    super(arrow, rowCount);
    offsets = arrow.buffers().get(1).asIntBuffer();
    codes = arrow.buffers().get(2);
    textBytes = Long.parseLong(arrow.property(FieldProperties.TEXT_BYTES));
    String[] symbols = arrow.property(FieldProperties.SYMBOLS).split(",", -1);
    for (int code = 0; code < symbols.length; code++) {
      FsstSymbol symbol = FsstSymbol.fromHex(symbols[code]);
      words[code] = symbol.word();
      lengths[code] = (byte) symbol.length();
    }
  }

  @Override
  public long textBytesPerRow() {
    return textBytes / rowCount();
  }

  @Override
  public Vector read(SelectionVector rows, DataType type) {
    TextArray text = decode(PlainTextColumn.copy(offsets, codes, rows));
    return TextVector.plain(type, text, validity().nullsAt(rows));
  }

  private TextArray decode(TextArray rows) {
    int[] ends = new int[rows.size() + 1];
    long expected = rows.byteCount() * textBytes / codes.limit();
    byte[] text = new byte[capacityFor(expected + expected / 16 + 256)];
    int end = 0;
    for (int row = 0; row < rows.size(); row++) {
      YieldPoint.passAt(row);
      if (text.length - end < (long) FsstSymbol.MAX_LENGTH * rows.length(row)) {
        text = withRoom(text, end + decodedLength(rows, row));
      }
      end = decode(rows.bytes(), rows.start(row), rows.end(row), text, end);
      ends[row + 1] = end;
    }
    return new TextArray(text, ends, rows.size());
  }

  /** Stores a whole word for each symbol; the next one overwrites what is too much. */
  private int decode(byte[] row, int from, int to, byte[] text, int offset) {
    int end = offset;
    for (int at = from; at < to; ) {
      int code = row[at++] & 0xFF;
      if (code == FsstEncoder.ESCAPE) {
        text[end++] = row[at++];
      } else {
        LittleEndian.set(text, end, words[code]);
        end += lengths[code];
      }
    }
    return end;
  }

  private int decodedLength(TextArray rows, int row) {
    int length = 0;
    for (int at = rows.start(row); at < rows.end(row); ) {
      int code = rows.bytes()[at] & 0xFF;
      length += code == FsstEncoder.ESCAPE ? 1 : lengths[code];
      at += code == FsstEncoder.ESCAPE ? 2 : 1;
    }
    return length;
  }

  private byte[] withRoom(byte[] text, int bytes) {
    return capacityFor(bytes) <= text.length
        ? text
        : Arrays.copyOf(text, capacityFor(Math.max(bytes, 2L * text.length)));
  }

  /** No read needs more than all the text, and the overhang of its last word. */
  private int capacityFor(long bytes) {
    return (int) Math.min(bytes, textBytes) + FsstSymbol.MAX_LENGTH;
  }
}
