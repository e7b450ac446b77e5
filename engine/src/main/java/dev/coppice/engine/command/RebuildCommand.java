package dev.coppice.engine.command;

import dev.coppice.planner.statement.Definition;
import dev.coppice.planner.statement.PartitionName;
import dev.coppice.storage.catalog.Index;
import dev.coppice.storage.catalog.Partition;
import dev.coppice.storage.catalog.Segment;
import dev.coppice.storage.catalog.SegmentColumn;
import dev.coppice.storage.catalog.Span;
import dev.coppice.storage.catalog.Table;
import dev.coppice.storage.error.CoppiceException;
import dev.coppice.storage.error.ErrorCode;
import java.util.ArrayList;
import java.util.List;

/**
 * ALTER INDEX REBUILD. It reads only the rows, and so mends index files that are damaged or lost.
 */
final class RebuildCommand {
  private RebuildCommand() {}

  static void run(Definition.RebuildIndex rebuild, Context context) {
    Table table =
        context
            .snapshot()
            .findTableWithIndex(rebuild.index())
            .orElseThrow(
                () ->
                    new CoppiceException(
                        ErrorCode.NO_SUCH_INDEX,
                        "there is no index %s; USER_INDEXES lists those there are"
                            .formatted(rebuild.index())));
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
    Reshaping reshaping = new Reshaping(table);
    for (Partition leaf : span.of(table.partitions())) {
      List<Segment> bare =
          leaf.segments().stream().map(segment -> without(index, segment)).toList();
      reshaping.refill(leaf, CreateIndexCommand.indexedFor(table, bare, context));
    }
    reshaping.apply(context);
  }

  private static Segment without(Index index, Segment segment) {
    List<SegmentColumn> columns = new ArrayList<>(segment.columns());
    index.columns().forEach(at -> columns.set(at, columns.get(at).withIndexFile(null)));
    return segment.withColumns(columns);
  }
}
