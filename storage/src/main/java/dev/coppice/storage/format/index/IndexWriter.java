package dev.coppice.storage.format.index;

import dev.coppice.storage.core.type.DataType;
import dev.coppice.storage.core.vector.LongVector;
import dev.coppice.storage.core.vector.Ranking;
import dev.coppice.storage.core.vector.RowSorter;
import dev.coppice.storage.core.work.YieldPoint;
import dev.coppice.storage.file.CheckedBytes;
import dev.coppice.storage.file.FileImage;
import dev.coppice.storage.format.arrow.ArrowColumn;
import dev.coppice.storage.format.column.CodedColumn;
import dev.coppice.storage.format.column.SelectionVector;
import dev.coppice.storage.format.column.StoredColumn;
import dev.coppice.storage.format.index.PackedSection.Source;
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

  /** Numbers that span no more than this for each row are sorted by counting. */
  private static final int COUNTED_SPAN_PER_ROW = 4;

  /** A slot for every number of the span needs no search, and up to here little more room. */
  private static final int DENSE_SPAN_PER_KEY = 3;

  private final Map<IndexSection, ByteBuffer> sections = new EnumMap<>(IndexSection.class);
  private final int rowBits;

  /** The rows in the order of their slots, which become the entries of the row lists. */
  private final int[] rows;

  /** Where the rows of each slot start, and then where they all end. */
  private int[] starts;

  private IndexWriter(int[] slotOfRow, int slotCount) {
    rowBits = Integer.SIZE - Integer.numberOfLeadingZeros(Math.max(slotOfRow.length - 1, 63));
    starts = new int[slotCount + 1];
    rows = RowSorter.bySlot(slotOfRow, starts);
  }

  public static FileImage write(StoredColumn column, DataType type) {
    IndexWriter writer =
        column instanceof CodedColumn coded
                && coded.extent().spansAtMost((long) COUNTED_SPAN_PER_ROW * coded.rowCount())
            ? byCounting(coded)
            : byRanking(column, type);
    writer.putFrequentKeys();
    writer.putRowLists();
    return writer.image();
  }

  private static IndexWriter byCounting(CodedColumn column) {
    long least = column.extent().least();
    int span = (int) (column.extent().greatest() - least) + 1;
    int[] slots = new int[column.rowCount()];
    SelectionVector chunk = new SelectionVector(SelectionVector.CHUNK_ROWS);
    for (int from = 0; from < slots.length; from += chunk.size()) {
      chunk.setRun(from, Math.min(SelectionVector.CHUNK_ROWS, slots.length - from));
      LongVector read = column.numbers(chunk);
      long[] numbers = read.values();
      for (int at = 0; at < read.size(); at++) {
        slots[from + at] = read.isNull(at) ? span : (int) (numbers[at] - least);
      }
    }
    IndexWriter writer = new IndexWriter(slots, span + 1);
    writer.putKeys(writer.dropUnusedSlots(least, span));
    return writer;
  }

  private static IndexWriter byRanking(StoredColumn column, DataType type) {
    SelectionVector all = SelectionVector.ofRun(0, column.rowCount());
    Ranking ranking =
        Ranking.of(
            column instanceof CodedColumn coded ? coded.numbers(all) : column.read(all, type));
    YieldPoint.pass();
    long[] keys = new long[ranking.distinctValues().size()];
    IndexWriter writer = new IndexWriter(ranking.ranks(), keys.length + 1);
    if (column instanceof CodedColumn) {
      System.arraycopy(((LongVector) ranking.distinctValues()).values(), 0, keys, 0, keys.length);
    } else {
      Arrays.setAll(keys, slot -> writer.rows[writer.starts[slot]]);
    }
    writer.putKeys(keys);
    return writer;
  }

  /** Returns the keys of the slots that are left, or none if too few are unused to drop them. */
  private long[] dropUnusedSlots(long least, int span) {
    int used = 0;
    for (int slot = 0; slot < span; slot++) {
      used += (starts[slot] - starts[slot + 1]) >>> 31;
    }
    if (span <= DENSE_SPAN_PER_KEY * used) {
      return new long[0];
    }
    long[] keys = new long[used];
    int[] kept = new int[used + 2];
    for (int slot = 0, key = 0; key < used; slot++) {
      keys[key] = least + slot;
      kept[key] = starts[slot];
      key += (starts[slot] - starts[slot + 1]) >>> 31;
    }
    System.arraycopy(starts, span, kept, used, 2);
    starts = kept;
    return keys;
  }

  private void putKeys(long[] keys) {
    sections.put(IndexSection.KEYS, PackedSection.write(Source.of(keys), keys.length, true));
  }

  /** Makes bitmaps of the frequent keys' rows, and leaves only the other rows. */
  private void putFrequentKeys() {
    IntStream.Builder table = IntStream.builder();
    List<RoaringBitmap> bitmaps = new ArrayList<>();
    int bitmapBytes = 0;
    int removed = 0;
    int unmoved = 0;
    for (int slot = 0; slot < starts.length - 1; slot++) {
      int first = starts[slot];
      int count = starts[slot + 1] - first;
      starts[slot] = first - removed;
      if (count >= FREQUENT_ROWS) {
        YieldPoint.pass();
        RoaringBitmap bitmap = new RoaringBitmap();
        bitmap.addN(rows, first, count);
        bitmap.runOptimize();
        bitmaps.add(bitmap);
        bitmapBytes += bitmap.serializedSizeInBytes();
        table.add(slot).add(bitmapBytes).add(count);
        System.arraycopy(rows, unmoved, rows, unmoved - removed, first - unmoved);
        removed += count;
        unmoved = first + count;
      }
    }
    System.arraycopy(rows, unmoved, rows, unmoved - removed, rows.length - unmoved);
    starts[starts.length - 1] -= removed;

    ByteBuffer keys = ArrowColumn.allocate(3 * Integer.BYTES * bitmaps.size());
    keys.asIntBuffer().put(table.build().toArray());
    sections.put(IndexSection.FREQUENT_KEYS, keys);
    ByteBuffer serialized = ArrowColumn.allocate(bitmapBytes);
    bitmaps.forEach(bitmap -> bitmap.serialize(serialized));
    sections.put(IndexSection.BITMAPS, serialized.flip());
  }

  private void putRowLists() {
    int[] extraRows = runsPay() ? joinRuns() : new int[0];
    sections.put(
        IndexSection.EXTRA_ROWS, PackedSection.write(Source.of(extraRows), extraRows.length, true));
    sections.put(
        IndexSection.LIST_STARTS, PackedSection.write(Source.of(starts), starts.length, true));
    sections.put(
        IndexSection.ROW_LISTS,
        PackedSection.write(Source.of(rows), starts[starts.length - 1], false));
  }

  /** Whether the entries that runs would save outweigh longer entries and the extra counts. */
  private boolean runsPay() {
    int listed = starts[starts.length - 1];
    int following = 0;
    for (int at = 1; at < listed; at++) {
      following += rows[at] == rows[at - 1] + 1 ? 1 : 0;
    }
    // Those that follow the last row of another key do not count.
    for (int slot = 1; slot < starts.length && 4 * following > listed; slot++) {
      int at = starts[slot];
      following -= at > starts[slot - 1] && at < listed && rows[at] == rows[at - 1] + 1 ? 1 : 0;
    }
    return 4 * following > listed + starts.length;
  }

  /** Makes one entry of a key's consecutive rows. Returns how many that saved before each slot. */
  private int[] joinRuns() {
    int[] saved = new int[starts.length];
    int entries = 0;
    int at = 0;
    for (int slot = 1; slot < starts.length; slot++) {
      YieldPoint.passAt(slot);
      for (int expected = -1; at < starts[slot]; at++) {
        int row = rows[at];
        if (row == expected && row % Long.SIZE != 0) {
          rows[entries - 1] += 1 << rowBits;
        } else {
          rows[entries++] = row;
        }
        expected = row + 1;
      }
      starts[slot] = entries;
      saved[slot] = at - entries;
    }
    return saved;
  }

  private FileImage image() {
    List<ByteBuffer> pieces = new ArrayList<>(sections.values());
    ByteBuffer footer = ArrowColumn.allocate(IndexSection.FOOTER_BYTES);
    int offset = 0;
    for (ByteBuffer section : pieces) {
      footer.putInt(offset).putInt(section.remaining()).putInt(CheckedBytes.checksum(section));
      offset += section.remaining();
    }
    pieces.add(footer.putInt(rowBits).putInt(IndexSection.MAGIC).flip());
    return new FileImage(pieces, CheckedBytes.checksum(footer));
  }
}
