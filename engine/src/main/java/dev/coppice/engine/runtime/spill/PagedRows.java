package dev.coppice.engine.runtime.spill;

import dev.coppice.engine.runtime.memory.MemoryAccount;
import dev.coppice.storage.core.error.CoppiceException;
import dev.coppice.storage.core.error.ErrorCode;
import dev.coppice.storage.core.type.DataType;
import dev.coppice.storage.core.vector.Batch;
import dev.coppice.storage.core.vector.Vector;
import dev.coppice.storage.core.vector.Vectors;
import java.util.ArrayList;
import java.util.List;
import java.util.function.IntFunction;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * Rows that one thread reads by number. Few rows are one page; many are pages of at most a batch's
 * size on a store, of which those used last are cached.
 */
public final class PagedRows {
  private static final int CACHED_PAGES = 8;
  private static final int PAGE_BYTES = 1 << 18;

  private final int size;
  private final int pageRows;
  private final IntFunction<Batch> loader;
  private final @Nullable Batch[] cached = new Batch[CACHED_PAGES];
  private final int[] cachedNumbers = new int[CACHED_PAGES];
  private int oldest;

  private PagedRows(int size, int pageRows, IntFunction<Batch> loader) {
    this.size = size;
    this.pageRows = pageRows;
    this.loader = loader;
  }

  /** At least one row. */
  public static PagedRows of(Batch rows) {
    return new PagedRows(rows.size(), rows.size(), only -> rows);
  }

  public int size() {
    return size;
  }

  /** How many rows each page but the last has. */
  public int pageRows() {
    return pageRows;
  }

  public int pageCount() {
    return (size - 1) / pageRows + 1;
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

  /** The page that has a row. */
  public Batch pageOf(int row) {
    return page(row / pageRows);
  }

  /** The same number of rows, each page of them made from the page here. */
  public PagedRows map(UnaryOperator<Batch> mapping) {
    return new PagedRows(size, pageRows, number -> mapping.apply(page(number)));
  }

  /** A run of rows that lies within one page. */
  public Batch slice(int first, int count) {
    return pageOf(first).slice(first % pageRows, count);
  }

  /** The same for one column. */
  public Vector slice(int column, int first, int count) {
    return pageOf(first).column(column).slice(first % pageRows, count);
  }

  /** A column's values at any rows. It is quickest if neighbours in the list share their page. */
  public Vector take(int column, DataType type, int[] rows) {
    List<Vector> pieces = new ArrayList<>();
    int[] within = new int[rows.length];
    for (int at = 0; at < rows.length; ) {
      int number = rows[at] / pageRows;
      int count = 0;
      for (; at < rows.length && rows[at] / pageRows == number; at++) {
        within[count++] = rows[at] - number * pageRows;
      }
      pieces.add(page(number).column(column).take(within, count));
    }
    return Vectors.concat(type, pieces);
  }

  /** Collects the rows. */
  public static final class Writer {
    private final List<DataType> types;
    private final long onePageBytes;
    private final SpillStore store;
    private final List<SpillStore.Block> pages = new ArrayList<>();
    private final List<Batch> waiting = new ArrayList<>();
    private long bytes;
    private long size;
    private int pageRows;

    /** Rows of up to so many bytes stay one page. */
    public Writer(List<DataType> types, long onePageBytes, MemoryAccount.Reservation ofStore) {
      this.types = types;
      this.onePageBytes = onePageBytes;
      this.store = new SpillStore(ofStore);
    }

    public long size() {
      return size;
    }

    public void add(Batch batch) {
      waiting.add(batch);
      size += batch.size();
      bytes += batch.bytes() + batch.size();
      if (size > Integer.MAX_VALUE / 2) {
        throw new CoppiceException(
            ErrorCode.LIMIT_EXCEEDED, "one partition of a window may have at most 2^30 rows");
      }
      if (bytes > onePageBytes) {
        if (pages.isEmpty()) {
          pageRows = (int) Math.min(Batch.TARGET_SIZE, 1 + PAGE_BYTES * size / bytes);
        }
        writePages(pageRows);
      }
    }

    /** There must be at least one row. */
    public PagedRows finish() {
      if (pages.isEmpty()) {
        return of(Batch.concat(types, waiting));
      }
      writePages(1);
      return new PagedRows((int) size, pageRows, number -> pages.get(number).read(0));
    }

    /** Makes pages for as long as so many rows are waiting. */
    private void writePages(int leastRows) {
      Batch all = Batch.concat(types, waiting);
      waiting.clear();
      int next = 0;
      while (all.size() - next >= leastRows) {
        Batch page = all.slice(next, Math.min(pageRows, all.size() - next));
        pages.add(store.addBlock(1, only -> page));
        next += page.size();
      }
      if (next < all.size()) {
        waiting.add(all.slice(next, all.size() - next).compacted());
      }
    }
  }
}
