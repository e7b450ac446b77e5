package dev.coppice.engine.runtime;

import dev.coppice.engine.runtime.memory.MemoryAccount;
import dev.coppice.engine.runtime.schedule.Scheduler;
import dev.coppice.engine.runtime.schedule.StatementControl;
import dev.coppice.engine.runtime.spill.SpillStore;
import dev.coppice.storage.core.type.DataType;
import dev.coppice.storage.core.vector.Batch;
import dev.coppice.storage.core.vector.Vector;
import dev.coppice.storage.file.DataFiles;
import dev.coppice.storage.write.WriteResources;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Supplier;

/** Lends a write the pool, and a part of its statement's memory. */
public final class PooledWriteResources implements WriteResources, AutoCloseable {
  /** However short memory is, since less would make segments too small to be worth a file. */
  private static final long LEAST_ROOM = 4 << 20;

  private final StatementControl control;
  private final MemoryAccount memory;
  private final MemoryAccount.Reservation held;
  private final Map<List<DataType>, SpillStore> shelves = new HashMap<>();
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
  public Supplier<Batch> setAside(Batch rows) {
    SpillStore.Box box =
        shelves
            .computeIfAbsent(rows.columns().stream().map(Vector::type).toList(), this::onDisk)
            .add(1, only -> rows);
    return () -> box.read(0);
  }

  /** The boxes of such a store never move, so they can be read while more are added. */
  private SpillStore onDisk(List<DataType> types) {
    SpillStore store = new SpillStore(types, memory.reserveFor("rows that wait for their segment"));
    store.moveToDisk();
    return store;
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
