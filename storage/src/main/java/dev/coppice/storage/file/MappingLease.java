package dev.coppice.storage.file;

/** Keeps a file mapped. Touching its bytes after {@link #close} can kill the JVM. */
public interface MappingLease<T> extends AutoCloseable {
  T get();

  /**
   * Throws if the file has been written to, as far as its reader's {@link VerificationPolicy} asks.
   */
  default void requireUnchanged() {}

  /** May be called more than once. */
  @Override
  void close();
}
