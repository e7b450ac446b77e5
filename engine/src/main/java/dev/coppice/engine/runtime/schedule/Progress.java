package dev.coppice.engine.runtime.schedule;

import java.util.concurrent.atomic.LongAdder;

/** How far a statement has come, in rows. Any thread may use it. */
public final class Progress {
  private final LongAdder expected = new LongAdder();
  private final LongAdder done = new LongAdder();
  private final LongAdder written = new LongAdder();

  /** A step begins that has so many stored rows to go through. */
  public void expect(long rows) {
    expected.add(rows);
  }

  public void advance(long rows) {
    done.add(rows);
  }

  public void noteWritten(long rows) {
    written.add(rows);
  }

  public long expected() {
    return expected.sum();
  }

  public long done() {
    return done.sum();
  }

  public long written() {
    return written.sum();
  }
}
