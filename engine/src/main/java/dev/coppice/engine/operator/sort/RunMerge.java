package dev.coppice.engine.operator.sort;

import dev.coppice.engine.runtime.memory.MemoryAccount;
import dev.coppice.engine.runtime.pipeline.BatchStream;
import dev.coppice.engine.runtime.pipeline.Stage;
import dev.coppice.storage.core.set.BinarySearch;
import dev.coppice.storage.core.vector.Batch;
import dev.coppice.storage.core.vector.RowNumbers;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/**
 * Merges sorted runs, on any number of threads.
 *
 * <p>The first rows of all pages, sorted, cut the order into ranges of about half a run's size.
 * Each range is a morsel: it gathers its rows from every run, and sorts them once more. That is
 * quicker than choosing each row among hundreds of runs, and takes no more memory for there being
 * many.
 */
final class RunMerge {

  private final List<SortBuffer.Run> runs;
  private final StableOrder order;
  private final MemoryAccount memory;
  private final Batch fences;
  private final int pagesPerRange;

  /** The fences in order, and for each run where its fences stand among them. */
  private final int[] sortedFences;

  private final List<int[]> ranks = new ArrayList<>();

  RunMerge(List<SortBuffer.Run> runs, StableOrder order, MemoryAccount memory) {
    this.runs = runs;
    this.order = order;
    this.memory = memory;
    fences =
        Batch.concat(
            runs.get(0).fences().types(), runs.stream().map(SortBuffer.Run::fences).toList());
    memory.reserveFor(SortBuffer.PURPOSE).resize(2 * fences.bytes());
    pagesPerRange = Math.max(1, fences.size() / runs.size() / 2);
    sortedFences = order.ofKeys().sort(fences);
    int[] rankOfFence = new int[sortedFences.length];
    for (int rank = 0; rank < sortedFences.length; rank++) {
      rankOfFence[sortedFences[rank]] = rank;
    }
    int first = 0;
    for (SortBuffer.Run run : runs) {
      ranks.add(Arrays.copyOfRange(rankOfFence, first, first + run.fences().size()));
      first += run.fences().size();
    }
  }

  Stage stage() {
    return new Stage((fences.size() + pagesPerRange - 1) / pagesPerRange, () -> this::range);
  }

  private BatchStream range(int number) {
    List<Batch> pieces = new ArrayList<>();
    MemoryAccount.Reservation held = memory.reserveFor(SortBuffer.PURPOSE);
    return BatchStream.steps(
            runs.size(),
            run -> {
              long bytes = held.bytes() + gather(run, number * pagesPerRange, pieces);
              // The runs were cut to fit, so this is counted, but never refused.
              held.resize(Math.min(bytes, Math.max(held.bytes(), memory.room())));
            })
        .then(() -> sorted(pieces))
        .atEnd(() -> held.resize(0));
  }

  /** Adds a run's rows in the range that starts at the fence of this rank; returns their size. */
  private long gather(int run, int from, List<Batch> pieces) {
    int to = from + pagesPerRange;
    int[] own = ranks.get(run);
    int firstPage = Math.max(0, BinarySearch.first(own.length, page -> own[page] > from) - 1);
    long bytes = 0;
    for (int page = firstPage; page < own.length && own[page] < to; page++) {
      Batch rows = runs.get(run).pages().read(page);
      int first = rowsBefore(from, rows);
      int count = rowsBefore(to, rows) - first;
      if (count > 0) {
        Batch piece = rows.slice(first, count).compacted();
        pieces.add(piece);
        bytes += piece.bytes() + SortBuffer.SORT_BYTES_PER_ROW * count;
      }
    }
    return bytes;
  }

  private int rowsBefore(int rank, Batch page) {
    Batch keys = order.keysOf(page);
    return rank >= sortedFences.length
        ? page.size()
        : BinarySearch.first(
            page.size(), row -> order.ofKeys().compare(keys, row, fences, sortedFences[rank]) >= 0);
  }

  private BatchStream sorted(List<Batch> pieces) {
    Batch all = Batch.concat(order.types(), pieces);
    pieces.clear();
    Batch withoutPositions = all.select(RowNumbers.range(0, all.columns().size() - 1));
    return Stage.of(withoutPositions, order.ofRows().sort(all), all.size()).onOneThread();
  }
}
