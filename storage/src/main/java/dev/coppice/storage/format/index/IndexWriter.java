package dev.coppice.storage.format.index;

import dev.coppice.storage.core.type.DataType;
import dev.coppice.storage.core.vector.LongVector;
import dev.coppice.storage.core.vector.Ranking;
import dev.coppice.storage.core.vector.RowSorter;
import dev.coppice.storage.core.vector.Vector;
import dev.coppice.storage.core.work.YieldPoint;
import dev.coppice.storage.file.CheckedBytes;
import dev.coppice.storage.file.FileImage;
import dev.coppice.storage.format.arrow.ArrowColumn;
import dev.coppice.storage.format.column.CodedColumn;
import dev.coppice.storage.format.column.SelectionVector;
import dev.coppice.storage.format.column.StoredColumn;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.roaringbitmap.RoaringBitmap;

/** Builds the index of one stored column. */
public final class IndexWriter {
  /** A key with fewer rows than this would spend more on a bitmap's headers than it saved. */
  private static final int FREQUENT_ROWS = 1024;

  /** Consecutive slots cost 4 bytes for each number in the span; listed ones, 12 for each key. */
  private static final int DENSE_SPAN_PER_KEY = 3;

  private final Map<IndexSection, ByteBuffer> sections = new EnumMap<>(IndexSection.class);

  private IndexWriter() {}

  public static FileImage write(StoredColumn column, DataType type) {
    SelectionVector all = SelectionVector.ofRun(0, column.rowCount());
    Vector keys = column instanceof CodedColumn coded ? coded.numbers(all) : column.read(all, type);
    Ranking ranking = Ranking.of(keys);
    YieldPoint.pass();
    int distinct = ranking.distinctValues().size();
    int[] slots = ranking.ranks();

    IndexWriter writer = new IndexWriter();
    if (!(column instanceof CodedColumn coded)) {
      long[] rowWithKey = new long[distinct + 1];
      for (int row = 0; row < slots.length; row++) {
        rowWithKey[slots[row]] = row;
      }
      writer.putKeys(rowWithKey, distinct);
      writer.putRows(slots, distinct + 1);
    } else if (coded.extent().spansAtMost((long) DENSE_SPAN_PER_KEY * distinct)) {
      long[] numbers = ((LongVector) keys).values();
      long least = coded.extent().least();
      int span = (int) (coded.extent().greatest() - least) + 1;
      Arrays.setAll(slots, row -> keys.isNull(row) ? span : (int) (numbers[row] - least));
      writer.putKeys(numbers, 0);
      writer.putRows(slots, span + 1);
    } else {
      writer.putKeys(((LongVector) ranking.distinctValues()).values(), distinct);
      writer.putRows(slots, distinct + 1);
    }
    return writer.image();
  }

  private void putKeys(long[] keys, int count) {
    ByteBuffer section = ArrowColumn.allocate(8 * count);
    section.asLongBuffer().put(keys, 0, count);
    sections.put(IndexSection.KEYS, section);
  }

  private void putRows(int[] slotOfRow, int slotCount) {
    int[] starts = new int[slotCount + 1];
    int[] rows = RowSorter.bySlot(slotOfRow, starts);
    sections.put(IndexSection.RUNNING_COUNTS, ints(starts, starts.length));

    int listed = 0;
    IntStream.Builder frequent = IntStream.builder();
    List<RoaringBitmap> bitmaps = new ArrayList<>();
    int bitmapBytes = 0;
    for (int slot = 0; slot < slotCount; slot++) {
      YieldPoint.passAt(slot);
      int count = starts[slot + 1] - starts[slot];
      if (count < FREQUENT_ROWS) {
        System.arraycopy(rows, starts[slot], rows, listed, count);
        listed += count;
      } else {
        YieldPoint.pass();
        RoaringBitmap bitmap = new RoaringBitmap();
        bitmap.addN(rows, starts[slot], count);
        bitmap.runOptimize();
        bitmaps.add(bitmap);
        bitmapBytes += bitmap.serializedSizeInBytes();
        frequent.add(slot).add(bitmapBytes);
      }
    }
    sections.put(IndexSection.ROW_LISTS, ints(rows, listed));
    sections.put(IndexSection.FREQUENT_KEYS, ints(frequent.build().toArray(), 2 * bitmaps.size()));
    ByteBuffer serialized = ArrowColumn.allocate(bitmapBytes);
    bitmaps.forEach(bitmap -> bitmap.serialize(serialized));
    sections.put(IndexSection.BITMAPS, serialized.flip());
  }

  private FileImage image() {
    List<ByteBuffer> pieces = new ArrayList<>(sections.values());
    ByteBuffer footer = ArrowColumn.allocate(IndexSection.FOOTER_BYTES);
    int offset = 0;
    for (ByteBuffer section : pieces) {
      footer.putInt(offset).putInt(section.remaining()).putInt(CheckedBytes.checksum(section));
      offset += section.remaining();
    }
    pieces.add(footer.putInt(IndexSection.MAGIC).flip());
    return new FileImage(pieces, CheckedBytes.checksum(footer));
  }

  private static ByteBuffer ints(int[] values, int count) {
    ByteBuffer section = ArrowColumn.allocate(4 * count);
    section.asIntBuffer().put(values, 0, count);
    return section;
  }
}
