package dev.coppice.storage.format.encode;

import dev.coppice.storage.core.vector.LongBounds;
import dev.coppice.storage.format.arrow.ArrowColumn;
import dev.coppice.storage.format.arrow.ColumnPart;
import dev.coppice.storage.format.column.RowFilter;
import java.nio.ByteBuffer;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** Finds the least and the greatest number of each block of a column, given its rows in order. */
final class BlockBounds {
  private final LongBounds[] blocks;
  private int row;

  BlockBounds(int rowCount) {
    blocks = new LongBounds[(rowCount + RowFilter.BLOCK_ROWS - 1) / RowFilter.BLOCK_ROWS];
    Arrays.fill(blocks, LongBounds.EMPTY);
  }

  void add(long[] numbers, boolean @Nullable [] nulls, int count) {
    for (int from = 0; from < count; ) {
      int block = row / RowFilter.BLOCK_ROWS;
      int to = Math.min(count, from + RowFilter.BLOCK_ROWS - row % RowFilter.BLOCK_ROWS);
      blocks[block] = blocks[block].union(LongBounds.of(numbers, nulls, from, to));
      row += to - from;
      from = to;
    }
  }

  LongBounds whole() {
    return Arrays.stream(blocks).reduce(LongBounds.EMPTY, LongBounds::union);
  }

  /** As {@link ColumnPart#ZONE_MAP} has them, for numbers that are stored divided. */
  ByteBuffer toZoneMap(long divisor) {
    ByteBuffer ends = ArrowColumn.allocate(16 * blocks.length);
    for (LongBounds block : blocks) {
      long by = block.isEmpty() ? 1 : divisor;
      ends.putLong(block.least() / by).putLong(block.greatest() / by);
    }
    return ends.flip();
  }
}
