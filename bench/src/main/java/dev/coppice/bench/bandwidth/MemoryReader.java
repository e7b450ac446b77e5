package dev.coppice.bench.bandwidth;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;

/** Reads memory in sequence: each thread adds up a buffer of its own. */
final class MemoryReader implements AutoCloseable {
  private final List<long[]> buffers = new ArrayList<>();
  private final ExecutorService pool;

  MemoryReader(long bytes, int threads) {
    int words = (int) Math.max(1, bytes / Long.BYTES / threads);
    for (int thread = 0; thread < threads; thread++) {
      long[] buffer = new long[words];
      Arrays.fill(buffer, 1);
      buffers.add(buffer);
    }
    pool = Executors.newFixedThreadPool(threads);
  }

  long bytes() {
    return (long) Long.BYTES * buffers.get(0).length * buffers.size();
  }

  void read() {
    List<CompletableFuture<Long>> sums =
        buffers.stream()
            .map(buffer -> CompletableFuture.supplyAsync(() -> sum(buffer), pool))
            .toList();
    long words = sums.stream().mapToLong(CompletableFuture::join).sum();
    if (words * Long.BYTES != bytes()) {
      throw new IllegalStateException("read %s words of %s bytes".formatted(words, bytes()));
    }
  }

  private static long sum(long[] buffer) {
    long sum = 0;
    for (long word : buffer) {
      sum += word;
    }
    return sum;
  }

  @Override
  public void close() {
    pool.shutdown();
  }
}
