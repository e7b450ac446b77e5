package dev.coppice.engine.runtime.schedule;

import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentSkipListMap;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.atomic.LongAdder;

/** What the statements of this process have done to one database, and are doing. */
public final class DatabaseActivity {
  /**
   * A statement under way.
   *
   * @param session 0 for work that no connection waits for
   * @param ifParallel what to count if it uses several threads
   */
  public record Entry(
      long id, long session, String text, ActivityCounter ifParallel, StatementControl control) {}

  private final Map<ActivityCounter, LongAdder> totals = new ConcurrentHashMap<>();
  private final Map<Long, Entry> running = new ConcurrentSkipListMap<>();
  private final AtomicLong lastId = new AtomicLong();

  public long total(ActivityCounter counter) {
    return totalOf(counter).sum();
  }

  void add(ActivityCounter counter, long amount) {
    totalOf(counter).add(amount);
  }

  private LongAdder totalOf(ActivityCounter counter) {
    return totals.computeIfAbsent(counter, unused -> new LongAdder());
  }

  /** Oldest first. */
  public List<Entry> running() {
    return List.copyOf(running.values());
  }

  /** Lists a statement, until the result is run. That never fails, as it may follow a commit. */
  public Runnable list(
      long session, String text, ActivityCounter ifParallel, StatementControl control) {
    Entry entry = new Entry(lastId.incrementAndGet(), session, text, ifParallel, control);
    running.put(entry.id(), entry);
    return () -> {
      try {
        if (running.remove(entry.id()) != null) {
          countParallelism(entry);
        }
      } catch (VirtualMachineError e) {
        // Only a count is lost.
      }
    };
  }

  private void countParallelism(Entry entry) {
    StatementControl control = entry.control();
    if (control.wasParallel()) {
      add(entry.ifParallel(), 1);
    }
    if (control.wasParallel() || control.degreeAsked() > 1) {
      add(ActivityCounter.ofRequest(control.degreeAsked(), control.scheduler().size()), 1);
    }
  }
}
