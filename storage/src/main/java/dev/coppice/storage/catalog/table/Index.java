package dev.coppice.storage.catalog.table;

import java.util.List;
import java.util.function.IntUnaryOperator;

/**
 * A bitmap index, always local: each segment has its own index file.
 *
 * @param columns positions in the table. Each is indexed on its own, and bitmaps are combined.
 */
public record Index(String name, List<Integer> columns) {
  /** The same index, after its table's columns have moved. */
  public Index renumbered(IntUnaryOperator position) {
    return new Index(name, columns.stream().map(position::applyAsInt).toList());
  }
}
