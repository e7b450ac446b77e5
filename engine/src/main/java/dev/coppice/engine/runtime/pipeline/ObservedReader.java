package dev.coppice.engine.runtime.pipeline;

import dev.coppice.engine.runtime.memory.StatementMemory;
import dev.coppice.storage.core.vector.Batch;
import java.util.concurrent.atomic.LongAdder;
import org.jspecify.annotations.Nullable;

/** Counts and times what a step gives to one thread, and estimates what it holds meanwhile. */
final class ObservedReader implements MorselReader {
  /** A scan decodes a block of four batches at a time; other steps hold less. */
  private static final int BATCHES_HELD = 4;

  private static final long STATE_BYTES = 16 << 10;

  private final MorselReader input;
  private final @Nullable LongAdder timer;
  private final LongAdder rows;
  private final StatementMemory memory;
  private int mostRows = -1;
  private long heldBytes;

  ObservedReader(
      MorselReader input, @Nullable LongAdder timer, LongAdder rows, StatementMemory memory) {
    this.input = input;
    this.timer = timer;
    this.rows = rows;
    this.memory = memory;
  }

  @Override
  public BatchStream read(int morsel) {
    long opened = startTiming();
    BatchStream stream = input.read(morsel);
    stopTiming(opened);
    return () -> {
      long start = startTiming();
      Batch batch = stream.next();
      stopTiming(start);
      if (batch != null) {
        rows.add(batch.size());
        // Only a batch that is the longest so far is weighed, which few are.
        if (batch.size() > mostRows) {
          mostRows = batch.size();
          hold(Math.max(heldBytes, STATE_BYTES + BATCHES_HELD * batch.bytes()));
        }
      }
      return batch;
    };
  }

  private void hold(long bytes) {
    memory.noteBuffered(bytes - heldBytes);
    heldBytes = bytes;
  }

  @Override
  public void close() {
    hold(0);
    input.close();
  }

  private long startTiming() {
    return timer == null ? 0 : System.nanoTime();
  }

  private void stopTiming(long start) {
    if (timer != null) {
      timer.add(System.nanoTime() - start);
    }
  }
}
