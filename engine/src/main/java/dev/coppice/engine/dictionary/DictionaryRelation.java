package dev.coppice.engine.dictionary;

import dev.coppice.planner.Planner;
import dev.coppice.planner.context.SessionContext;
import dev.coppice.planner.resolve.FileCatalog;
import dev.coppice.planner.statement.Statement;
import dev.coppice.storage.catalog.Snapshot;
import dev.coppice.storage.catalog.View;
import dev.coppice.storage.catalog.table.Column;
import dev.coppice.storage.catalog.table.QualifiedNames;
import dev.coppice.storage.catalog.table.Table;
import dev.coppice.storage.core.error.CoppiceException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * A table or a view, as the dictionary and JDBC's metadata list it.
 *
 * @param type TABLE, VIEW or MATERIALIZED VIEW
 */
public record DictionaryRelation(
    String key, String type, @Nullable String comment, Supplier<List<Column>> lazyColumns) {
  /** By schema, then by name. */
  public static final Comparator<String> KEY_ORDER =
      Comparator.comparing(QualifiedNames::schemaOf).thenComparing(QualifiedNames::nameOf);

  /** Those of all schemas, in {@link #KEY_ORDER}. */
  public static List<DictionaryRelation> allIn(
      Snapshot snapshot, Planner planner, FileCatalog files) {
    List<DictionaryRelation> all = new ArrayList<>();
    for (Table table : snapshot.tables().values()) {
      all.add(new DictionaryRelation(table.name(), "TABLE", table.comment(), table::columns));
    }
    for (View view : snapshot.views().values()) {
      String type = snapshot.kindOf(view.name()).orElseThrow().toUpperCase(Locale.ROOT);
      all.add(
          new DictionaryRelation(
              view.name(), type, view.comment(), () -> columnsOf(view, snapshot, planner, files)));
    }
    all.sort(Comparator.comparing(DictionaryRelation::key, KEY_ORDER));
    return all;
  }

  /** A view's types follow its tables', so it is planned. One that cannot be has no columns. */
  private static List<Column> columnsOf(
      View view, Snapshot snapshot, Planner planner, FileCatalog files) {
    String query = "SELECT * FROM " + QualifiedNames.quoted(QualifiedNames.nameOf(view.name()));
    SessionContext session =
        SessionContext.defaults().withSchema(QualifiedNames.schemaOf(view.name()));
    Statement.Select select = (Statement.Select) planner.parse(query, session).statement();
    try {
      return planner.plan(select, snapshot, session, List.of(), files).plan().columns().stream()
          .map(
              column ->
                  new Column(column.name(), column.variable().type(), true)
                      .withComment(view.columnComments().get(column.name())))
          .toList();
    } catch (CoppiceException unusable) {
      return List.of();
    }
  }

  public List<Column> columns() {
    return lazyColumns.get();
  }
}
