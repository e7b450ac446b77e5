package dev.coppice.engine.operator.window;

import static java.util.Objects.requireNonNull;

import dev.coppice.engine.expression.BatchLayout;
import dev.coppice.engine.kernel.Conversions;
import dev.coppice.engine.runtime.memory.MemoryAccount;
import dev.coppice.engine.runtime.pipeline.BatchStream;
import dev.coppice.engine.runtime.spill.PagedRows;
import dev.coppice.engine.runtime.spill.PagedRows.Page;
import dev.coppice.planner.expression.Variable;
import dev.coppice.planner.plan.Window;
import dev.coppice.storage.core.error.CoppiceException;
import dev.coppice.storage.core.error.ErrorCode;
import dev.coppice.storage.core.type.DataType;
import dev.coppice.storage.core.vector.Batch;
import dev.coppice.storage.core.vector.LongVector;
import dev.coppice.storage.core.vector.Vector;
import java.util.List;
import java.util.PrimitiveIterator;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Some whole partitions, each in the window's order, with where partitions and peers begin. It
 * serves one thread.
 */
final class WindowPartitions {
  static final String PURPOSE = "a window function";

  /** Computes any pages, best in ascending order. */
  interface Reader {
    BatchStream read(int fromPage, int toPage);
  }

  private final WindowColumns columns;
  private final BatchLayout storedLayout;
  private final List<Page> stored;
  private final BatchLayout layout;
  private final PagedRows pages;
  private final RowGroups partitions;
  private final @Nullable RowGroups peers;
  private final MemoryAccount memory;

  WindowPartitions(
      WindowColumns columns,
      BatchLayout storedLayout,
      List<Page> stored,
      RowMarks partitions,
      @Nullable RowMarks peers,
      MemoryAccount memory) {
    this.columns = columns;
    this.storedLayout = storedLayout;
    this.stored = stored;
    this.layout = columns.withConstants(storedLayout);
    this.pages =
        PagedRows.of(stored).withPages(at -> columns.withConstants(stored.get(at).rows().get()));
    this.partitions = new RowGroups(partitions, pages);
    this.peers = peers == null ? null : new RowGroups(peers, pages);
    this.memory = memory;
  }

  /** The same rows for another thread, which has its own account. */
  WindowPartitions using(MemoryAccount account) {
    return new WindowPartitions(
        columns,
        storedLayout,
        stored,
        partitions.marks(),
        peers == null ? null : peers.marks(),
        account);
  }

  /** Does the work for the window's calls that all threads share. */
  List<WindowFunction.Prepared> prepare() {
    return window().calls().stream().map(call -> WindowFunction.prepare(call, this)).toList();
  }

  Reader reader(List<WindowFunction.Prepared> calls) {
    List<WindowFunction> functions = calls.stream().map(call -> call.over(this)).toList();
    int[] passed = layout.positionsOf(columns.passed());
    IntFunction<Batch> result =
        page ->
            pages
                .page(page)
                .select(passed)
                .plus(functions.stream().map(each -> each.values(page)).toList());
    return (from, to) -> {
      PrimitiveIterator.OfInt numbers = IntStream.range(from, to).iterator();
      return () -> numbers.hasNext() ? result.apply(numbers.nextInt()) : null;
    };
  }

  Window window() {
    return columns.window();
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

  RowGroups partitions() {
    return partitions;
  }

  /** The rows of a partition that tie in the window's order. */
  RowGroups peers() {
    return window().order().isEmpty() ? partitions : requireNonNull(peers);
  }

  Vector column(Variable variable, int page) {
    return pages.page(page).column(layout.positionOf(variable));
  }

  /** A column of counts. Each must be whole and at least the given number; NULL stays NULL. */
  static LongVector counts(Vector column, long least, String role) {
    LongVector counts =
        column.type().isInteger() && column instanceof LongVector longs
            ? longs
            : (LongVector) Conversions.assign(Conversions.truncate(column), DataType.BIGINT, role);
    long[] values = counts.values();
    for (int row = 0; row < counts.size(); row++) {
      if (values[row] < least && !counts.isNull(row)) {
        throw new CoppiceException(
            ErrorCode.INVALID_ARGUMENT,
            "%s must be at least %s, but is %s".formatted(role, least, values[row]));
      }
    }
    if (counts.bits() <= 40) {
      return counts;
    }
    // No partition is this long, and sums of such counts cannot overflow.
    long[] capped = new long[counts.size()];
    for (int row = 0; row < capped.length; row++) {
      capped[row] = Math.max(-(1L << 40), Math.min(values[row], 1L << 40));
    }
    return new LongVector(DataType.BIGINT, capped, capped.length, counts.nulls());
  }
}
