package dev.coppice.storage.catalog.change;

import static dev.coppice.storage.Fixtures.COLUMNS;
import static dev.coppice.storage.Fixtures.assertFails;
import static dev.coppice.storage.Fixtures.createSales;
import static dev.coppice.storage.Fixtures.segment;
import static org.assertj.core.api.Assertions.assertThat;

import dev.coppice.storage.catalog.Snapshot;
import dev.coppice.storage.catalog.change.IndexChange.CreateIndex;
import dev.coppice.storage.catalog.change.WholeTableChange.DropTable;
import dev.coppice.storage.catalog.segment.Segment;
import dev.coppice.storage.catalog.table.Index;
import dev.coppice.storage.catalog.table.Partition;
import dev.coppice.storage.catalog.table.Partitioning;
import dev.coppice.storage.catalog.table.Table;
import dev.coppice.storage.core.error.ErrorCode;
import dev.coppice.storage.file.DataFile;
import dev.coppice.storage.partition.PartitionBound;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class ChangeTest {
  private static final Snapshot EMPTY = new Snapshot(0, Map.of());
  private static final Snapshot TABLES =
      after(
          EMPTY, createSales(), Change.createTable("STAGE", COLUMNS), index("SALES", "BY_DAY", 0));

  private static Snapshot after(Snapshot snapshot, Change... changes) {
    Snapshot next = snapshot;
    for (Change change : changes) {
      next = change.applyTo(next);
    }
    return next;
  }

  private static Change index(String table, String name, Integer... columns) {
    return new CreateIndex(table, new Index(name, List.of(columns)), 1, Map.of());
  }

  private static Change partitioned(Partition... partitions) {
    return Change.createTable("T", COLUMNS, Partitioning.byRange(0), List.of(partitions));
  }

  private static void assertRefused(ErrorCode code, String message, Change... changes) {
    assertFails(code, message, () -> after(TABLES, changes));
  }

  @Test
  void badTablesNameTheCulprit() {
    Partition ten = Partition.empty("TEN", PartitionBound.below(10L));
    Partition rest = Partition.empty("REST", PartitionBound.MAXVALUE);
    assertRefused(ErrorCode.NAME_TAKEN, "already a table SALES", createSales());
    assertRefused(
        ErrorCode.DUPLICATE_COLUMN,
        "column DAY twice",
        Change.createTable("T", List.of(COLUMNS.get(0), COLUMNS.get(0))));
    assertRefused(
        ErrorCode.DUPLICATE_PARTITION,
        "partition TEN twice",
        partitioned(ten, Partition.empty("TEN", PartitionBound.below(20L))));
    assertRefused(
        ErrorCode.BOUNDS_OUT_OF_ORDER,
        "partition SAME of table T, 10, is not above",
        partitioned(ten, Partition.empty("SAME", PartitionBound.below(10L))));
    assertRefused(
        ErrorCode.BOUNDS_OUT_OF_ORDER, "partition REST, MAXVALUE", partitioned(rest, ten));
    assertRefused(ErrorCode.NO_SUCH_TABLE, "NOPE", new DropTable("NOPE"));
  }

  @Test
  void badIndexesNameTheCulprit() {
    assertRefused(
        ErrorCode.NAME_TAKEN, "index BY_DAY, on table SALES", index("STAGE", "BY_DAY", 0));
    assertRefused(
        ErrorCode.ALREADY_INDEXED, "BY_DAY already covers (DAY)", index("SALES", "AGAIN", 0));
    assertRefused(ErrorCode.DUPLICATE_COLUMN, "column STORE twice", index("SALES", "TWICE", 1, 1));
    assertRefused(
        ErrorCode.NO_SUCH_INDEX, "no index NOPE", Change.dropIndex(TABLES.table("SALES"), "NOPE"));
  }

  @Test
  void badPartitionMaintenanceNamesTheCulprit() {
    assertRefused(
        ErrorCode.NOT_PARTITIONED,
        "STAGE is not partitioned",
        Change.addPartition("STAGE", List.of(Partition.empty("P", PartitionBound.below(1L)))));
    assertRefused(
        ErrorCode.DUPLICATE_PARTITION,
        "has a partition P1",
        Change.addPartition("SALES", List.of(Partition.empty("P1", PartitionBound.below(30L)))));
    assertRefused(
        ErrorCode.BOUND_NOT_HIGHEST,
        "partition P2, 20",
        Change.addPartition("SALES", List.of(Partition.empty("P3", PartitionBound.below(20L)))));
    assertRefused(
        ErrorCode.BOUND_NOT_HIGHEST,
        "partition REST, MAXVALUE",
        Change.addPartition("SALES", List.of(Partition.empty("REST", PartitionBound.MAXVALUE))),
        Change.addPartition("SALES", List.of(Partition.empty("P3", PartitionBound.below(30L)))));
    assertRefused(ErrorCode.NO_SUCH_PARTITION, "no partition P9", new DropPartition("SALES", "P9"));
    assertRefused(
        ErrorCode.ONLY_PARTITION,
        "P2 is the only",
        new DropPartition("SALES", "P1"),
        new DropPartition("SALES", "P2"));
    assertRefused(
        ErrorCode.EXCHANGE_TABLE_PARTITIONED,
        "SALES is partitioned",
        ExchangePartition.of("SALES", "P1", "SALES", null, List.of(), List.of()));
  }

  @Test
  void theNextHigherPartitionInheritsADroppedRange() {
    Table sales = after(TABLES, new DropPartition("SALES", "P1")).table("SALES");
    assertThat(sales.map().describeKeys(sales.positionOf("P2"))).isEqualTo("keys below 20");
  }

  @Test
  void anAppendSharesAllThatItLeavesAlone() {
    Table before = TABLES.table("SALES");
    Segment segment = segment(new DataFile("f", 1, 0));
    Snapshot next =
        after(
            TABLES,
            new AppendRows("SALES", Map.of(before.partitions().get(0).id(), List.of(segment))));
    Table sales = next.table("SALES");
    assertThat(sales.segments()).containsExactly(segment);
    assertThat(sales.definitionVersion()).isEqualTo(before.definitionVersion());
    assertThat(sales.partitions().get(1)).isSameAs(before.partitions().get(1));
    assertThat(next.table("STAGE")).isSameAs(TABLES.table("STAGE"));
  }

  @Test
  void idsAndDefinitionVersionsAreNotReused() {
    assertThat(after(TABLES, new DropTable("SALES"), createSales()).table("SALES").id())
        .isNotEqualTo(TABLES.table("SALES").id());
    assertThat(
            List.of(
                TABLES,
                after(TABLES, Change.dropColumn("SALES", 1)),
                after(TABLES, Change.dropColumn("SALES", 1))))
        .extracting(snapshot -> snapshot.table("SALES").definitionVersion())
        .doesNotHaveDuplicates();
  }
}
