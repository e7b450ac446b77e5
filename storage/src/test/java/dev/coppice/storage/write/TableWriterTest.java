package dev.coppice.storage.write;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.coppice.storage.catalog.segment.Segment;
import dev.coppice.storage.catalog.table.Column;
import dev.coppice.storage.catalog.table.Partition;
import dev.coppice.storage.catalog.table.PartitionRef;
import dev.coppice.storage.catalog.table.Partitioning;
import dev.coppice.storage.catalog.table.Table;
import dev.coppice.storage.catalog.table.TableDefinition;
import dev.coppice.storage.core.type.DataType;
import dev.coppice.storage.core.vector.Batch;
import dev.coppice.storage.core.vector.LongVector;
import dev.coppice.storage.core.vector.Vector;
import dev.coppice.storage.format.column.SelectionVector;
import dev.coppice.storage.format.segment.MemoryFiles;
import dev.coppice.storage.format.segment.OpenSegment;
import dev.coppice.storage.partition.PartitionBound;
import java.math.BigDecimal;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.function.LongUnaryOperator;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;

class TableWriterTest {
  private static final Table TABLE =
      new Table(
          TableDefinition.of(
                  1,
                  "SALES",
                  List.of(
                      new Column("K", DataType.NUMBER, true),
                      new Column("V", DataType.BIGINT, false)))
              .withVersion(1)
              .withPartitioning(Partitioning.byRange(0)),
          List.of(
              new Partition(10, "LOW", PartitionBound.below(new BigDecimal("9.5")), 0, List.of()),
              new Partition(20, "HIGH", PartitionBound.below(new BigDecimal("20")), 0, List.of())));

  private final MemoryFiles files = new MemoryFiles();

  @Test
  void rowsGoToTheirPartitionsInOrderAndInSegmentsOfAMillion() {
    Map<Long, List<Segment>> written = write(Long.MAX_VALUE, null, 2_100_000, row -> row % 20);

    assertThat(written.get(10L)).extracting(Segment::rowCount).containsExactly(1_000_000, 50_000);
    assertThat(written.get(20L)).extracting(Segment::rowCount).containsExactly(1_000_000, 50_000);
    try (OpenSegment open = new OpenSegment(written.get(20L).get(0), files)) {
      long[] values =
          ((LongVector) open.column(1).read(SelectionVector.ofRun(0, 1_000_000), DataType.BIGINT))
              .values();
      assertThat(values).startsWith(10, 11).isSorted();
    }
    assertThat(PartitionKeyCheck.findStrayKey(written.get(20L), TABLE, 1, files)).isEmpty();
    assertThat(PartitionKeyCheck.findStrayKey(written.get(10L), TABLE, 1, files)).contains("0");
  }

  @Test
  void aSmallBufferMakesMoreSegmentsAndLosesNoRow() {
    List<Segment> segments = write(1 << 20, null, 200_000, row -> 1).get(10L);
    assertThat(segments).hasSizeGreaterThan(4);
    assertThat(segments.stream().mapToInt(Segment::rowCount).sum()).isEqualTo(200_000);
  }

  @Test
  void aRowWithoutAPartitionIsNamed() {
    assertThatThrownBy(() -> write(1 << 20, null, 30, row -> row))
        .hasMessageContainingAll("SALES", "K = 20", "HIGH");
    assertThatThrownBy(() -> write(1 << 20, "LOW", 30, row -> row))
        .hasMessageContainingAll("K = 10", "partition LOW");
  }

  private Map<Long, List<Segment>> write(
      long bufferBytes, String partition, int rowCount, LongUnaryOperator key) {
    try (TableWriter writer =
        new TableWriter(
            TABLE,
            files,
            () -> bufferBytes,
            partition == null ? null : PartitionRef.named(partition))) {
      for (long first = 0; first < rowCount; first += 3000) {
        long[] rows = LongStream.range(first, Math.min(rowCount, first + 3000)).toArray();
        Vector keys =
            new LongVector(
                DataType.NUMBER.narrowedToScale(0),
                Arrays.stream(rows).map(key).toArray(),
                rows.length,
                null);
        writer.write(
            new Batch(
                List.of(keys, new LongVector(DataType.BIGINT, rows, rows.length, null)),
                rows.length));
      }
      return writer.finish();
    }
  }
}
