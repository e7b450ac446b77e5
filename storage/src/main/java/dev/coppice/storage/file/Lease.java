package dev.coppice.storage.file;

/** Keeps a file mapped. Touching its bytes after {@link #close} can kill the JVM. */
public interface Lease<T> extends AutoCloseable {
  T get();

  /** May be called more than once. */
  @Override
  void close();
}
