package dev.coppice.engine.operator.window;

import dev.coppice.engine.expression.BatchLayout;
import dev.coppice.engine.kernel.Conversions;
import dev.coppice.engine.operator.sort.RowOrder;
import dev.coppice.engine.runtime.memory.MemoryAccount;
import dev.coppice.engine.runtime.pipeline.BatchStream;
import dev.coppice.engine.runtime.spill.PagedRows;
import dev.coppice.planner.expression.Variable;
import dev.coppice.planner.plan.Sort;
import dev.coppice.planner.plan.Window;
import dev.coppice.storage.core.error.CoppiceException;
import dev.coppice.storage.core.error.ErrorCode;
import dev.coppice.storage.core.type.DataType;
import dev.coppice.storage.core.vector.Batch;
import dev.coppice.storage.core.vector.LongVector;
import dev.coppice.storage.core.vector.Vector;
import java.util.List;
import java.util.function.IntFunction;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Some whole partitions, each in the window's order, with where partitions and peers begin. */
final class WindowPartitions {
  static final String PURPOSE = "a window function";

  private final Window window;
  private final PagedRows pages;
  private final BatchLayout layout;
  private final MemoryAccount memory;
  private final RowGroups partitions;
  private @Nullable RowGroups peers;

  WindowPartitions(Window window, PagedRows pages, BatchLayout layout, MemoryAccount memory) {
    this.window = window;
    this.pages = pages;
    this.layout = layout;
    this.memory = memory;
    this.partitions = groupsOf(partitionKeys(window));
  }

  /** Any order that keeps each partition together. */
  static List<Sort.Key> partitionKeys(Window window) {
    return window.partitionBy().stream().map(key -> new Sort.Key(key, false, false)).toList();
  }

  static List<Sort.Key> allKeys(Window window) {
    return Stream.concat(partitionKeys(window).stream(), window.order().stream()).toList();
  }

  /** The rows with the values of the window's calls. At the end the memory is given back. */
  BatchStream withValues() {
    List<WindowFunction> functions =
        window.calls().stream().map(call -> WindowFunction.of(call, this)).toList();
    int batchRows = Math.min(Batch.TARGET_SIZE, pages.pageRows());
    IntFunction<Batch> batchFrom =
        first -> {
          int count = Math.min(batchRows, pages.size() - first);
          return pages
              .slice(first, count)
              .plus(functions.stream().map(function -> function.values(first, count)).toList());
        };
    return BatchStream.ofRows(pages.size(), batchFrom).atEnd(memory::close);
  }

  PagedRows pages() {
    return pages;
  }

  BatchLayout layout() {
    return layout;
  }

  MemoryAccount memory() {
    return memory;
  }

  List<Sort.Key> order() {
    return window.order();
  }

  RowGroups partitions() {
    return partitions;
  }

  /** The rows of a partition that tie in the window's order. */
  RowGroups peers() {
    peers = peers == null ? groupsOf(allKeys(window)) : peers;
    return peers;
  }

  /** A column of one batch of the rows. */
  Vector column(Variable variable, int first, int count) {
    return pages.slice(layout.positionOf(variable), first, count);
  }

  /** A column of counts. Each must be whole and at least the given number; NULL stays NULL. */
  static LongVector counts(Vector column, long least, String role) {
    LongVector counts =
        (LongVector) Conversions.assign(Conversions.truncate(column), DataType.BIGINT, role);
    long[] capped = new long[counts.size()];
    for (int row = 0; row < capped.length; row++) {
      if (!counts.isNull(row) && counts.values()[row] < least) {
        throw new CoppiceException(
            ErrorCode.INVALID_ARGUMENT,
            "%s must be at least %s, but is %s".formatted(role, least, counts.get(row)));
      }
      // No partition is this long, and sums of such counts cannot overflow.
      capped[row] = Math.max(-(1L << 40), Math.min(counts.values()[row], 1L << 40));
    }
    return new LongVector(DataType.BIGINT, capped, capped.length, counts.nulls());
  }

  private RowGroups groupsOf(List<Sort.Key> keys) {
    return new RowGroups(pages, new RowOrder(keys, layout), memory.reserveFor(PURPOSE));
  }
}
