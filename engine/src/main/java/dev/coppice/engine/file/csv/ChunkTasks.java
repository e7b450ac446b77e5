package dev.coppice.engine.file.csv;

import dev.coppice.engine.file.ReadAhead;
import dev.coppice.engine.file.csv.read.Chunk;
import dev.coppice.engine.file.csv.read.Chunker;
import dev.coppice.engine.runtime.schedule.StatementControl;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Works on a text's chunks on all threads, and gives the results in order. The first is done before
 * the others start: most files have no more, and in the rest it settles how values are written.
 */
final class ChunkTasks<T> implements AutoCloseable {
  /** The text, where its fields lie, and their values. */
  private static final long BYTES_PER_TASK = 6L * Chunker.CHUNK_BYTES;

  private final Supplier<@Nullable Supplier<T>> tasks;
  private final ReadAhead<T> ahead;
  private boolean isFirst = true;

  /** The function is called on the reader's thread, and what it returns on any. */
  ChunkTasks(Chunker source, Function<Chunk, Supplier<T>> work, StatementControl control) {
    tasks =
        () -> {
          Chunk chunk = source.next();
          return chunk == null ? null : work.apply(chunk);
        };
    ahead = new ReadAhead<>(tasks, BYTES_PER_TASK, control);
  }

  /** Null after the last. */
  @Nullable T next() {
    if (!isFirst) {
      return ahead.next();
    }
    isFirst = false;
    Supplier<T> task = tasks.get();
    return task == null ? null : task.get();
  }

  @Override
  public void close() {
    ahead.close();
  }
}
