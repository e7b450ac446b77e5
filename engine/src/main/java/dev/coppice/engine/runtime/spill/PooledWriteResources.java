package dev.coppice.engine.runtime.spill;

import dev.coppice.engine.runtime.memory.MemoryAccount;
import dev.coppice.engine.runtime.schedule.Scheduler;
import dev.coppice.engine.runtime.schedule.StatementControl;
import dev.coppice.storage.core.type.DataType;
import dev.coppice.storage.core.vector.Batch;
import dev.coppice.storage.file.DataFiles;
import dev.coppice.storage.write.WriteResources;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Consumer;
import java.util.function.Function;

/** Gives a write of segments the threads, the memory and the spill files of its statement. */
public final class PooledWriteResources implements WriteResources, AutoCloseable {
  /** However short memory is, since less would make segments too small to be worth a file. */
  private static final long LEAST_ROOM = 4 << 20;

  private final StatementControl control;
  private final MemoryAccount memory;
  private final MemoryAccount.Reservation held;
  private final AtomicInteger unfinished = new AtomicInteger();

  public PooledWriteResources(StatementControl control, DataFiles files) {
    this.control = control;
    this.memory = new MemoryAccount(control.memory(), files::newScratchFile);
    this.held = memory.reserveFor("writing segments");
  }

  @Override
  public long room() {
    return Math.max(LEAST_ROOM, held.room());
  }

  @Override
  public void hold(long bytes) {
    held.resizeAsFarAsFree(bytes);
  }

  @Override
  public Buckets newBuckets(List<DataType> types, Function<Batch, int[]> bucketsOf) {
    MemoryAccount part = memory.part();
    RowBuckets buckets = new RowBuckets(types, bucketsOf, part, "rows that wait for their segment");
    return new Buckets() {
      @Override
      public void add(Batch rows) {
        buckets.accept(rows, 0);
      }

      @Override
      public void read(int bucket, Consumer<Batch> consumer) {
        buckets.finish();
        buckets.read(bucket).forEach(consumer);
      }

      @Override
      public void close() {
        part.close();
      }
    };
  }

  @Override
  public int threads() {
    return control.usableThreads();
  }

  @Override
  public void waitFor(Runnable wait) {
    Scheduler.waitFor(wait);
  }

  @Override
  public void execute(Runnable task) {
    if (control.usableThreads() == 1) {
      task.run();
      return;
    }
    if (unfinished.incrementAndGet() > 1) {
      control.noteParallel();
    }
    control.execute(
        () -> {
          task.run();
          unfinished.decrementAndGet();
        });
  }

  @Override
  public void close() {
    memory.close();
  }
}
