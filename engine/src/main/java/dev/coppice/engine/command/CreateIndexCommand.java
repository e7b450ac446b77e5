package dev.coppice.engine.command;

import dev.coppice.planner.statement.Statement;
import dev.coppice.storage.catalog.Change;
import dev.coppice.storage.catalog.Index;
import dev.coppice.storage.catalog.Segment;
import dev.coppice.storage.catalog.Snapshot;
import dev.coppice.storage.catalog.Table;
import dev.coppice.storage.table.Indexer;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;

/** CREATE INDEX. Every index is a bitmap index and is local, whichever of those words are there. */
final class CreateIndexCommand {
  private CreateIndexCommand() {}

  static void run(Statement.CreateIndex create, Context context) {
    Snapshot snapshot = context.snapshot();
    if (create.ifNotExists() && snapshot.findTableWithIndex(create.index()).isPresent()) {
      return;
    }
    Table table = snapshot.table(create.table());
    Index index = new Index(create.index(), ColumnNames.positionsIn(table, create.columns()));
    // A dry run, so that a bad definition is refused before any file is built.
    Table indexed =
        Change.createIndex(table.name(), index, List.of()).applyTo(snapshot).table(table.name());
    List<Segment> segments = indexedFor(indexed, table.segments(), context);
    context.transaction().apply(Change.createIndex(table.name(), index, segments));
  }

  /** The segments with exactly the index files that the table's indexes need. */
  static List<Segment> indexedFor(Table table, List<Segment> segments, Context context) {
    Set<Integer> columns =
        table.indexes().stream()
            .flatMap(index -> index.columns().stream())
            .collect(Collectors.toSet());
    return Indexer.withIndexes(
        segments, columns, context.transaction().files(), context.executor());
  }
}
