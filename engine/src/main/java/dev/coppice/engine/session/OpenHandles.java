package dev.coppice.engine.session;

import java.lang.ref.Cleaner;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import java.util.function.BooleanSupplier;

/**
 * What a session's client has open. Each thing is closed once: by the client, with the session, or
 * when the client's object for it is garbage. Any thread may use it.
 */
public final class OpenHandles {
  /** Its thread inherits nothing, and ends once the driver's classes are unloaded. */
  private static final Cleaner CLEANER = Cleaner.create();

  private static final long CLEANING_NANOS = TimeUnit.SECONDS.toNanos(1);
  private static final long POLL_NANOS = TimeUnit.MILLISECONDS.toNanos(1);
  private static final long REST_NANOS = TimeUnit.SECONDS.toNanos(10);

  private static volatile long lastVainCollection = System.nanoTime() - REST_NANOS;

  private final Set<Handle> open = ConcurrentHashMap.newKeySet();
  private volatile boolean closed;

  OpenHandles() {}

  /** Something that is open. */
  public final class Handle implements AutoCloseable {
    private final Cleaner.Cleanable cleanable;

    private Handle(Object holder, Runnable closing) {
      cleanable =
          CLEANER.register(
              holder,
              () -> {
                open.remove(this);
                closing.run();
              });
    }

    @Override
    public void close() {
      cleanable.clean();
    }
  }

  /**
   * The closing must not refer to the holder, whose methods must keep it reachable for as long as
   * they use the thing.
   */
  public Handle add(Object holder, Runnable closing) {
    Handle handle = new Handle(holder, closing);
    open.add(handle);
    if (closed) {
      handle.close();
    }
    return handle;
  }

  /** Closes them all, whichever fail. */
  void close() {
    closed = true;
    RuntimeException failure = null;
    for (Handle handle : open) {
      try {
        handle.close();
      } catch (RuntimeException e) {
        failure = e;
      }
    }
    if (failure != null) {
      throw failure;
    }
  }

  /**
   * Has what clients have dropped closed now, until that is enough, and tells whether it was. It
   * asks for a garbage collection, so it is a last resort, and rests after one that did not help.
   */
  static boolean reclaim(BooleanSupplier isEnough) {
    long start = System.nanoTime();
    if (start - lastVainCollection < REST_NANOS) {
      return false;
    }
    System.gc();
    long collected = System.nanoTime();
    while (!isEnough.getAsBoolean()) {
      if (System.nanoTime() - collected > CLEANING_NANOS) {
        lastVainCollection = System.nanoTime();
        return false;
      }
      LockSupport.parkNanos(POLL_NANOS);
    }
    return true;
  }
}
