package dev.coppice.storage.column;

import dev.coppice.storage.set.BitRange;
import dev.coppice.storage.set.LongSet;
import dev.coppice.storage.set.Overlap;
import dev.coppice.storage.vector.Extent;
import dev.coppice.storage.vector.LongVector;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Tests a column by its codes. The loops here are where a star query spends most of its time. */
final class CodedTest implements RowTest {
  /** Fewer rows do not repay filling a table of the codes. */
  private static final int ROWS_FOR_TABLE = 1 << 14;

  private final CodedColumn column;
  private final LongSet numbers;
  private final boolean admitsNull;
  private @Nullable Consumer<RowList> kernel;
  private byte @Nullable [] table;

  CodedTest(CodedColumn column, LongSet numbers, boolean admitsNull) {
    this.column = column;
    this.numbers = numbers;
    this.admitsNull = admitsNull;
  }

  @Override
  public Overlap overlapOfBlockAt(int row) {
    Extent block = column.blockAt(row);
    Overlap ofNulls = admitsNull ? Overlap.ALL : Overlap.NONE;
    if (block.isEmpty()) {
      return ofNulls;
    }
    Overlap ofValues = numbers.overlap(block.least(), block.greatest());
    return column.validity().hasNulls() ? ofValues.and(ofNulls) : ofValues;
  }

  @Override
  public double cost() {
    return Math.max(1, column.codes().width() * 0.375);
  }

  @Override
  public void narrow(RowList rows) {
    Validity validity = column.validity();
    if (validity.hasNulls() && admitsNull) {
      LongVector read = column.numbers(rows);
      rows.keepPositions(at -> read.isNull(at) || numbers.contains(read.values()[at]));
      return;
    }
    kernel = kernel == null ? chooseKernel() : kernel;
    kernel.accept(rows);
    if (validity.hasNulls()) {
      rows.keepPositions(at -> !validity.isNull(rows.row(at)));
    }
  }

  private Consumer<RowList> chooseKernel() {
    Extent extent = column.extent();
    Codes codes = column.codes();
    if (extent.isEmpty() || !codes.fitInts()) {
      return this::keepInSet;
    }
    List<Extent> runs = new ArrayList<>();
    numbers.forEachRun(
        extent.least(),
        extent.greatest(),
        (first, last) -> runs.add(new Extent(first, last)) && runs.size() < 2);
    if (runs.size() == 1) {
      int low = (int) (runs.get(0).least() - column.base());
      int high = (int) (runs.get(0).greatest() - column.base());
      PackedRange packed = codes.width() <= 2 ? new PackedRange(codes, low, high) : null;
      return rows -> {
        if (packed != null && rows.suitsMask() && rows.runStart() % 8 == 0) {
          packed.narrow(rows);
        } else {
          keepInRange(rows, low, high);
        }
      };
    }
    BitRange bits =
        numbers instanceof BitRange narrow ? narrow.covering(extent).orElse(null) : null;
    if (bits == null) {
      return this::keepInSet;
    }
    int offset = (int) (column.base() - bits.least());
    return rows -> keepInBits(rows, bits.words(), offset);
  }

  /** A byte for each code is quicker to test than a bit, so long as all fit the nearest cache. */
  private byte[] tableOf(Extent extent) {
    byte[] members =
        new byte[2 * Integer.highestOneBit((int) (extent.greatest() - extent.least()) | 1)];
    long base = column.base();
    numbers.forEachRun(
        extent.least(),
        extent.greatest(),
        (first, last) -> {
          Arrays.fill(members, (int) (first - base), (int) (last - base) + 1, (byte) 1);
          return true;
        });
    return members;
  }

  private void keepInRange(RowList rows, int low, int high) {
    int[] codes = column.codes().readInts(rows, rows.codeScratch());
    rows.keepFirst(
        rows.isRun()
            ? runInRange(codes, rows.size(), low, high, rows.row(0), rows.buffer())
            : listInRange(codes, rows.size(), low, high, rows.buffer()));
  }

  private void keepInBits(RowList rows, long[] words, int offset) {
    Codes codes = column.codes();
    int count = rows.size();
    if (!rows.isRun()) {
      rows.keepFirst(
          listInBits(
              codes.readInts(rows, rows.codeScratch()), count, words, offset, rows.buffer()));
    } else if (codes.width() == 2 && column.rowCount() > ROWS_FOR_TABLE) {
      table = table == null ? tableOf(column.extent()) : table;
      rows.keepFirst(runInTable(codes.copyShorts(rows), count, table, rows.row(0), rows.buffer()));
    } else {
      rows.keepFirst(
          runInBits(
              codes.readInts(rows, rows.codeScratch()),
              count,
              words,
              offset,
              rows.row(0),
              rows.buffer()));
    }
  }

  private void keepInSet(RowList rows) {
    long[] read = column.codes().readLongs(rows, column.base(), 1);
    rows.keepPositions(at -> numbers.contains(read[at]));
  }

  // Each loop below stores every row and advances only past those that pass, so it never branches
  // on the data. The arrays' lengths are powers of two: masking an index changes nothing, but lets
  // C2 drop the bounds check.

  private static int runInRange(int[] codes, int count, int low, int high, int first, int[] rows) {
    int kept = 0;
    for (int i = 0; i < count; i++) {
      rows[kept & (rows.length - 1)] = first + i;
      kept += ~((codes[i] - low) | (high - codes[i])) >>> 31;
    }
    return kept;
  }

  private static int listInRange(int[] codes, int count, int low, int high, int[] rows) {
    int kept = 0;
    for (int i = 0; i < count; i++) {
      int code = codes[i];
      rows[kept & (rows.length - 1)] = rows[i];
      kept += ~((code - low) | (high - code)) >>> 31;
    }
    return kept;
  }

  private static int runInBits(
      int[] codes, int count, long[] words, int offset, int first, int[] rows) {
    int kept = 0;
    for (int i = 0; i < count; i++) {
      rows[kept & (rows.length - 1)] = first + i;
      kept += bitAt(words, codes[i] + offset);
    }
    return kept;
  }

  private static int runInTable(short[] codes, int count, byte[] table, int first, int[] rows) {
    int kept = 0;
    for (int i = 0; i < count; i++) {
      rows[kept & (rows.length - 1)] = first + i;
      kept += table[codes[i] & (table.length - 1)];
    }
    return kept;
  }

  private static int listInBits(int[] codes, int count, long[] words, int offset, int[] rows) {
    int kept = 0;
    for (int i = 0; i < count; i++) {
      int code = codes[i];
      rows[kept & (rows.length - 1)] = rows[i];
      kept += bitAt(words, code + offset);
    }
    return kept;
  }

  private static int bitAt(long[] words, int bit) {
    return (int) (words[(bit >>> 6) & (words.length - 1)] >>> bit) & 1;
  }
}
