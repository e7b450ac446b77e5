package dev.coppice.engine.fusion;

import com.google.common.cache.CacheBuilder;
import dev.coppice.storage.core.work.Threads;
import java.util.List;
import java.util.concurrent.ConcurrentMap;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Supplier;
import org.codehaus.commons.compiler.CompileException;
import org.codehaus.janino.ClassBodyEvaluator;
import org.jspecify.annotations.Nullable;

/**
 * The compiled loops of the process, by their shape. A loop is compiled only when the kernels have
 * done about as much work in its place as compiling costs, and on another thread, so no query
 * waits.
 */
final class LoopCache {
  /** Rows times steps. */
  private static final long WORK_BEFORE_COMPILING = 8_000_000;

  /**
   * The first loop also loads the compiler, so it waits for this much work of all loops together.
   */
  private static final long WORK_BEFORE_FIRST = 16 * WORK_BEFORE_COMPILING;

  private static final AtomicLong WORK_OF_ALL = new AtomicLong();

  private static final int MOST_LOOPS = 512;

  private static final ConcurrentMap<List<Object>, Entry> ENTRIES =
      CacheBuilder.newBuilder().maximumSize(MOST_LOOPS).<List<Object>, Entry>build().asMap();

  /** One at a time, to leave the other processors to the queries. */
  private static final AtomicBoolean IS_COMPILING = new AtomicBoolean();

  private LoopCache() {}

  static Entry entryFor(List<Object> shape, Supplier<String> source) {
    return ENTRIES.computeIfAbsent(shape, absent -> new Entry(source.get()));
  }

  /** A loop that may not be compiled yet. */
  static final class Entry {
    private final String source;
    private final AtomicLong work = new AtomicLong();
    private volatile @Nullable CompiledLoop loop;

    private Entry(String source) {
      this.source = source;
    }

    /** The loop if it is ready. If not, the kernels are about to do so much work in its place. */
    @Nullable CompiledLoop poll(long workMissed) {
      if (loop == null && isWorthCompiling(workMissed) && IS_COMPILING.compareAndSet(false, true)) {
        // A loop that fails to compile is not tried again.
        work.set(Long.MIN_VALUE);
        Thread compiler = Threads.daemon("coppice-compiler", this::compileAndMakeWay);
        // The kernels give the same answers, and the driver prints nothing.
        compiler.setUncaughtExceptionHandler((thread, failure) -> {});
        try {
          compiler.start();
        } catch (OutOfMemoryError noThreadLeft) {
          IS_COMPILING.set(false);
        }
      }
      return loop;
    }

    private boolean isWorthCompiling(long workMissed) {
      long ofAll = WORK_OF_ALL.addAndGet(workMissed);
      return work.addAndGet(workMissed) >= WORK_BEFORE_COMPILING && ofAll >= WORK_BEFORE_FIRST;
    }

    CompiledLoop await() {
      CompiledLoop compiled = loop;
      if (compiled == null) {
        compiled = compile(source);
        loop = compiled;
      }
      return compiled;
    }

    private void compileAndMakeWay() {
      try {
        await();
      } finally {
        IS_COMPILING.set(false);
      }
    }
  }

  private static CompiledLoop compile(String source) {
    ClassBodyEvaluator compiler = new ClassBodyEvaluator();
    compiler.setParentClassLoader(CompiledLoop.class.getClassLoader());
    compiler.setClassName("FusedLoop");
    compiler.setImplementedInterfaces(new Class<?>[] {CompiledLoop.class});
    try {
      compiler.cook(source);
      return compiler.getClazz().asSubclass(CompiledLoop.class).getConstructor().newInstance();
    } catch (CompileException | ReflectiveOperationException e) {
      throw new IllegalStateException("cannot compile a fused loop:\n" + source, e);
    }
  }
}
