package dev.coppice.storage;

import java.nio.file.Path;

/** A handle on a database directory. */
public final class Store implements AutoCloseable {
  private Store() {}

  public static Store open(Path directory, boolean readOnly) {
    throw new UnsupportedOperationException();
  }

  public static Store temporary() {
    throw new UnsupportedOperationException();
  }

  public Transaction begin() {
    throw new UnsupportedOperationException();
  }

  public boolean isReadOnly() {
    throw new UnsupportedOperationException();
  }

  /** Whether a path, which need not exist, leads into the database directory. */
  public boolean contains(Path path) {
    throw new UnsupportedOperationException();
  }

  @Override
  public void close() {}
}
