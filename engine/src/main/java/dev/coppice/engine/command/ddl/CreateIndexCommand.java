package dev.coppice.engine.command.ddl;

import dev.coppice.engine.command.CommandContext;
import dev.coppice.planner.statement.ConstraintDefinition;
import dev.coppice.planner.statement.Definition;
import dev.coppice.planner.typing.ColumnNames;
import dev.coppice.storage.catalog.Snapshot;
import dev.coppice.storage.catalog.change.Change;
import dev.coppice.storage.catalog.segment.Segment;
import dev.coppice.storage.catalog.table.Index;
import dev.coppice.storage.catalog.table.QualifiedNames;
import dev.coppice.storage.catalog.table.Table;
import dev.coppice.storage.core.error.CoppiceException;
import dev.coppice.storage.core.error.ErrorCode;
import java.util.List;

/**
 * CREATE INDEX. Every index is a bitmap index and is local, whichever of those words are there. A
 * unique one comes with a unique key of its name.
 */
public final class CreateIndexCommand {
  private CreateIndexCommand() {}

  public static void run(Definition.CreateIndex create, CommandContext context) {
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
    List<Segment> segments = context.indexedFor(indexed, table.segments());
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
                      List.of(
                          new ConstraintDefinition(
                              QualifiedNames.nameOf(index.name()), key, true))));
    }
  }
}
