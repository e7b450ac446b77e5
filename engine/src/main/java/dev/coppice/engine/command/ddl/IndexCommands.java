package dev.coppice.engine.command.ddl;

import com.google.common.collect.Iterables;
import dev.coppice.engine.command.CommandContext;
import dev.coppice.planner.statement.ConstraintDefinition;
import dev.coppice.planner.statement.Definition;
import dev.coppice.planner.typing.ColumnNames;
import dev.coppice.storage.catalog.Snapshot;
import dev.coppice.storage.catalog.change.Change;
import dev.coppice.storage.catalog.change.IndexChange.SetIndexFiles;
import dev.coppice.storage.catalog.segment.Segment;
import dev.coppice.storage.catalog.segment.SegmentColumn;
import dev.coppice.storage.catalog.table.Constraint;
import dev.coppice.storage.catalog.table.Index;
import dev.coppice.storage.catalog.table.PartitionRef;
import dev.coppice.storage.catalog.table.PositionRange;
import dev.coppice.storage.catalog.table.QualifiedNames;
import dev.coppice.storage.catalog.table.Table;
import dev.coppice.storage.core.error.CoppiceException;
import dev.coppice.storage.core.error.ErrorCode;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** CREATE and ALTER INDEX. */
record IndexCommands(CommandContext context) {

  /**
   * CREATE INDEX. Every index is a bitmap index and is local, whichever of those words are there. A
   * unique one comes with a unique key of its name.
   */
  void create(Definition.CreateIndex create) {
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
    context.apply(Change.createIndex(table, index, segments));
    if (create.unique()) {
      TableConstraints constraints = new TableConstraints(table.name(), context);
      Optional<Constraint.Key> declared = table.keyOf(index);
      if (declared.isPresent()) {
        constraints.setEnforced(declared.get(), true, false);
      } else {
        ConstraintDefinition.Key key = new ConstraintDefinition.Key(create.columns(), false);
        constraints.add(
            List.of(new ConstraintDefinition(QualifiedNames.nameOf(index.name()), key, true)));
      }
    }
  }

  /** ALTER INDEX REBUILD. It reads only the rows, so it repairs damaged or lost index files. */
  void rebuild(Definition.RebuildIndex rebuild) {
    Table table = context.snapshot().tableWithIndex(rebuild.index());
    Index index = Iterables.find(table.indexes(), each -> each.name().equals(rebuild.index()));
    PartitionRef partition = context.partitionOf(table, rebuild.partition());
    PositionRange span =
        partition == null ? table.leavesOf(null) : table.requireLeavesOf(partition);
    List<Segment> bare =
        table.segmentsOf(span).stream().map(segment -> without(index, segment)).toList();
    context.apply(SetIndexFiles.of(table, context.indexedFor(table, bare)));
  }

  private static Segment without(Index index, Segment segment) {
    List<SegmentColumn> columns = new ArrayList<>(segment.columns());
    index.columns().forEach(at -> columns.set(at, columns.get(at).withIndexFile(null)));
    return segment.withColumns(columns);
  }
}
