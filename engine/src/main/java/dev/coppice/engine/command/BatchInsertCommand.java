package dev.coppice.engine.command;

import dev.coppice.planner.expression.Literal;
import dev.coppice.planner.statement.Statement;
import dev.coppice.storage.catalog.Table;
import dev.coppice.storage.error.CoppiceException;
import dev.coppice.storage.type.DataType;
import dev.coppice.storage.vector.Batch;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;

/** A batch of one {@code INSERT ... VALUES}, whose rows share their segments. */
final class BatchInsertCommand {
  /** The entries {@code [from, to)}, whose binds one template takes. */
  private record Stretch(int from, int to, RowTemplate template) {}

  private BatchInsertCommand() {}

  /**
   * Returns the row count of each entry. Returns nothing, and does nothing, for an INSERT of a
   * query, as that must see the rows of the entries before it.
   */
  static Optional<long[]> tryRun(
      Statement.Insert insert, List<List<Literal>> entries, Context context) {
    Table table = context.snapshot().table(insert.table());
    Map<List<DataType>, Optional<RowTemplate>> templates = new HashMap<>();
    List<Stretch> stretches = new ArrayList<>();
    List<DataType> types = Context.typesOf(entries.get(0));
    for (int from = 0; from < entries.size(); ) {
      types = retyped(types, entries.get(from));
      int to = from + 1;
      while (to < entries.size() && to - from < Batch.TARGET_SIZE && fits(entries.get(to), types)) {
        to++;
      }
      Optional<RowTemplate> template =
          templates.computeIfAbsent(
              types, bound -> RowTemplate.compile(context.plan(insert, bound), bound, table));
      if (template.isEmpty()) {
        return Optional.empty();
      }
      stretches.add(new Stretch(from, to, template.get()));
      from = to;
    }
    long[] counts = new long[entries.size()];
    try (TableLoad load = new TableLoad(table, insert.partition(), context)) {
      for (Stretch stretch : stretches) {
        add(stretch, entries, load);
        Arrays.fill(counts, stretch.from(), stretch.to(), stretch.template().rows().size());
      }
      load.finish();
    }
    return Optional.of(counts);
  }

  /**
   * A NULL keeps the type that its parameter had before, or else each pattern of NULLs would need a
   * plan.
   */
  private static List<DataType> retyped(List<DataType> before, List<Literal> binds) {
    return IntStream.range(0, binds.size())
        .mapToObj(at -> binds.get(at).value() == null ? before.get(at) : binds.get(at).type())
        .toList();
  }

  private static boolean fits(List<Literal> binds, List<DataType> types) {
    for (int at = 0; at < binds.size(); at++) {
      if (binds.get(at).value() != null && !binds.get(at).type().equals(types.get(at))) {
        return false;
      }
    }
    return true;
  }

  private static void add(Stretch stretch, List<List<Literal>> entries, TableLoad load) {
    try {
      stretch.template().evaluate(entries.subList(stretch.from(), stretch.to())).forEach(load::add);
    } catch (CoppiceException failure) {
      // The load is lost anyway, so it can take the entries again, singly, to show which one fails.
      for (int entry = stretch.from(); entry < stretch.to(); entry++) {
        try {
          stretch.template().evaluate(List.of(entries.get(entry))).forEach(load::add);
        } catch (CoppiceException e) {
          throw e.at("batch entry " + (entry + 1));
        }
      }
      throw failure;
    }
  }
}
