package dev.coppice.engine.file.copy;

import dev.coppice.engine.file.typed.RunLayout;
import dev.coppice.storage.core.vector.Vector;
import java.nio.file.Path;
import java.util.Optional;
import java.util.function.IntFunction;
import java.util.function.LongConsumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * A file that a scan reads.
 *
 * @param matches false if its folders rule its rows out, and only pruning is switched off
 * @param columns made anew for each thread that reads it
 * @param constants by position, the value of a column that it lacks
 */
record ChosenFile(
    SourceFile source,
    boolean matches,
    Supplier<SourceColumns> columns,
    IntFunction<Optional<Vector>> constants,
    LongConsumer rowsRead) {
  Path path() {
    return source.schema().file();
  }

  /** Null for a text file. */
  @Nullable RunLayout runs() {
    return source.schema().contents().layout() instanceof RunLayout runs ? runs : null;
  }
}
