package dev.coppice.engine.command.dml;

import static java.util.Objects.requireNonNull;

import dev.coppice.engine.command.BatchPage;
import dev.coppice.engine.command.CommandContext;
import dev.coppice.engine.command.GeneratedKeys;
import dev.coppice.planner.statement.Statement;
import dev.coppice.storage.catalog.table.Column;
import dev.coppice.storage.catalog.table.Table;
import dev.coppice.storage.core.error.CoppiceException;
import dev.coppice.storage.core.type.DataType;
import dev.coppice.storage.core.vector.Batch;
import dev.coppice.storage.core.work.YieldPoint;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.function.Supplier;

/**
 * A batch of one {@code INSERT ... VALUES}, whose rows share their segments. It has a template for
 * each list of types that is bound.
 */
public record BatchInsertCommand(
    Table table, Map<List<DataType>, RowTemplate> templates, int rowsPerEntry) {

  /**
   * Returns the row count that each entry has. Returns nothing, and does nothing, for an INSERT of
   * a query, as that must see the rows of the entries before it.
   */
  public static OptionalLong tryRun(
      Statement.Insert insert, List<BatchPage> pages, GeneratedKeys keys, CommandContext context) {
    Table table = context.table(insert.table());
    Map<List<DataType>, RowTemplate> templates = new HashMap<>();
    for (BatchPage page : pages) {
      for (BatchPage.Group group : page.groups()) {
        if (!templates.containsKey(group.types())) {
          Optional<RowTemplate> template = compile(insert, page, group, context);
          if (template.isEmpty()) {
            return OptionalLong.empty();
          }
          templates.put(group.types(), template.get());
        }
      }
    }
    int[] rowCounts =
        templates.values().stream().mapToInt(RowTemplate::rowCount).distinct().toArray();
    if (rowCounts.length > 1) {
      return OptionalLong.empty();
    }
    BatchInsertCommand batch = new BatchInsertCommand(table, templates, rowCounts[0]);
    Consumer<Batch> keeper = keys.keeperFor(table);
    try (TableLoad load =
        new TableLoad(table, context.partitionOf(table, insert.partition()), context)) {
      pages.forEach(page -> keeper.accept(batch.add(page, load)));
      load.finish();
    }
    return OptionalLong.of(batch.rowsPerEntry);
  }

  private static Optional<RowTemplate> compile(
      Statement.Insert insert, BatchPage page, BatchPage.Group group, CommandContext context) {
    YieldPoint.pass();
    try {
      return RowTemplate.compile(context.plan(insert, group.types()), group.types(), context);
    } catch (CoppiceException e) {
      throw page.atEntry(group.entries().get(0), e);
    }
  }

  /** Returns the rows that it added. */
  private Batch add(BatchPage page, TableLoad load) {
    try {
      Batch rows = rowsOf(page);
      load.add(rows);
      return rows;
    } catch (CoppiceException failure) {
      addSingly(page, load);
      throw failure;
    }
  }

  /** Finds the first entry that fails. The load has failed, so adding rows again is harmless. */
  private void addSingly(BatchPage page, TableLoad load) {
    Map<Integer, Supplier<List<Batch>>> entries = new TreeMap<>();
    for (BatchPage.Group group : page.groups()) {
      Batch values = group.values().get();
      for (int row = 0; row < values.size(); row++) {
        Batch one = values.slice(row, 1);
        entries.put(group.entries().get(row), () -> templateOf(group).evaluate(one));
      }
    }
    entries.forEach(
        (entry, rows) -> {
          try {
            rows.get().forEach(load::add);
          } catch (CoppiceException e) {
            throw page.atEntry(entry, e);
          }
        });
  }

  private RowTemplate templateOf(BatchPage.Group group) {
    return requireNonNull(templates.get(group.types()));
  }

  /** Evaluates each group by itself, and puts the rows back in their order. */
  private Batch rowsOf(BatchPage page) {
    List<Batch> batches = new ArrayList<>();
    page.groups()
        .forEach(group -> batches.addAll(templateOf(group).evaluate(group.values().get())));
    if (batches.size() == 1) {
      return batches.get(0);
    }
    int[] order = new int[page.size() * rowsPerEntry];
    int evaluated = 0;
    for (BatchPage.Group group : page.groups()) {
      for (int row = 0; row < rowsPerEntry; row++) {
        for (int at = 0; at < group.entries().length(); at++) {
          order[group.entries().get(at) * rowsPerEntry + row] = evaluated++;
        }
      }
    }
    return Batch.concat(table.columns().stream().map(Column::type).toList(), batches)
        .take(order, order.length);
  }
}
