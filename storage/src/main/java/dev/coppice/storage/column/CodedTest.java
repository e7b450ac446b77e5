package dev.coppice.storage.column;

import dev.coppice.storage.set.BitRange;
import dev.coppice.storage.set.LongSet;
import dev.coppice.storage.set.Overlap;
import dev.coppice.storage.vector.Extent;
import dev.coppice.storage.vector.LongVector;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;

/** Tests a column by its codes. The loops here are where a star query spends most of its time. */
final class CodedTest implements RowTest {
  /** Small enough that no sum of a code and an offset wraps around. */
  private static final int SAFE_DISTANCE = 1 << 30;

  private final CodedColumn column;
  private final LongSet numbers;
  private final boolean admitsNull;
  private final Consumer<RowList> kernel;

  CodedTest(CodedColumn column, LongSet numbers, boolean admitsNull) {
    this.column = column;
    this.numbers = numbers;
    this.admitsNull = admitsNull;
    this.kernel = chooseKernel();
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
  public void narrow(RowList rows) {
    Validity validity = column.validity();
    if (validity.hasNulls() && admitsNull) {
      LongVector read = column.numbers(rows);
      rows.keepPositions(at -> read.isNull(at) || numbers.contains(read.values()[at]));
      return;
    }
    kernel.accept(rows);
    if (validity.hasNulls()) {
      rows.keepPositions(at -> !validity.isNull(rows.row(at)));
    }
  }

  private Consumer<RowList> chooseKernel() {
    Extent extent = column.extent();
    if (extent.isEmpty()) {
      return RowList::clear;
    }
    List<Extent> runs = new ArrayList<>();
    numbers.forEachRun(
        extent.least(),
        extent.greatest(),
        (first, last) -> runs.add(new Extent(first, last)) && runs.size() < 2);
    if (runs.isEmpty()) {
      // Only a scan with pruning off gets this far, and it must not skip rows by their extent.
      return column.codes().fitInts() ? rows -> keepInRange(rows, 1, 0) : this::keepInSet;
    }
    long base = column.base();
    if (runs.size() == 1 && column.codes().fitInts()) {
      int low = (int) (runs.get(0).least() - base);
      int high = (int) (runs.get(0).greatest() - base);
      return rows -> keepInRange(rows, low, high);
    }
    if (numbers instanceof BitRange bits && extent.spansAtMost(SAFE_DISTANCE)) {
      // The two overlap and neither spans more than 2^30, so the offset is within that too.
      int offset = (int) (base - bits.least());
      return rows -> keepInBits(rows, bits, offset);
    }
    return this::keepInSet;
  }

  private void keepInRange(RowList rows, int low, int high) {
    int[] codes = column.codes().readInts(rows, rows.codeScratch());
    rows.keepFirst(
        rows.isRun()
            ? runInRange(codes, rows.size(), low, high, rows.row(0), rows.buffer())
            : listInRange(codes, rows.size(), low, high, rows.buffer()));
  }

  private void keepInBits(RowList rows, BitRange bits, int offset) {
    int[] codes = column.codes().readInts(rows, rows.codeScratch());
    long[] words = bits.words();
    Extent extent = column.extent();
    if (extent.least() < bits.least() || extent.greatest() - bits.least() > bits.span()) {
      clamp(codes, rows.size(), offset, bits.span());
      offset = 0;
    }
    rows.keepFirst(
        rows.isRun()
            ? runInBits(codes, rows.size(), words, offset, rows.row(0), rows.buffer())
            : listInBits(codes, rows.size(), words, offset, rows.buffer()));
  }

  private void keepInSet(RowList rows) {
    long[] read = column.codes().readLongs(rows, column.base(), 1);
    rows.keepPositions(at -> numbers.contains(read[at]));
  }

  // Each loop below stores every row and advances only past those that pass, so it never branches
  // on the data.

  private static int runInRange(int[] codes, int count, int low, int high, int first, int[] rows) {
    int kept = 0;
    for (int i = 0; i < count; i++) {
      rows[kept] = first + i;
      kept += ~((codes[i] - low) | (high - codes[i])) >>> 31;
    }
    return kept;
  }

  private static int listInRange(int[] codes, int count, int low, int high, int[] rows) {
    int kept = 0;
    for (int i = 0; i < count; i++) {
      int code = codes[i];
      rows[kept] = rows[i];
      kept += ~((code - low) | (high - code)) >>> 31;
    }
    return kept;
  }

  /**
   * Turns codes into bit positions, sending strays to the clear bit at the end. C2 vectorizes it.
   */
  private static void clamp(int[] codes, int count, int offset, int span) {
    for (int i = 0; i < count; i++) {
      codes[i] = Math.min((codes[i] + offset) & Integer.MAX_VALUE, span);
    }
  }

  private static int runInBits(
      int[] codes, int count, long[] words, int offset, int first, int[] rows) {
    int kept = 0;
    for (int i = 0; i < count; i++) {
      int bit = codes[i] + offset;
      rows[kept] = first + i;
      kept += (int) (words[bit >>> 6] >>> bit) & 1;
    }
    return kept;
  }

  private static int listInBits(int[] codes, int count, long[] words, int offset, int[] rows) {
    int kept = 0;
    for (int i = 0; i < count; i++) {
      int bit = codes[i] + offset;
      rows[kept] = rows[i];
      kept += (int) (words[bit >>> 6] >>> bit) & 1;
    }
    return kept;
  }
}
