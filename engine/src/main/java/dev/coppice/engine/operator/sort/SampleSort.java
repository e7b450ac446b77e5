package dev.coppice.engine.operator.sort;

import dev.coppice.engine.runtime.pipeline.BatchStream;
import dev.coppice.engine.runtime.pipeline.PipelineRunner;
import dev.coppice.engine.runtime.pipeline.Stage;
import dev.coppice.storage.core.set.BinarySearch;
import dev.coppice.storage.core.type.DataType;
import dev.coppice.storage.core.vector.Batch;
import dev.coppice.storage.core.vector.BatchSizes;
import dev.coppice.storage.core.vector.LongBounds;
import dev.coppice.storage.core.vector.LongVector;
import dev.coppice.storage.core.vector.TextVector;
import dev.coppice.storage.core.vector.Vector;
import dev.coppice.storage.core.vector.Vectors;
import dev.coppice.storage.core.work.YieldPoint;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.IntStream;

/**
 * Sorts many rows in memory, on any number of threads. The input is sorted in chunks that fit the
 * processor's cache, and a sample cuts the order into ranges of about that size. Each range is a
 * morsel, which gathers its rows from the chunks in turn, so that ties stay as they were.
 */
final class SampleSort {
  static final int CHUNK_ROWS = BatchSizes.orTiny(1 << 15, 6);

  private static final long CHUNK_BYTES = 4 << 20;

  /** More would each get too few rows of a chunk. */
  private static final int MOST_RANGES = 512;

  private static final int SAMPLES_PER_RANGE = 16;

  /** Where a range ends: before the rows that tie with a row of the sample, or after them. */
  private record Cut(int row, boolean isAfterTies) {}

  /** Sorted rows, where each range of them starts, and where the last ends. */
  @SuppressWarnings("ArrayRecordComponent") // It is never compared.
  private record Chunk(Batch rows, int[] starts) {}

  private final RowOrder order;
  private final List<DataType> types;
  private final Batch sample;
  private final List<Cut> cuts = new ArrayList<>();

  private SampleSort(RowOrder order, List<DataType> types, List<Batch> input, int ranges) {
    this.order = order;
    this.types = types;
    Batch drawn = Batch.concat(types, draw(input, ranges * SAMPLES_PER_RANGE));
    sample = drawn.take(order.sort(drawn), drawn.size());
    for (int row = SAMPLES_PER_RANGE; row < sample.size(); row += SAMPLES_PER_RANGE) {
      Cut last = cuts.isEmpty() ? null : cuts.get(cuts.size() - 1);
      boolean repeats = last != null && order.compare(sample, last.row, sample, row) == 0;
      // Frequent keys get a range of their own, which needs no sorting however large it is.
      if (last == null || !repeats || !last.isAfterTies) {
        cuts.add(new Cut(row, repeats));
      }
    }
  }

  /** The rows of some batches in order. The list is emptied, so that their memory is freed. */
  static Stage sort(
      List<Batch> input, RowOrder order, List<DataType> types, PipelineRunner runner) {
    List<List<Batch>> unsorted = inChunks(input);
    SampleSort sort = new SampleSort(order, types, input, Math.min(MOST_RANGES, unsorted.size()));
    input.clear();
    List<Chunk> chunks = runner.inParallel(unsorted, sort::chunkOf);
    return new Stage(sort.cuts.size() + 1, () -> range -> sort.read(chunks, range));
  }

  private static List<List<Batch>> inChunks(List<Batch> input) {
    List<List<Batch>> chunks = new ArrayList<>();
    int rows = CHUNK_ROWS;
    long bytes = 0;
    for (Batch batch : input) {
      if (rows >= CHUNK_ROWS || bytes >= CHUNK_BYTES) {
        chunks.add(new ArrayList<>());
        rows = 0;
        bytes = 0;
      }
      chunks.get(chunks.size() - 1).add(batch);
      rows += batch.size();
      bytes += batch.bytes();
    }
    return chunks;
  }

  /** About so many rows, at random distances, lest they fall in step with a cycle in the keys. */
  private static List<Batch> draw(List<Batch> input, int count) {
    int distance = (int) Math.max(1, input.stream().mapToLong(Batch::size).sum() / count);
    SplittableRandom random = new SplittableRandom(0);
    List<Batch> drawn = new ArrayList<>();
    int next = 0;
    for (Batch batch : input) {
      YieldPoint.pass();
      IntStream.Builder picked = IntStream.builder();
      for (; next < batch.size(); next += random.nextInt(1, 2 * distance)) {
        picked.add(next);
      }
      next -= batch.size();
      int[] rows = picked.build().toArray();
      if (rows.length > 0) {
        drawn.add(batch.take(rows, rows.length));
      }
    }
    return drawn;
  }

  private Chunk chunkOf(List<Batch> batches) {
    Batch all = Batch.concat(types, batches);
    batches.clear();
    Batch rows = all.take(order.sort(all), all.size());
    int[] starts = new int[cuts.size() + 2];
    for (int at = 0; at < cuts.size(); at++) {
      Cut cut = cuts.get(at);
      int from = starts[at];
      int least = cut.isAfterTies ? 1 : 0;
      starts[at + 1] =
          from
              + BinarySearch.first(
                  rows.size() - from,
                  row -> order.compare(rows, from + row, sample, cut.row) >= least);
    }
    starts[cuts.size() + 1] = rows.size();
    return new Chunk(
        new Batch(rows.columns().stream().map(SampleSort::inRowOrder).toList(), rows.size()),
        starts);
  }

  /**
   * Texts are moved while their chunk is in the cache, so that each range finds its own together.
   */
  private static Vector inRowOrder(Vector column) {
    return column instanceof TextVector text && text.entries().size() > text.size() / 2
        ? text.withOwnEntries()
        : column;
  }

  private BatchStream read(List<Chunk> chunks, int range) {
    int[] firsts = chunks.stream().mapToInt(chunk -> chunk.starts[range]).toArray();
    int[] counts = new int[firsts.length];
    Arrays.setAll(counts, at -> chunks.get(at).starts[range + 1] - firsts[at]);
    if (range < cuts.size() && cuts.get(range).isAfterTies) {
      return BatchStream.concat(
          chunks.size(),
          at -> BatchStream.slicing(chunks.get(at).rows.slice(firsts[at], counts[at])));
    }
    int size = Arrays.stream(counts).sum();
    List<Vector> columns = new ArrayList<>();
    for (DataType type : types) {
      int position = columns.size();
      List<Vector> sources = chunks.stream().map(chunk -> chunk.rows.column(position)).toList();
      columns.add(gather(type, sources, firsts, counts, size));
    }
    Batch all = new Batch(columns, size);
    return Stage.of(all, order.sort(all), size).onOneThread();
  }

  /** A run of each source. The runs are short, so plain longs are spared a vector for each. */
  private static Vector gather(
      DataType type, List<Vector> sources, int[] firsts, int[] counts, int size) {
    if (!sources.stream().allMatch(each -> each instanceof LongVector && each.nulls() == null)) {
      return Vectors.concat(
          type,
          IntStream.range(0, counts.length)
              .filter(at -> counts[at] > 0)
              .mapToObj(at -> sources.get(at).slice(firsts[at], counts[at]))
              .toList());
    }
    long[] values = new long[size];
    LongBounds bounds = LongBounds.EMPTY;
    for (int at = 0, done = 0; at < counts.length; done += counts[at++]) {
      LongVector source = (LongVector) sources.get(at);
      System.arraycopy(source.values(), firsts[at], values, done, counts[at]);
      bounds = bounds.union(source.bounds());
    }
    return new LongVector(type, values, size, null, bounds);
  }
}
