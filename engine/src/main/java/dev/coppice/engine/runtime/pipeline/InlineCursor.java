package dev.coppice.engine.runtime.pipeline;

import dev.coppice.storage.core.vector.Batch;
import dev.coppice.storage.core.work.YieldPoint;
import org.jspecify.annotations.Nullable;

/** Reads a stage on the calling thread, which spares a small one the hand-over to the pool. */
final class InlineCursor implements BatchCursor {
  private final Stage stage;

  private @Nullable MorselReader reader;
  private BatchStream stream = BatchStream.NONE;
  private int nextMorsel;

  InlineCursor(Stage stage) {
    this.stage = stage;
  }

  @Override
  public @Nullable Batch next() {
    while (true) {
      YieldPoint.pass();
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
