package dev.coppice.storage.core.work;

import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.function.Consumer;

/** Waits for tasks that run on other threads. */
public final class Futures {
  private Futures() {}

  /** Waits for a task to end, well or badly. The waiter is called only if it has not yet. */
  public static void awaitEnd(CompletableFuture<?> task, Consumer<Runnable> waiter) {
    if (!task.isDone()) {
      waiter.accept(task.handle((result, failure) -> true)::join);
    }
  }

  /** Throws what the task threw, and not a wrapper around it. */
  public static <T> T resultOf(CompletableFuture<T> task) {
    try {
      return task.join();
    } catch (CompletionException e) {
      if (e.getCause() instanceof Error error) {
        throw error;
      }
      throw e.getCause() instanceof RuntimeException cause ? cause : e;
    }
  }
}
