package dev.coppice.storage.write;

import dev.coppice.storage.core.work.Futures;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.IntFunction;

/**
 * Some jobs that the calling thread does in order, while threads that become free take on the next
 * ones. It never waits for a helper that has not begun.
 */
final class SharedWork<T> {
  private final IntFunction<T> job;
  private final List<CompletableFuture<T>> results = new ArrayList<>();
  private final AtomicInteger next = new AtomicInteger();
  private volatile boolean failed;

  private SharedWork(int count, IntFunction<T> job) {
    this.job = job;
    for (int at = 0; at < count; at++) {
      results.add(new CompletableFuture<>());
    }
  }

  /** The result of each job. If one throws, so does this, once no other is running. */
  static <T> List<T> run(int count, IntFunction<T> job, int helpers, WriteResources resources) {
    SharedWork<T> work = new SharedWork<>(count, job);
    try {
      for (int helper = 0; helper < Math.min(helpers, count - 1); helper++) {
        resources.execute(work::takeJobs);
      }
      work.takeJobs();
    } finally {
      int begun = Math.min(count, work.next.getAndSet(count));
      for (int at = 0; at < begun; at++) {
        Futures.awaitEnd(work.results.get(at), resources::waitFor);
      }
    }
    return work.results.stream().map(Futures::resultOf).toList();
  }

  private void takeJobs() {
    for (int at; !failed && (at = next.getAndIncrement()) < results.size(); ) {
      try {
        results.get(at).complete(job.apply(at));
      } catch (RuntimeException | Error e) {
        failed = true;
        results.get(at).completeExceptionally(e);
      }
    }
  }
}
