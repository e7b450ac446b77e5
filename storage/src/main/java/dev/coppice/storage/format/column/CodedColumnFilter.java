package dev.coppice.storage.format.column;

import dev.coppice.storage.core.set.BitRange;
import dev.coppice.storage.core.set.LongSet;
import dev.coppice.storage.core.set.Overlap;
import dev.coppice.storage.core.vector.LongBounds;
import dev.coppice.storage.core.vector.LongVector;
import dev.coppice.storage.format.codes.CodeBitSet;
import dev.coppice.storage.format.codes.CodeRange;
import dev.coppice.storage.format.codes.CodeTest;
import dev.coppice.storage.format.codes.Codes;

/**
 * Tests a column by its codes, with the test that suits the shape of the set, and then handles
 * NULLs, which those tests ignore.
 */
final class CodedColumnFilter implements RowFilter {
  private final CodedColumn column;
  private final LongSet numbers;
  private final boolean admitsNull;
  private final boolean admitsNoValue;
  private final RowFilter codeFilter;

  CodedColumnFilter(CodedColumn column, LongSet numbers, boolean admitsNull) {
    this.column = column;
    this.numbers = numbers;
    this.admitsNull = admitsNull;
    LongBounds extent = column.extent();
    this.admitsNoValue =
        extent.isEmpty() || numbers.overlap(extent.least(), extent.greatest()) == Overlap.NONE;
    this.codeFilter = choose(column, numbers);
  }

  @Override
  public Overlap overlapOfBlockAt(int row) {
    LongBounds block = column.blockAt(row);
    Overlap ofNulls = admitsNull ? Overlap.ALL : Overlap.NONE;
    if (block.isEmpty()) {
      return ofNulls;
    }
    Overlap ofValues = numbers.overlap(block.least(), block.greatest());
    return column.validity().hasNulls() ? ofValues.and(ofNulls) : ofValues;
  }

  @Override
  public double cost() {
    return codeFilter.cost();
  }

  @Override
  public void narrow(SelectionVector rows) {
    if (column.validity().hasNulls() && admitsNull && admitsNoValue) {
      column.validity().keepNulls(rows);
    } else if (column.validity().hasNulls() && admitsNull) {
      keepWithNulls(rows);
    } else {
      codeFilter.narrow(rows);
      column.validity().dropNulls(rows);
    }
  }

  /** A member of the set stands in for each NULL. */
  private void keepWithNulls(SelectionVector rows) {
    LongBounds extent = column.extent();
    long member = numbers.extentWithin(extent.least(), extent.greatest()).least();
    LongVector read = column.numbers(rows);
    long[] values = read.values().clone();
    boolean[] nulls = read.nulls();
    for (int at = 0; nulls != null && at < read.size(); at++) {
      values[at] ^= (values[at] ^ member) & -(nulls[at] ? 1 : 0);
    }
    rows.keepFirst(numbers.keep(values, rows.size(), rows.listed()));
  }

  private static RowFilter choose(CodedColumn column, LongSet numbers) {
    LongBounds extent = column.extent();
    Codes codes = column.codes();
    if (extent.isEmpty() || !codes.fitInts()) {
      return new CodeSetFilter(column, numbers);
    }
    long base = column.base();
    int greatestCode = (int) (extent.greatest() - base);
    LongBounds members = numbers.extentWithin(extent.least(), extent.greatest());
    if (!members.isEmpty() && numbers.overlap(members.least(), members.greatest()) == Overlap.ALL) {
      int low = (int) (members.least() - base);
      int high = (int) (members.greatest() - base);
      return new CodeFilter(column, new CodeRange(codes, greatestCode, low, high));
    }
    BitRange bits = numbers instanceof BitRange near ? near.covering(extent).orElse(null) : null;
    return bits == null
        ? new CodeSetFilter(column, numbers)
        : new CodeFilter(column, new CodeBitSet(greatestCode, bits, (int) (base - bits.least())));
  }

  /** Tests all of a run if many of its rows are left, and otherwise those rows alone. */
  private record CodeFilter(CodedColumn column, CodeTest test, double cost) implements RowFilter {
    CodeFilter(CodedColumn column, CodeTest test) {
      this(column, test, column.codes().flagCost(test));
    }

    @Override
    public void narrow(SelectionVector rows) {
      if (rows.suitsMask(cost, column.codes())) {
        column
            .codes()
            .flag(test, rows.runStart(), 8 * rows.flagBytes(), rows.lanes(), rows.flags());
        rows.keepFlagged();
      } else {
        rows.keepFirst(
            test.keep(column.readCodes(rows, rows.codeScratch()), rows.size(), rows.listed()));
      }
    }
  }

  /** Asks the set about each number. */
  private static final class CodeSetFilter implements RowFilter {
    private final CodedColumn column;
    private final LongSet numbers;
    private long[] read = new long[0];

    CodeSetFilter(CodedColumn column, LongSet numbers) {
      this.column = column;
      this.numbers = numbers;
    }

    @Override
    public double cost() {
      return 3;
    }

    @Override
    public void narrow(SelectionVector rows) {
      read = read.length < rows.size() ? new long[rows.size()] : read;
      column.readNumbers(rows, 1, read);
      rows.keepFirst(numbers.keep(read, rows.size(), rows.listed()));
    }
  }
}
