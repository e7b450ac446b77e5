package dev.coppice.engine.session;

import dev.coppice.engine.runtime.schedule.StatementControl;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.ReentrantLock;
import java.util.function.Supplier;

/** Keeps the threads that share a session to one call at a time. */
final class CallLock {
  private static final long POLL_MILLIS = 10;

  private final ReentrantLock lock = new ReentrantLock();

  /** Gives up the wait if the statement is stopped. */
  <T> T call(StatementControl control, Supplier<T> work) {
    while (!tryLock()) {
      control.throwIfStopping();
    }
    try {
      return work.get();
    } finally {
      lock.unlock();
    }
  }

  /** A free lock is taken even after an interrupt, as a ROLLBACK must still run then. */
  private boolean tryLock() {
    try {
      return lock.tryLock() || lock.tryLock(POLL_MILLIS, TimeUnit.MILLISECONDS);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      return false;
    }
  }

  <T> T call(Supplier<T> work) {
    lock.lock();
    try {
      return work.get();
    } finally {
      lock.unlock();
    }
  }

  void run(Runnable work) {
    lock.lock();
    try {
      work.run();
    } finally {
      lock.unlock();
    }
  }
}
