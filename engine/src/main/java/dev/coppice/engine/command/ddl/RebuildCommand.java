package dev.coppice.engine.command.ddl;

import dev.coppice.engine.command.CommandContext;
import dev.coppice.planner.statement.Definition;
import dev.coppice.planner.statement.PartitionName;
import dev.coppice.storage.catalog.change.IndexChange.SetIndexFiles;
import dev.coppice.storage.catalog.segment.Segment;
import dev.coppice.storage.catalog.segment.SegmentColumn;
import dev.coppice.storage.catalog.table.Index;
import dev.coppice.storage.catalog.table.PositionRange;
import dev.coppice.storage.catalog.table.Table;
import java.util.ArrayList;
import java.util.List;

/**
 * ALTER INDEX REBUILD. It reads only the rows, and so mends index files that are damaged or lost.
 */
public final class RebuildCommand {
  private RebuildCommand() {}

  public static void run(Definition.RebuildIndex rebuild, CommandContext context) {
    Table table = context.snapshot().tableWithIndex(rebuild.index());
    Index index =
        table.indexes().stream()
            .filter(each -> each.name().equals(rebuild.index()))
            .findFirst()
            .orElseThrow();
    PartitionName partition = rebuild.partition();
    PositionRange span =
        partition == null
            ? table.leavesOf(null)
            : table.requireLeavesOf(context.planner().resolve(partition, table));
    List<Segment> bare =
        table.segmentsOf(span).stream().map(segment -> without(index, segment)).toList();
    context.transaction().apply(SetIndexFiles.of(table, context.indexedFor(table, bare)));
  }

  private static Segment without(Index index, Segment segment) {
    List<SegmentColumn> columns = new ArrayList<>(segment.columns());
    index.columns().forEach(at -> columns.set(at, columns.get(at).withIndexFile(null)));
    return segment.withColumns(columns);
  }
}
