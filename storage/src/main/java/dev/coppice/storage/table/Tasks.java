package dev.coppice.storage.table;

import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.Executor;
import java.util.function.Supplier;

/** Runs tasks on an executor, a few at a time, and collects their results in order. */
final class Tasks<T> implements AutoCloseable {
  private final Executor executor;
  private final List<CompletableFuture<T>> started = new ArrayList<>();

  /** How many tasks, from the first, are known to have ended. */
  private int ended;

  Tasks(Executor executor) {
    this.executor = executor;
  }

  void start(Supplier<T> task) {
    started.add(CompletableFuture.supplyAsync(task, executor));
  }

  int running() {
    return started.size() - ended;
  }

  /** Waits for the oldest running task, and throws what it threw. */
  T awaitOldest() {
    try {
      return started.get(ended++).join();
    } catch (CompletionException e) {
      if (e.getCause() instanceof Error error) {
        throw error;
      }
      throw e.getCause() instanceof RuntimeException cause ? cause : e;
    }
  }

  List<T> awaitAll() {
    while (running() > 0) {
      awaitOldest();
    }
    return started.stream().map(CompletableFuture::join).toList();
  }

  /** Waits for every task, so that none writes a file after its transaction has cleaned up. */
  @Override
  public void close() {
    CompletableFuture.allOf(started.toArray(CompletableFuture<?>[]::new))
        .exceptionally(failure -> null)
        .join();
  }
}
