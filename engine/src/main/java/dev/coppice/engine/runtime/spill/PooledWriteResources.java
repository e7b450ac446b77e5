package dev.coppice.engine.runtime.spill;

import dev.coppice.engine.runtime.memory.MemoryAccount;
import dev.coppice.engine.runtime.schedule.Scheduler;
import dev.coppice.engine.runtime.schedule.StatementControl;
import dev.coppice.storage.core.vector.Batch;
import dev.coppice.storage.file.DataFiles;
import dev.coppice.storage.write.WriteResources;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Supplier;

/** Gives a write of segments the threads, the memory and the spill files of its statement. */
public final class PooledWriteResources implements WriteResources, AutoCloseable {
  /** However short memory is, since less would make segments too small to be worth a file. */
  private static final long LEAST_ROOM = 4 << 20;

  private final StatementControl control;
  private final MemoryAccount memory;
  private final MemoryAccount.Reservation held;
  private final SpillStore waiting;
  private final AtomicInteger unfinished = new AtomicInteger();

  public PooledWriteResources(StatementControl control, DataFiles files) {
    this.control = control;
    this.memory = new MemoryAccount(control.memory(), files::newScratchFile);
    this.held = memory.reserveFor("writing segments");
    this.waiting = new SpillStore(memory.reserveFor("rows that wait for their segment"));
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
  public Supplier<Batch> setAside(Batch rows) {
    waiting.moveToDisk();
    return waiting.add(rows);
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
