package dev.coppice.engine.command;

import dev.coppice.planner.statement.Definition;
import dev.coppice.planner.statement.PartitionName;
import dev.coppice.storage.catalog.Index;
import dev.coppice.storage.catalog.Segment;
import dev.coppice.storage.catalog.SegmentColumn;
import dev.coppice.storage.catalog.SetIndexFiles;
import dev.coppice.storage.catalog.Span;
import dev.coppice.storage.catalog.Table;
import java.util.ArrayList;
import java.util.List;

/**
 * ALTER INDEX REBUILD. It reads only the rows, and so mends index files that are damaged or lost.
 */
final class RebuildCommand {
  private RebuildCommand() {}

  static void run(Definition.RebuildIndex rebuild, Context context) {
    Table table = context.snapshot().tableWithIndex(rebuild.index());
    Index index =
        table.indexes().stream()
            .filter(each -> each.name().equals(rebuild.index()))
            .findFirst()
            .orElseThrow();
    PartitionName partition = rebuild.partition();
    Span span =
        partition == null
            ? table.leavesOf(null)
            : table.requireLeavesOf(context.planner().resolve(partition, table));
    List<Segment> bare =
        table.segmentsOf(span).stream().map(segment -> without(index, segment)).toList();
    context
        .transaction()
        .apply(SetIndexFiles.of(table, CreateIndexCommand.indexedFor(table, bare, context)));
  }

  private static Segment without(Index index, Segment segment) {
    List<SegmentColumn> columns = new ArrayList<>(segment.columns());
    index.columns().forEach(at -> columns.set(at, columns.get(at).withIndexFile(null)));
    return segment.withColumns(columns);
  }
}
