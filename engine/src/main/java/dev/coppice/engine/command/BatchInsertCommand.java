package dev.coppice.engine.command;

import dev.coppice.planner.expression.Literal;
import dev.coppice.planner.statement.Statement;
import dev.coppice.storage.catalog.Column;
import dev.coppice.storage.catalog.Table;
import dev.coppice.storage.error.CoppiceException;
import dev.coppice.storage.type.DataType;
import dev.coppice.storage.vector.Batch;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** A batch of one {@code INSERT ... VALUES}, whose rows share their segments. */
final class BatchInsertCommand {
  private final Table table;
  private final List<List<Literal>> entries;

  /** For each entry, the template that takes the types of its binds. */
  private final List<RowTemplate> templates = new ArrayList<>();

  private BatchInsertCommand(Table table, List<List<Literal>> entries) {
    this.table = table;
    this.entries = entries;
  }

  /**
   * Returns the row count of each entry. Returns nothing, and does nothing, for an INSERT of a
   * query, as that must see the rows of the entries before it.
   */
  static Optional<long[]> tryRun(
      Statement.Insert insert, List<List<Literal>> entries, Context context) {
    BatchInsertCommand batch =
        new BatchInsertCommand(context.snapshot().table(insert.table()), entries);
    if (!batch.compile(insert, context)) {
      return Optional.empty();
    }
    try (TableLoad load =
        new TableLoad(batch.table, context.partitionOf(batch.table, insert.partition()), context)) {
      for (int from = 0; from < entries.size(); from += Batch.TARGET_SIZE) {
        batch.add(from, Math.min(entries.size(), from + Batch.TARGET_SIZE), load);
      }
      load.finish();
    }
    return Optional.of(batch.templates.stream().mapToLong(RowTemplate::rowCount).toArray());
  }

  private boolean compile(Statement.Insert insert, Context context) {
    Map<List<DataType>, Optional<RowTemplate>> byTypes = new HashMap<>();
    List<DataType> types = Context.typesOf(entries.get(0));
    for (List<Literal> binds : entries) {
      context.control().check();
      types = retyped(types, binds);
      Optional<RowTemplate> template =
          byTypes.computeIfAbsent(
              types, bound -> RowTemplate.compile(context.plan(insert, bound), bound, context));
      if (template.isEmpty()) {
        return false;
      }
      templates.add(template.get());
    }
    return true;
  }

  /**
   * A NULL keeps the type that its parameter had before, or each pattern of NULLs would need a
   * plan.
   */
  private static List<DataType> retyped(List<DataType> before, List<Literal> binds) {
    List<DataType> types = new ArrayList<>(binds.size());
    for (int at = 0; at < binds.size(); at++) {
      types.add(binds.get(at).value() == null ? before.get(at) : binds.get(at).type());
    }
    return types;
  }

  private void add(int from, int to, TableLoad load) {
    try {
      load.add(rowsOf(from, to));
    } catch (CoppiceException failure) {
      // The load is lost anyway, so it can take the entries again, singly, to show which one fails.
      for (int entry = from; entry < to; entry++) {
        try {
          load.add(rowsOf(entry, entry + 1));
        } catch (CoppiceException e) {
          throw e.at("batch entry " + (entry + 1));
        }
      }
      throw failure;
    }
  }

  /**
   * Evaluates together the entries that share a template, and puts the rows back in their order.
   */
  private Batch rowsOf(int from, int to) {
    Map<RowTemplate, List<Integer>> groups = new LinkedHashMap<>();
    int[] firstRows = new int[to - from + 1];
    for (int entry = from; entry < to; entry++) {
      RowTemplate template = templates.get(entry);
      groups.computeIfAbsent(template, unused -> new ArrayList<>()).add(entry);
      firstRows[entry - from + 1] = firstRows[entry - from] + template.rowCount();
    }
    List<Batch> pieces = new ArrayList<>();
    int[] order = new int[firstRows[to - from]];
    int evaluated = 0;
    for (Map.Entry<RowTemplate, List<Integer>> group : groups.entrySet()) {
      pieces.addAll(group.getKey().evaluate(group.getValue().stream().map(entries::get).toList()));
      for (int row = 0; row < group.getKey().rowCount(); row++) {
        for (int entry : group.getValue()) {
          order[firstRows[entry - from] + row] = evaluated++;
        }
      }
    }
    return Batch.concat(table.columns().stream().map(Column::type).toList(), pieces)
        .take(order, order.length);
  }
}
