package dev.coppice.engine.dictionary;

import dev.coppice.engine.runtime.memory.MemoryBudget;
import dev.coppice.engine.runtime.schedule.ActivityCounter;
import dev.coppice.engine.runtime.schedule.DatabaseActivity;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** V$SYSSTAT and V$STATEMENTS: what the process has done to the database, and is doing. */
final class ActivityViews {
  private static final int MEMORY_CLASS = 1;

  record Statistic(int number, String name, int statisticClass, long value) {}

  private ActivityViews() {}

  static void defineIn(SystemViews views) {
    views
        .define("V$SYSSTAT", ActivityViews::statistics)
        .count("STATISTIC#", Statistic::number)
        .text("NAME", Statistic::name)
        .count("CLASS", Statistic::statisticClass)
        .count("VALUE", Statistic::value)
        .count("STAT_ID", statistic -> Integer.toUnsignedLong(statistic.name().hashCode()));

    views
        .define("V$STATEMENTS", state -> state.activity().running().stream())
        .count("STATEMENT_ID", DatabaseActivity.Entry::id)
        .count("SID", entry -> entry.session() == 0 ? null : entry.session())
        .text("SQL_TEXT", DatabaseActivity.Entry::text)
        .text("STATE", entry -> entry.control().state().name())
        .count("ELAPSED_MS", entry -> entry.control().elapsed().toMillis())
        .count("THREADS", entry -> entry.control().busyThreads())
        .count("MEMORY_BYTES", entry -> entry.control().memory().heldBytes())
        .count("SPILLED_BYTES", entry -> entry.control().memory().spilledBytes())
        .count("SOFAR", entry -> entry.control().progress().done())
        .count("TOTALWORK", entry -> entry.control().progress().expected())
        .count("ROWS_WRITTEN", entry -> entry.control().progress().written());
  }

  private static Stream<Statistic> statistics(DictionaryState state) {
    DatabaseActivity activity = state.activity();
    MemoryBudget budget = state.budget();
    List<Statistic> rows = new ArrayList<>();
    for (ActivityCounter counter : ActivityCounter.values()) {
      rows.add(
          new Statistic(
              rows.size(), counter.label(), counter.statisticClass(), activity.total(counter)));
    }
    rows.add(new Statistic(rows.size(), "memory limit", MEMORY_CLASS, budget.limit()));
    rows.add(new Statistic(rows.size(), "memory in use", MEMORY_CLASS, budget.used()));
    return rows.stream();
  }
}
