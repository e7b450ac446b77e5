package dev.coppice.engine.runtime.schedule;

/**
 * What a query holds beside its large structures: the batches on their way, and the state of its
 * readers. While it runs, its threads bound that. A client can leave any number of results open, so
 * from then on the budget counts it. Any thread may use it.
 */
public final class ResultMemory {
  private static final long LEAST_BYTES = 64 << 10;

  private final StatementControl control;
  private long bytes = LEAST_BYTES;
  private boolean counted;

  ResultMemory(StatementControl control) {
    this.control = control;
  }

  /** Notes that it holds so much more, or less. */
  public synchronized void add(long moreBytes) {
    bytes += moreBytes;
    if (counted) {
      charge(moreBytes);
    }
  }

  /** Starts to count, as the result goes to the client. */
  public synchronized void open() {
    counted = true;
    charge(bytes);
    control.memory().results().add(control);
  }

  /** May be called more than once. */
  public synchronized void close() {
    if (counted) {
      counted = false;
      charge(-bytes);
      control.memory().results().remove(control);
    }
  }

  private void charge(long moreBytes) {
    control.memory().add(moreBytes);
    control.noteHeld(moreBytes);
  }
}
