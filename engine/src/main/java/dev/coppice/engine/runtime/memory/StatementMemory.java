package dev.coppice.engine.runtime.memory;

import java.util.concurrent.atomic.LongAdder;
import java.util.function.LongConsumer;

/**
 * What one statement holds of a {@link MemoryBudget}, and what it has spilled. Any thread may use
 * it.
 *
 * <p>Large structures reserve their size through a {@link MemoryAccount}. Beside them a query has
 * buffers: the batches on their way, and the state of its readers. While it runs, its threads bound
 * those. A client can leave any number of results open, so from then on the budget counts them too.
 */
public final class StatementMemory {
  private static final long LEAST_BUFFER_BYTES = 64 << 10;

  private final MemoryBudget budget;
  private final LongConsumer onSpill;
  private final LongAdder heldBytes = new LongAdder();
  private final LongAdder spilledBytes = new LongAdder();
  private long bufferBytes = LEAST_BUFFER_BYTES;
  private boolean resultIsOpen;

  public StatementMemory(MemoryBudget budget, LongConsumer onSpill) {
    this.budget = budget;
    this.onSpill = onSpill;
  }

  public MemoryBudget budget() {
    return budget;
  }

  /** How much of the budget it holds. */
  public long heldBytes() {
    return heldBytes.sum();
  }

  void noteHeld(long moreBytes) {
    heldBytes.add(moreBytes);
  }

  /** How much it has written to spill files. */
  public long spilledBytes() {
    return spilledBytes.sum();
  }

  public void noteSpilled(long bytes) {
    spilledBytes.add(bytes);
    onSpill.accept(bytes);
  }

  /** Notes that its buffers hold so much more, or less. */
  public synchronized void noteBuffered(long moreBytes) {
    bufferBytes += moreBytes;
    if (resultIsOpen) {
      charge(moreBytes);
    }
  }

  /** Starts to count the buffers, as the result goes to the client. */
  public synchronized void openResult() {
    resultIsOpen = true;
    charge(bufferBytes);
    budget.results().add(this);
  }

  /** May be called more than once. */
  public synchronized void closeResult() {
    if (resultIsOpen) {
      resultIsOpen = false;
      charge(-bufferBytes);
      budget.results().remove(this);
    }
  }

  private void charge(long moreBytes) {
    budget.add(moreBytes);
    noteHeld(moreBytes);
  }
}
