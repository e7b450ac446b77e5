package dev.coppice.storage.format.column;

import dev.coppice.storage.core.set.LongSet;
import dev.coppice.storage.core.set.ValueSet;
import dev.coppice.storage.core.type.DataType;
import dev.coppice.storage.core.vector.LongBounds;
import dev.coppice.storage.core.vector.LongVector;
import dev.coppice.storage.format.arrow.ArrowColumn;
import dev.coppice.storage.format.arrow.ArrowType;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.Base64;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * A column whose values are stored as whole numbers in the same order: a number is a base plus a
 * narrow code. A set of values is translated to numbers once, and no row is decoded to test it.
 */
public abstract sealed class CodedColumn extends StoredColumn
    permits NumberColumn, DictionaryColumn {
  /** Field property: what is added to each code. It is the least number. */
  private static final String BASE = "coppice.base";

  /** Field property: each block's least and greatest number, as little-endian longs in Base64. */
  private static final String BLOCKS = "coppice.blocks";

  private final Codes codes;
  private final long base;
  private final List<LongBounds> blocks = new ArrayList<>();
  private final LongBounds extent;

  CodedColumn(ArrowColumn arrow, int rowCount) {
    super(arrow, rowCount);
    codes = new Codes(arrow);
    base = Long.parseLong(arrow.property(BASE));
    ByteBuffer ends =
        ByteBuffer.wrap(Base64.getDecoder().decode(arrow.property(BLOCKS)))
            .order(ByteOrder.LITTLE_ENDIAN);
    while (ends.hasRemaining()) {
      blocks.add(new LongBounds(ends.getLong(), ends.getLong()));
    }
    extent = blocks.stream().reduce(LongBounds.EMPTY, LongBounds::union);
  }

  /** Codes the numbers, and adds what decodes them to the field's properties. */
  static Encoding encode(
      LongVector numbers, Map<String, String> properties, List<ByteBuffer> dictionary) {
    int blockCount = (numbers.size() + RowFilter.BLOCK_ROWS - 1) / RowFilter.BLOCK_ROWS;
    ByteBuffer ends = ByteBuffer.allocate(16 * blockCount);
    ends.order(ByteOrder.LITTLE_ENDIAN);
    LongBounds whole = LongBounds.EMPTY;
    for (int first = 0; first < numbers.size(); first += RowFilter.BLOCK_ROWS) {
      LongBounds block =
          LongBounds.of(numbers, first, Math.min(numbers.size(), first + RowFilter.BLOCK_ROWS));
      ends.putLong(block.least()).putLong(block.greatest());
      whole = whole.union(block);
    }
    long base = whole.isEmpty() ? 0 : whole.least();
    ArrowType type = ArrowType.forCodesUpTo(whole.isEmpty() ? 0 : whole.greatest() - base);
    Map<String, String> all = new HashMap<>(properties);
    all.put(BASE, Long.toString(base));
    all.put(BLOCKS, Base64.getEncoder().encodeToString(ends.array()));
    return new Encoding(type, all, List.of(Codes.encode(numbers, base, type)), dictionary);
  }

  /** The numbers that stand for the set's values in this column. */
  public abstract LongSet numbersOf(ValueSet set, DataType type);

  /** The rows' numbers, undecoded. */
  public final LongVector numbers(SelectionVector rows) {
    return new LongVector(
        DataType.BIGINT, codes.readLongs(rows, base, 1), rows.size(), validity().nullsAt(rows));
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
