package dev.coppice.storage.write;

import dev.coppice.storage.core.error.CoppiceException;
import dev.coppice.storage.core.error.ErrorCode;
import dev.coppice.storage.core.work.Futures;
import dev.coppice.storage.core.work.YieldPoint;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.function.Supplier;

/** Runs as many tasks at a time as there is memory for, and collects their results in order. */
final class WriteTasks<T> implements AutoCloseable {
  private record Started<T>(CompletableFuture<T> result, long bytes) {}

  private final WriteResources resources;
  private final Queue<Started<T>> running = new ArrayDeque<>();
  private final List<T> results = new ArrayList<>();
  private long runningBytes;
  private long otherBytes;
  private volatile boolean abandoned;

  WriteTasks(WriteResources resources) {
    this.resources = resources;
  }

  /**
   * Starts a task that needs so much memory, once it fits or no other runs. The tasks have the
   * room, and whatever the caller leaves of the half room that is its own.
   */
  void start(long bytes, Supplier<T> task) {
    start(bytes, task, resources);
  }

  /** The same for a task after which the caller would only wait, and so may as well run it. */
  void runLast(long bytes, Supplier<T> task) {
    start(bytes, task, Runnable::run);
  }

  private void start(long bytes, Supplier<T> task, Executor executor) {
    while (!running.isEmpty()
        && runningBytes + bytes
            > resources.room() + Math.max(0, resources.room() / 2 - otherBytes)) {
      awaitOldest();
    }
    runningBytes += bytes;
    resources.hold(runningBytes + otherBytes);
    running.add(new Started<>(CompletableFuture.supplyAsync(() -> run(task), executor), bytes));
    collectEnded();
  }

  private T run(Supplier<T> task) {
    if (abandoned) {
      throw new CoppiceException(ErrorCode.CANCELLED, "the write was given up");
    }
    YieldPoint.pass();
    return task.get();
  }

  /** Says how much memory the caller holds beside that of the tasks. */
  void holdBeside(long bytes) {
    otherBytes = bytes;
    collectEnded();
  }

  private void collectEnded() {
    while (!running.isEmpty() && running.element().result().isDone()) {
      awaitOldest();
    }
    resources.hold(runningBytes + otherBytes);
  }

  /** Throws what the task threw. */
  private void awaitOldest() {
    Started<T> oldest = running.remove();
    Futures.awaitEnd(oldest.result(), resources::waitFor);
    runningBytes -= oldest.bytes();
    results.add(Futures.resultOf(oldest.result()));
  }

  List<T> awaitAll() {
    while (!running.isEmpty()) {
      awaitOldest();
      resources.hold(runningBytes + otherBytes);
    }
    return results;
  }

  /** Waits for every task, so that none writes a file after its transaction has cleaned up. */
  @Override
  public void close() {
    abandoned = true;
    running.forEach(task -> Futures.awaitEnd(task.result(), resources::waitFor));
    running.clear();
    resources.hold(0);
  }
}
