package dev.coppice.engine.runtime.pipeline;

import dev.coppice.engine.runtime.schedule.StatementControl;
import dev.coppice.storage.core.vector.Batch;
import org.jspecify.annotations.Nullable;

/** Reads a stage on the calling thread, which spares a small one the hand-over to the pool. */
final class InlineCursor implements BatchCursor {
  private final Stage stage;
  private final StatementControl control;
  private @Nullable MorselReader reader;
  private BatchStream stream = BatchStream.NONE;
  private int nextMorsel;

  InlineCursor(Stage stage, StatementControl control) {
    this.stage = stage;
    this.control = control;
  }

  @Override
  public @Nullable Batch next() {
    while (true) {
      control.check();
      Batch batch = stream.next();
      if (batch == null) {
        if (nextMorsel == stage.morselCount()) {
          return null;
        }
        reader = reader == null ? stage.readers().get() : reader;
        stream = reader.read(nextMorsel++);
      } else if (batch.size() > 0) {
        return batch;
      }
    }
  }

  @Override
  public void close() {
    if (reader != null) {
      reader.close();
    }
  }
}
