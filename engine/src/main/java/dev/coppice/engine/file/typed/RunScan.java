package dev.coppice.engine.file.typed;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.Iterables;
import com.google.common.collect.Lists;
import dev.coppice.engine.file.ColumnMapping;
import dev.coppice.engine.file.FileFormat;
import dev.coppice.engine.runtime.pipeline.BatchStream;
import dev.coppice.storage.core.set.Overlap;
import dev.coppice.storage.core.set.ValueSet;
import dev.coppice.storage.core.vector.Batch;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Comparator;
import java.util.List;
import java.util.function.IntFunction;
import java.util.function.LongConsumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * One thread's reading of one file for a query. It asks each set about a run's statistics, then
 * about its pages and dictionaries, and at last about its rows; and decodes the other columns only
 * for the rows that are left. A bad value is an error unless another column rules its row out.
 */
public final class RunScan implements AutoCloseable {
  /** Rows of long texts come in smaller batches, of about this many bytes. */
  private static final long BATCH_BYTES = 1 << 20;

  /**
   * What a scan wants of the columns of a request.
   *
   * @param outputs how many of them it gives; the others are only tested
   * @param prunes whether statistics and dictionaries may rule rows out
   */
  public record Demand(int outputs, List<Allowed> sets, boolean prunes) {}

  /** The values that a column may have. The slot is its place among those of the request. */
  public record Allowed(int slot, ValueSet values) {}

  private final FileFormat.Request request;
  private final Demand demand;
  private final Supplier<InputFile> opener;
  private final LongConsumer rowsRead;
  private final TypedFile file;
  private final List<ScannedColumn> columns = new ArrayList<>();
  private final List<ColumnFilter> filters = new ArrayList<>();
  private @Nullable InputFile input;
  private TypedFile.@Nullable Reader values;

  /**
   * Prepares to read a file, which it opens only once it needs a value.
   *
   * @param buffers by slot; a thread keeps them from file to file
   */
  public RunScan(
      RunLayout layout,
      FileFormat.Request request,
      Demand demand,
      Supplier<InputFile> opener,
      IntFunction<PageBuffer> buffers,
      LongConsumer rowsRead) {
    this.request = request;
    this.demand = demand;
    this.opener = opener;
    this.rowsRead = rowsRead;
    try {
      file = layout.file(this::input);
      for (ColumnMapping mapping : requireNonNull(request.wanted()).columns()) {
        columns.add(new ScannedColumn(file, mapping, request, buffers.apply(columns.size())));
      }
    } catch (RuntimeException | Error e) {
      close();
      throw e;
    }
    demand.sets().forEach(each -> filters.add(filterOf(each)));
  }

  private ColumnFilter filterOf(Allowed allowed) {
    return new ColumnFilter(allowed.slot(), columns.get(allowed.slot()), allowed.values());
  }

  private InputFile input() {
    input = input == null ? opener.get() : input;
    return input;
  }

  public Extent extentOf(int run, int slot) {
    return file.zoneOf(run, columns.get(slot).position()).extent(columns.get(slot).converter());
  }

  /**
   * The matching rows in {@code [from, to)} of a run. Null if its statistics rule them all out.
   *
   * @param more sets that hold for these rows alone
   */
  public @Nullable BatchStream rows(int run, long from, long to, List<Allowed> more) {
    TypedFile.Run whole = file.runs().get(run);
    request
        .control()
        .progress()
        .advance((long) ((double) whole.storedBytes() * (to - from) / whole.rows()));
    List<ColumnFilter> open = new ArrayList<>();
    BitSet read = new BitSet();
    read.set(0, demand.outputs());
    for (ColumnFilter filter : Iterables.concat(filters, Lists.transform(more, this::filterOf))) {
      Overlap overlap =
          demand.prunes()
              ? filter.overlap(file.zoneOf(run, columns.get(filter.slot()).position()))
              : Overlap.SOME;
      if (overlap == Overlap.NONE) {
        return null;
      } else if (overlap == Overlap.SOME) {
        open.add(filter);
        read.set(filter.slot());
      }
    }
    long[] bytesPerRow = new long[columns.size()];
    for (int slot = read.nextSetBit(0); slot >= 0; slot = read.nextSetBit(slot + 1)) {
      values = values == null ? file.open(input()) : values;
      bytesPerRow[slot] =
          Math.min(BATCH_BYTES, columns.get(slot).open(run, values, input()) / whole.rows());
    }
    for (ColumnFilter filter : open) {
      int position = columns.get(filter.slot()).position();
      filter.start(
          demand.prunes()
              ? input().decoding("its page index", () -> file.pagesOf(run, position, input()))
              : List.of(),
          bytesPerRow[filter.slot()]);
    }
    long batchRows =
        Math.min(Batch.TARGET_SIZE, 1 + BATCH_BYTES / (1 + Arrays.stream(bytesPerRow).sum()));
    return new Rows(run, from, to, (int) batchRows, open);
  }

  private final class Rows implements BatchStream {
    private final int run;
    private final long end;
    private final int batchRows;
    private final List<ColumnFilter> open;
    private long next;

    Rows(int run, long from, long to, int batchRows, List<ColumnFilter> open) {
      this.run = run;
      this.next = from;
      this.end = to;
      this.batchRows = batchRows;
      this.open = open;
    }

    @Override
    public @Nullable Batch next() {
      if (next >= end) {
        return null;
      }
      long limit = Math.min(end, next + batchRows);
      List<ColumnFilter> needed = new ArrayList<>(open.size());
      for (ColumnFilter filter : open) {
        Overlap overlap = filter.overlapOfPageAt(next);
        if (overlap == Overlap.NONE) {
          next = filter.pageEnd();
          return Batch.EMPTY;
        } else if (overlap == Overlap.SOME) {
          needed.add(filter);
        }
        limit = Math.min(limit, filter.pageEnd());
      }
      needed.sort(Comparator.comparingDouble(ColumnFilter::costPerRejection));
      return matching(new Survivors(columns, next, (int) (limit - next)), limit, needed);
    }

    private Batch matching(Survivors rows, long limit, List<ColumnFilter> needed) {
      for (int at = 0; at < needed.size() && rows.size() > 0; at++) {
        ColumnFilter filter = needed.get(at);
        long ruledOut =
            demand.prunes() && !rows.hasRead(filter.slot()) ? filter.ruledOutFrom(next) : 0;
        if (next + ruledOut >= limit) {
          rowsRead.accept(at == 0 ? 0 : limit - next);
          next += ruledOut;
          return Batch.EMPTY;
        }
        rows.narrow(filter);
      }
      rowsRead.accept(limit - next);
      next = limit;
      return rows.size() == 0 ? Batch.EMPTY : rows.fetch(demand.outputs(), this::placeOf);
    }

    private String placeOf(long row) {
      long before = file.runs().stream().limit(run).mapToLong(TypedFile.Run::rows).sum();
      return "%s, row %s".formatted(request.file(), before + row + 1);
    }
  }

  @Override
  public void close() {
    if (input != null) {
      input.close();
    }
  }
}
