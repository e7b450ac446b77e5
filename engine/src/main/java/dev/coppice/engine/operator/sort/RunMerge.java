package dev.coppice.engine.operator.sort;

import dev.coppice.engine.runtime.memory.MemoryAccount;
import dev.coppice.engine.runtime.pipeline.BatchStream;
import dev.coppice.engine.runtime.pipeline.PipelineRunner;
import dev.coppice.engine.runtime.pipeline.Stage;
import dev.coppice.storage.core.set.BinarySearch;
import dev.coppice.storage.core.vector.Batch;
import dev.coppice.storage.core.vector.RowNumbers;
import dev.coppice.storage.core.vector.Vector;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Merges sorted runs, on any number of threads.
 *
 * <p>The first rows of all pages, sorted, cut the order into ranges of about half a run's size.
 * Each range is a morsel: it gathers its rows from every run, and sorts them once more. That is
 * quicker than choosing each row among hundreds of runs, and takes no more memory for there being
 * many.
 */
final class RunMerge {

  private final List<RunGenerator.Run> runs;
  private final StableOrder order;
  private final MemoryAccount memory;
  private final Batch fences;
  private final int pagesPerRange;

  /** The fences in order, and for each run where its fences stand among them. */
  private final int[] sortedFences;

  private final List<int[]> ranks = new ArrayList<>();

  RunMerge(List<RunGenerator.Run> runs, StableOrder order, PipelineRunner runner) {
    this.runs = runs;
    this.order = order;
    this.memory = runner.memory();
    fences =
        Batch.concat(
            runs.get(0).fences().columns().stream().map(Vector::type).toList(),
            runs.stream().map(RunGenerator.Run::fences).toList());
    memory.reserveFor(RunGenerator.PURPOSE).resize(2 * fences.bytes());
    pagesPerRange = Math.max(1, fences.size() / runs.size() / 2);
    sortedFences = order.ofKeys().sort(fences, RowNumbers.range(0, fences.size()));
    int[] rankOfFence = new int[sortedFences.length];
    for (int rank = 0; rank < sortedFences.length; rank++) {
      rankOfFence[sortedFences[rank]] = rank;
    }
    int first = 0;
    for (RunGenerator.Run run : runs) {
      ranks.add(Arrays.copyOfRange(rankOfFence, first, first + run.fences().size()));
      first += run.fences().size();
    }
  }

  Stage stage() {
    return new Stage((fences.size() + pagesPerRange - 1) / pagesPerRange, () -> Range::new);
  }

  private final class Range implements BatchStream {
    /** The ranks of the fence that starts it, and of the one that starts the next. */
    private final int from;

    private final int to;
    private final List<Batch> pieces = new ArrayList<>();
    private final MemoryAccount.Reservation reservation = memory.reserveFor(RunGenerator.PURPOSE);
    private int nextRun;
    private long bytes;
    private @Nullable BatchStream output;

    Range(int number) {
      from = number * pagesPerRange;
      to = from + pagesPerRange;
    }

    @Override
    public @Nullable Batch next() {
      if (nextRun < runs.size()) {
        gather(runs.get(nextRun), ranks.get(nextRun++));
        // The runs were cut to fit, so this is counted, but never refused.
        reservation.resize(Math.min(bytes, Math.max(reservation.bytes(), memory.room())));
        return Batch.EMPTY;
      }
      if (output == null) {
        Batch all = Batch.concat(order.types(), pieces);
        pieces.clear();
        output =
            BatchStream.taking(
                all.select(RowNumbers.range(0, all.columns().size() - 1)), order.sort(all));
      }
      Batch batch = output.next();
      if (batch == null) {
        reservation.resize(0);
      }
      return batch;
    }

    private void gather(RunGenerator.Run run, int[] ranks) {
      int firstPage = Math.max(0, BinarySearch.first(ranks.length, page -> ranks[page] > from) - 1);
      for (int page = firstPage; page < ranks.length && ranks[page] < to; page++) {
        Batch rows = run.pages().read(page);
        int first = rowsBefore(from, rows);
        int count = rowsBefore(to, rows) - first;
        if (count > 0) {
          Batch piece = rows.slice(first, count).compacted();
          pieces.add(piece);
          bytes += piece.bytes() + RunGenerator.SORT_BYTES_PER_ROW * count;
        }
      }
    }

    private int rowsBefore(int rank, Batch page) {
      Batch keys = order.keysOf(page);
      return rank >= sortedFences.length
          ? page.size()
          : BinarySearch.first(
              page.size(),
              row -> order.ofKeys().compare(keys, row, fences, sortedFences[rank]) >= 0);
    }
  }
}
