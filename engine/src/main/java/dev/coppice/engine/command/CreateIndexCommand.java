package dev.coppice.engine.command;

import dev.coppice.engine.schedule.Progress;
import dev.coppice.engine.write.WriteResources;
import dev.coppice.planner.statement.ConstraintDefinition;
import dev.coppice.planner.statement.Definition;
import dev.coppice.planner.typing.ColumnNames;
import dev.coppice.storage.catalog.Change;
import dev.coppice.storage.catalog.Index;
import dev.coppice.storage.catalog.Names;
import dev.coppice.storage.catalog.Segment;
import dev.coppice.storage.catalog.Snapshot;
import dev.coppice.storage.catalog.Table;
import dev.coppice.storage.error.CoppiceException;
import dev.coppice.storage.error.ErrorCode;
import dev.coppice.storage.table.Indexer;
import java.util.List;

/**
 * CREATE INDEX. Every index is a bitmap index and is local, whichever of those words are there. A
 * unique one comes with a unique key of its name.
 */
final class CreateIndexCommand {
  private CreateIndexCommand() {}

  static void run(Definition.CreateIndex create, Context context) {
    Snapshot snapshot = context.snapshot();
    if (create.ifNotExists() && snapshot.findTableWithIndex(create.index()).isPresent()) {
      return;
    }
    if (snapshot.materialized().find(create.table()).isPresent()) {
      throw new CoppiceException(
          ErrorCode.UNSUPPORTED,
          "materialized view %s cannot have an index; PARTITION BY orders its rows for a column that queries filter on"
              .formatted(create.table()));
    }
    Table table = snapshot.table(create.table());
    Index index = new Index(create.index(), ColumnNames.positionsIn(table, create.columns()));
    // A dry run, so that a bad definition is refused before any file is built.
    Table indexed =
        Change.createIndex(table, index, List.of()).applyTo(snapshot).table(table.name());
    List<Segment> segments = indexedFor(indexed, table.segments(), context);
    context.transaction().apply(Change.createIndex(table, index, segments));
    if (create.unique()) {
      TableConstraints constraints = new TableConstraints(table.name(), context);
      ConstraintDefinition.Key key = new ConstraintDefinition.Key(create.columns(), false);
      table
          .keyOf(index)
          .ifPresentOrElse(
              declared -> constraints.setEnforced(declared, true, false),
              () ->
                  constraints.add(
                      List.of(new ConstraintDefinition(Names.nameOf(index.name()), key, true))));
    }
  }

  /** The segments with exactly the index files that the table's indexes need. */
  static List<Segment> indexedFor(Table table, List<Segment> segments, Context context) {
    Progress progress = context.control().progress();
    progress.expect(segments.stream().mapToLong(Segment::rowCount).sum());
    try (WriteResources resources = context.newWriteResources()) {
      return Indexer.withIndexes(
          segments,
          table.indexedColumns(),
          context.transaction().files(),
          resources,
          progress::advance);
    }
  }
}
