package dev.coppice.storage;

import dev.coppice.storage.catalog.Change;
import dev.coppice.storage.catalog.Snapshot;
import dev.coppice.storage.file.DataFiles;

/** A pinned snapshot and the changes made to it. Committing ends it, also when that fails. */
public final class Transaction implements AutoCloseable {
  /** A moment in a transaction that it can go back to. */
  public static final class Mark {}

  public Snapshot snapshot() {
    throw new UnsupportedOperationException();
  }

  public DataFiles files() {
    throw new UnsupportedOperationException();
  }

  public void apply(Change change) {
    throw new UnsupportedOperationException();
  }

  public Mark mark() {
    throw new UnsupportedOperationException();
  }

  public void undoTo(Mark mark) {
    throw new UnsupportedOperationException();
  }

  public RetainedSnapshot retain() {
    throw new UnsupportedOperationException();
  }

  public void commit() {
    throw new UnsupportedOperationException();
  }

  @Override
  public void close() {}
}
