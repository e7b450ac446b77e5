package dev.coppice.planner.budget;

import static java.util.Objects.requireNonNull;

import com.google.common.base.Throwables;
import com.google.common.util.concurrent.Uninterruptibles;
import dev.coppice.storage.core.error.CoppiceException;
import dev.coppice.storage.core.error.ErrorCode;
import dev.coppice.storage.core.work.Threads;
import dev.coppice.storage.core.work.YieldPoint;
import java.time.Duration;
import java.util.concurrent.CancellationException;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import java.util.concurrent.TimeoutException;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Supplier;

/** Plans deeply nested statements on a thread with a large stack, and checks that they can run. */
public final class DeepStack {
  /** Address space only: a page takes memory once it is used. */
  private static final long LARGE_BYTES = 64L << 20;

  /** A plan of so many levels runs on any stack that the planner itself runs on. */
  private static final int SHALLOW_PLAN = 100;

  /** Of {@link #probe}; they take from about 250 KB, when compiled, to twice that. */
  private static final int PROBE_FRAMES = 3000;

  private static final Duration BETWEEN_CHECKS = Duration.ofMillis(5);

  private DeepStack() {}

  static <T> T onLarge(Supplier<T> work) {
    AtomicBoolean abandoned = new AtomicBoolean();
    FutureTask<T> task =
        new FutureTask<>(
            () -> {
              YieldPoint.superviseBy(
                  () -> {
                    if (abandoned.get()) {
                      throw new CancellationException();
                    }
                  });
              return work.get();
            });
    Threads.daemon("coppice-planner", task, LARGE_BYTES).start();
    try {
      while (true) {
        try {
          return Uninterruptibles.getUninterruptibly(task, BETWEEN_CHECKS);
        } catch (TimeoutException stillWorking) {
          YieldPoint.pass();
        }
      }
    } catch (ExecutionException failed) {
      Throwables.throwIfUnchecked(requireNonNull(failed.getCause()));
      throw new IllegalStateException(failed);
    } finally {
      abandoned.set(true);
    }
  }

  /**
   * Refuses a deep plan on a thread with a small stack, before the run can overflow it half-way.
   */
  public static void requireRoomFor(int planDepth) {
    if (planDepth > SHALLOW_PLAN) {
      try {
        probe(PROBE_FRAMES, new long[8]);
      } catch (StackOverflowError full) {
        throw tooSmall();
      }
    }
  }

  /** The values must outlast the call, which makes the frame large even when it is compiled. */
  private static void probe(int frames, long[] values) {
    long a = values[0];
    long b = values[1];
    long c = values[2];
    long d = values[3];
    long e = values[4];
    long f = values[5];
    long g = values[6];
    long h = values[7];
    if (frames > 0) {
      probe(frames - 1, values);
    }
    values[frames % values.length] +=
        ((((((a * h + b) * g + c) * f + d) * e + e) * d + f) * c + g) * b + h;
  }

  public static CoppiceException tooSmall() {
    return new CoppiceException(
        ErrorCode.LIMIT_EXCEEDED,
        "the statement nests too deeply for the stack of this thread; simplify it, or give the thread 1 MB or more (-Xss)");
  }
}
