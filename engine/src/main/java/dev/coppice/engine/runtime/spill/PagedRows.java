package dev.coppice.engine.runtime.spill;

import dev.coppice.storage.core.error.CoppiceException;
import dev.coppice.storage.core.error.ErrorCode;
import dev.coppice.storage.core.type.DataType;
import dev.coppice.storage.core.vector.Batch;
import dev.coppice.storage.core.vector.Vector;
import dev.coppice.storage.core.vector.Vectors;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.Function;
import java.util.function.IntFunction;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Rows that one thread reads by number. They lie in pages, in memory or on disk, of which those
 * that were loaded last are cached.
 */
public final class PagedRows {
  private static final int CACHED_PAGES = 8;

  /** Some rows, which any thread may load. The bytes are those of the loaded rows. */
  public record Page(int size, long bytes, Supplier<Batch> rows) {
    public static Page of(Batch rows) {
      return new Page(rows.size(), rows.bytes(), () -> rows);
    }
  }

  /** The first row of each page, and then the number of rows. */
  private final int[] starts;

  private final IntFunction<Batch> loader;
  private final @Nullable Batch[] cached = new Batch[CACHED_PAGES];
  private final int[] cachedNumbers = new int[CACHED_PAGES];
  private int oldest;
  private int lastFound;

  private PagedRows(int[] starts, IntFunction<Batch> loader) {
    this.starts = starts;
    this.loader = loader;
  }

  /** At least one page, and none that is empty. */
  public static PagedRows of(List<Page> pages) {
    int[] starts = new int[pages.size() + 1];
    for (int page = 0; page < pages.size(); page++) {
      starts[page + 1] = starts[page] + pages.get(page).size();
      if (starts[page + 1] > 1 << 30) {
        throw new CoppiceException(
            ErrorCode.LIMIT_EXCEEDED, "one partition of a window may have at most 2^30 rows");
      }
    }
    return new PagedRows(starts, page -> pages.get(page).rows().get());
  }

  public int size() {
    return starts[pageCount()];
  }

  public int pageCount() {
    return starts.length - 1;
  }

  /** The first row of a page, which may be the one after the last. */
  public int startOf(int page) {
    return starts[page];
  }

  /** The number of the page that has a row. */
  public int pageOf(int row) {
    if (row < starts[lastFound] || row >= starts[lastFound + 1]) {
      int at = Arrays.binarySearch(starts, row);
      lastFound = at >= 0 ? at : -at - 2;
    }
    return lastFound;
  }

  public Batch page(int number) {
    for (int at = 0; at < CACHED_PAGES; at++) {
      Batch page = cached[at];
      if (page != null && cachedNumbers[at] == number) {
        return page;
      }
    }
    Batch page = loader.apply(number);
    cached[oldest] = page;
    cachedNumbers[oldest] = number;
    oldest = (oldest + 1) % CACHED_PAGES;
    return page;
  }

  /** Other columns for the same rows, which are made page by page. */
  public PagedRows withPages(IntFunction<Batch> pages) {
    return new PagedRows(starts, pages);
  }

  /** One column for the same rows, each page of it made from the page here. */
  public PagedRows map(Function<Batch, Vector> column) {
    return withPages(
        number -> {
          Batch page = page(number);
          return new Batch(List.of(column.apply(page)), page.size());
        });
  }

  /** A column's values at any rows. It is quickest if neighbours in the list share their page. */
  public Vector take(int column, DataType type, int[] rows) {
    List<Vector> pieces = new ArrayList<>();
    int[] within = new int[rows.length];
    for (int at = 0; at < rows.length; ) {
      int number = pageOf(rows[at]);
      int start = starts[number];
      int end = starts[number + 1];
      int count = 0;
      for (; at < rows.length && rows[at] >= start && rows[at] < end; at++) {
        within[count++] = rows[at] - start;
      }
      pieces.add(page(number).column(column).take(within, count));
    }
    return Vectors.concat(type, pieces);
  }
}
