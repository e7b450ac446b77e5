package dev.coppice.storage.format.column;

import dev.coppice.storage.core.set.LongSet;
import dev.coppice.storage.core.set.ValueSet;
import dev.coppice.storage.core.type.DataType;
import dev.coppice.storage.core.vector.LongBounds;
import dev.coppice.storage.core.vector.LongVector;
import dev.coppice.storage.core.vector.PackedLongs;
import dev.coppice.storage.format.arrow.ArrowColumn;
import dev.coppice.storage.format.arrow.ColumnPart;
import dev.coppice.storage.format.arrow.FieldProperties;
import dev.coppice.storage.format.codes.Codes;
import java.nio.LongBuffer;

/**
 * A column whose values are stored as whole numbers in the same order: a number is a base plus a
 * narrow code. A set of values is translated to numbers once, and no row is decoded to test it.
 */
public abstract sealed class CodedColumn extends StoredColumn
    permits NumberColumn, DictionaryColumn {
  private final Codes codes;
  private final long base;

  /** Each block's least and greatest number. */
  private final long[] blocks;

  private final LongBounds extent;

  CodedColumn(ArrowColumn arrow, int rowCount) {
    super(arrow, rowCount);
    codes = Codes.of(arrow);
    base = Long.parseLong(arrow.property(FieldProperties.BASE));
    LongBuffer zoneMap = arrow.part(ColumnPart.ZONE_MAP).asLongBuffer();
    blocks = new long[zoneMap.limit()];
    zoneMap.get(blocks);
    long least = Long.MAX_VALUE;
    long greatest = Long.MIN_VALUE;
    for (int at = 0; at < blocks.length; at += 2) {
      least = Math.min(least, blocks[at]);
      greatest = Math.max(greatest, blocks[at + 1]);
    }
    extent = new LongBounds(least, greatest);
  }

  /** The numbers that stand for the set's values in this column. */
  public abstract LongSet numbersOf(ValueSet set, DataType type);

  /** The rows' numbers, undecoded. */
  public final LongVector numbers(SelectionVector rows) {
    return numbers(rows, 1, DataType.BIGINT);
  }

  /** The rows' numbers times a factor, which must fit longs. */
  final LongVector numbers(SelectionVector rows, long factor, DataType type) {
    boolean[] nulls = validity().nullsAt(rows);
    int size = rows.size();
    if (codes.fitInts()) {
      Object copy =
          rows.isRun()
              ? codes.copy(rows.runStart(), size, rows.lanes())
              : readCodes(rows, new int[size]);
      return new LongVector(
          type, new PackedLongs(copy, size, base, factor), size, nulls, bounds(factor));
    }
    return new LongVector(
        type, readNumbers(rows, factor, new long[size]), size, nulls, bounds(factor));
  }

  /** Puts the rows' numbers, times a factor, in an array. */
  final long[] readNumbers(SelectionVector rows, long factor, long[] into) {
    if (rows.isRun()) {
      codes.read(rows.runStart(), rows.size(), base, factor, into);
    } else {
      codes.gather(rows.rowNumbers(), rows.size(), base, factor, into);
    }
    return into;
  }

  /** Puts the rows' codes, which must fit ints, in an array. */
  final int[] readCodes(SelectionVector rows, int[] into) {
    if (rows.isRun()) {
      codes.read(rows.runStart(), rows.size(), rows.lanes(), into);
    } else {
      codes.gather(rows.rowNumbers(), rows.size(), into);
    }
    return into;
  }

  final LongBounds bounds(long factor) {
    return extent.isEmpty()
        ? new LongBounds(0, 0)
        : new LongBounds(extent.least() * factor, extent.greatest() * factor);
  }

  /** The least and the greatest number. */
  public final LongBounds extent() {
    return extent;
  }

  @Override
  public final RowFilter test(ValueSet set, DataType type) {
    return new CodedColumnFilter(this, numbersOf(set, type), set.containsNull());
  }

  final Codes codes() {
    return codes;
  }

  final long base() {
    return base;
  }

  final LongBounds blockAt(int row) {
    int at = row / RowFilter.BLOCK_ROWS * 2;
    return new LongBounds(blocks[at], blocks[at + 1]);
  }
}
