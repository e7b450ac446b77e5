package dev.coppice.spark.read;

import dev.coppice.spark.snapshot.QuerySnapshot;
import dev.coppice.spark.type.PushedFilter;
import dev.coppice.storage.catalog.segment.Segment;
import dev.coppice.storage.catalog.table.Column;
import dev.coppice.storage.catalog.table.Index;
import dev.coppice.storage.catalog.table.Partition;
import dev.coppice.storage.catalog.table.Table;
import dev.coppice.storage.catalog.table.TableDefinition;
import dev.coppice.storage.partition.PartitionBound;
import dev.coppice.storage.transaction.log.CatalogSerializer;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.connector.read.InputPartition;
import org.apache.spark.sql.connector.read.PartitionReader;
import org.apache.spark.sql.connector.read.PartitionReaderFactory;
import org.apache.spark.sql.vectorized.ColumnarBatch;

/** All that an executor needs to read some segments. */
final class ReadTask implements InputPartition {
  private static final long serialVersionUID = 1;

  private final String directory;
  private final byte[] definition;
  private final int outputCount;
  private final ArrayList<PushedFilter> conditions;
  private final byte[] segments;

  /** On the driver, an RDD may be all that is left of its query. */
  @SuppressWarnings("UnusedVariable")
  private final transient QuerySnapshot pin;

  /** It describes only the columns that are wanted, and then those that are only tested. */
  ReadTask(PrunedSegments selection, List<Segment> own, List<Integer> outputs, QuerySnapshot pin) {
    Table table = selection.table();
    List<Integer> positions =
        Stream.concat(
                outputs.stream(),
                selection.conditions().stream()
                    .map(each -> table.findColumn(each.column()).orElseThrow()))
            .distinct()
            .toList();
    List<Index> indexes =
        IntStream.range(0, positions.size())
            .boxed()
            .flatMap(
                at ->
                    table
                        .indexOn(positions.get(at))
                        .map(index -> new Index(index.name(), List.of(at)))
                        .stream())
            .toList();
    List<Column> columns = positions.stream().map(table.columns()::get).toList();
    this.pin = pin;
    directory = pin.dataDirectory().toString();
    definition =
        CatalogSerializer.ofDefinition(
            new Table(
                TableDefinition.of(0, table.name(), columns).withIndexes(indexes),
                List.of(Partition.empty(table.name(), PartitionBound.MAXVALUE))));
    outputCount = outputs.size();
    conditions = new ArrayList<>(selection.conditions());
    segments =
        CatalogSerializer.ofSegments(
            own.stream()
                .map(each -> each.withColumns(positions.stream().map(each::column).toList()))
                .toList());
  }

  SegmentReader open() {
    Table table = CatalogSerializer.toDefinition(definition);
    return new SegmentReader(
        table,
        outputCount,
        PushedFilter.predicatesOf(conditions, table),
        CatalogSerializer.toSegments(segments),
        Path.of(directory));
  }

  /** Opens tasks on the executors. */
  static final class Opener implements PartitionReaderFactory {
    private static final long serialVersionUID = 1;

    @Override
    public boolean supportColumnarReads(InputPartition task) {
      return true;
    }

    @Override
    public PartitionReader<ColumnarBatch> createColumnarReader(InputPartition task) {
      return ((ReadTask) task).open();
    }

    @Override
    public PartitionReader<InternalRow> createReader(InputPartition task) {
      throw new UnsupportedOperationException("Coppice's tables are read in columns");
    }
  }
}
