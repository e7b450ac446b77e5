package dev.coppice.storage;

import dev.coppice.storage.catalog.Snapshot;
import dev.coppice.storage.file.DataFiles;
import java.util.concurrent.atomic.AtomicBoolean;

/** What a transaction saw at one moment. It stays readable, whatever becomes of the transaction. */
public final class RetainedSnapshot implements AutoCloseable {
  private final Snapshot snapshot;
  private final DataFiles files;
  private final Runnable release;
  private final AtomicBoolean closed = new AtomicBoolean();

  RetainedSnapshot(Snapshot snapshot, DataFiles files, Runnable release) {
    this.snapshot = snapshot;
    this.files = files;
    this.release = release;
  }

  public Snapshot snapshot() {
    return snapshot;
  }

  public DataFiles files() {
    return files;
  }

  /** May be called more than once, from any thread. */
  @Override
  public void close() {
    if (closed.compareAndSet(false, true)) {
      release.run();
    }
  }
}
