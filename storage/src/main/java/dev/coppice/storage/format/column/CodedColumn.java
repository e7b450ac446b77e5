package dev.coppice.storage.format.column;

import dev.coppice.storage.core.set.LongSet;
import dev.coppice.storage.core.set.ValueSet;
import dev.coppice.storage.core.type.DataType;
import dev.coppice.storage.core.vector.LongBounds;
import dev.coppice.storage.core.vector.LongVector;
import dev.coppice.storage.format.arrow.ArrowColumn;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.Base64;
import java.util.List;

/**
 * A column whose values are stored as whole numbers in the same order: a number is a base plus a
 * narrow code. A set of values is translated to numbers once, and no row is decoded to test it.
 */
public abstract sealed class CodedColumn extends StoredColumn
    permits NumberColumn, DictionaryColumn {
  private final Codes codes;
  private final long base;
  private final List<LongBounds> blocks = new ArrayList<>();
  private final LongBounds extent;

  CodedColumn(ArrowColumn arrow, int rowCount) {
    super(arrow, rowCount);
    codes = new Codes(arrow);
    base = Long.parseLong(arrow.property(FieldProperties.BASE));
    ByteBuffer ends =
        ByteBuffer.wrap(Base64.getDecoder().decode(arrow.property(FieldProperties.BLOCKS)))
            .order(ByteOrder.LITTLE_ENDIAN);
    while (ends.hasRemaining()) {
      blocks.add(new LongBounds(ends.getLong(), ends.getLong()));
    }
    extent = blocks.stream().reduce(LongBounds.EMPTY, LongBounds::union);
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
    return rows.isRun() && codes.fitInts()
        ? new LongVector(type, codes.pack(rows, base, factor), rows.size(), nulls, bounds(factor))
        : new LongVector(
            type,
            codes.readLongs(rows, base, factor, new long[rows.size()]),
            rows.size(),
            nulls,
            bounds(factor));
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
    return blocks.get(row / RowFilter.BLOCK_ROWS);
  }
}
