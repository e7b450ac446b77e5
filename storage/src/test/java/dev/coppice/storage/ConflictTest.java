package dev.coppice.storage;

import static dev.coppice.storage.Fixtures.COLUMNS;
import static dev.coppice.storage.Fixtures.append;
import static dev.coppice.storage.Fixtures.assertFails;
import static dev.coppice.storage.Fixtures.commit;
import static dev.coppice.storage.Fixtures.contents;
import static dev.coppice.storage.Fixtures.createIndex;
import static dev.coppice.storage.Fixtures.createSales;
import static dev.coppice.storage.Fixtures.exchange;
import static dev.coppice.storage.Fixtures.list;
import static dev.coppice.storage.Fixtures.newest;
import static org.assertj.core.api.Assertions.assertThat;

import dev.coppice.storage.catalog.Snapshot;
import dev.coppice.storage.catalog.View;
import dev.coppice.storage.catalog.change.Change;
import dev.coppice.storage.catalog.change.DropPartition;
import dev.coppice.storage.catalog.change.SchemaChange.CreateSchema;
import dev.coppice.storage.catalog.change.SchemaChange.DropSchema;
import dev.coppice.storage.catalog.change.ViewChange.CreateView;
import dev.coppice.storage.catalog.change.WholeTableChange.DropTable;
import dev.coppice.storage.catalog.table.Constraint;
import dev.coppice.storage.catalog.table.Partition;
import dev.coppice.storage.catalog.table.Table;
import dev.coppice.storage.core.error.ErrorCode;
import dev.coppice.storage.partition.PartitionBound;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.roaringbitmap.buffer.MutableRoaringBitmap;

/** Two transactions begin on one snapshot, and commit in either order. */
class ConflictTest {
  private static void perform(String action, Transaction transaction) {
    switch (action) {
      case "append P1" -> append(transaction, "SALES", 0, "row");
      case "append P2" -> append(transaction, "SALES", 1, "row");
      case "append STAGE" -> append(transaction, "STAGE", 0, "row");
      case "add P3" ->
          transaction.apply(
              Change.addPartition(
                  "SALES", List.of(Partition.empty("P3", PartitionBound.below(30L)))));
      case "add P4" ->
          transaction.apply(
              Change.addPartition(
                  "SALES", List.of(Partition.empty("P4", PartitionBound.below(40L)))));
      case "drop P1" -> transaction.apply(new DropPartition("SALES", "P1"));
      case "drop P2" -> transaction.apply(new DropPartition("SALES", "P2"));
      case "exchange P1" -> exchange(transaction, "P1");
      case "exchange P2" -> exchange(transaction, "P2");
      case "index SALES" -> createIndex(transaction, "SALES", "NEW", 0);
      case "index STAGE" -> createIndex(transaction, "STAGE", "NEW", 0);
      case "drop index" -> Fixtures.dropIndex(transaction, "OLD");
      case "drop SALES" -> transaction.apply(new DropTable("SALES"));
      case "new SALES" -> {
        transaction.apply(new DropTable("SALES"));
        transaction.apply(createSales());
      }
      case "load A", "load B" -> {
        transaction.apply(Change.createTable(action, COLUMNS));
        append(transaction, action, 0, "row");
      }
      case "append and index" -> {
        perform("append P1", transaction);
        perform("index SALES", transaction);
      }
      case "delete P1" -> deleteFirstSegment(transaction, "SALES");
      case "delete STAGE" -> deleteFirstSegment(transaction, "STAGE");
      case "truncate" -> transaction.apply(Change.truncate("SALES"));
      case "rename" -> transaction.apply(Change.renameTable("SALES", "NEW"));
      case "comment" -> {
        Table sales = transaction.snapshot().table("SALES");
        transaction.apply(Change.redefine(sales, sales.withComment("x")));
      }
      case "drop column" -> transaction.apply(Change.dropColumn("STAGE", 1));
      case "refer to SALES" -> {
        Constraint key =
            new Constraint.ForeignKey(
                "FK", List.of(0), "SALES", List.of(0), Constraint.OnDelete.NO_ACTION, true);
        Table stage = transaction.snapshot().table("STAGE");
        transaction.apply(Change.redefine(stage, stage.withConstraints(List.of(key))));
      }
      case "view NEW" ->
          transaction.apply(
              new CreateView(
                  new View(
                      "NEW",
                      "SELECT 1",
                      List.of("A"),
                      List.of("1"),
                      Map.of(),
                      "MAIN",
                      null,
                      Map.of())));
      case "table in SH" -> transaction.apply(Change.createTable("SH.T", COLUMNS));
      case "drop SH" -> transaction.apply(new DropSchema("SH"));
      default -> throw new IllegalArgumentException(action);
    }
  }

  private static void deleteFirstSegment(Transaction transaction, String name) {
    Table table = transaction.snapshot().table(name);
    transaction.apply(Change.deleteRows(table, Map.of(0, MutableRoaringBitmap.bitmapOf(0))));
  }

  private static Store populated() {
    Store store = Store.temporary();
    commit(store, createSales(), Change.createTable("STAGE", COLUMNS), new CreateSchema("SH"));
    append(store, "old");
    commit(store, transaction -> append(transaction, "STAGE", 0, "staged"));
    commit(store, transaction -> createIndex(transaction, "SALES", "OLD", 1));
    return store;
  }

  @ParameterizedTest
  @CsvSource({
    "append P1, append P1",
    "append P1, delete P1",
    "delete P1, delete STAGE",
    "delete P1, drop P2",
    "delete P1, comment",
    "append P1, index SALES",
    "append P1, drop index",
    "append P1, append and index",
    "drop P1, index SALES",
    "index SALES, drop index",
    "append P2, drop P1",
    "append P2, exchange P1",
    "append P2, add P3",
    "append P1, index STAGE",
    "add P3, index SALES",
    "add P3, exchange P2",
    "drop P1, exchange P2",
    "load A, load B"
  })
  void bothCommit(String one, String other) {
    for (List<String> order : List.of(List.of(one, other), List.of(other, one))) {
      try (Store store = populated();
          Store serial = populated();
          Transaction second = store.begin()) {
        perform(order.get(1), second);
        commit(store, first -> perform(order.get(0), first));
        second.commit();

        // Appends find their partition by position, so they go first.
        Stream.of(one, other).forEach(action -> commit(serial, alone -> perform(action, alone)));
        assertThat(describe(store)).isEqualTo(describe(serial));
      }
    }
  }

  private static Map<String, Object> describe(Store store) {
    return newest(store).tables().values().stream()
        .collect(
            Collectors.toMap(
                Table::name,
                table ->
                    List.of(
                        table.indexes(),
                        table.partitions().stream()
                            .map(partition -> partition.name() + partition.rowCount())
                            .toList(),
                        contents(store, table.name()))));
  }

  @ParameterizedTest
  @CsvSource({
    "delete P1, delete P1",
    "delete P1, drop P1",
    "delete P1, exchange P1",
    "delete P1, truncate",
    "append P2, truncate",
    "append P1, rename",
    "comment, comment",
    "append STAGE, drop column",
    "refer to SALES, delete P1",
    "refer to SALES, drop SALES",
    "rename, view NEW",
    "table in SH, drop SH",
    "append P1, drop P1",
    "append P2, drop P2",
    "append P1, exchange P1",
    "append STAGE, exchange P1",
    "append P1, drop SALES",
    "append P1, new SALES",
    "add P3, add P4",
    "add P3, drop P1",
    "drop P1, drop P2",
    "drop P1, exchange P1",
    "exchange P1, exchange P2",
    "index SALES, index STAGE",
    "drop index, drop index",
    "drop SALES, drop SALES",
    "load A, load A"
  })
  void theSecondLosesAndLeavesNothing(String one, String other) {
    for (List<String> order : List.of(List.of(one, other), List.of(other, one))) {
      try (Store store = populated();
          Transaction second = store.begin()) {
        commit(store, first -> perform(order.get(0), first));
        Snapshot won = newest(store);
        List<String> files = list(store.directory().resolve("data"));
        perform(order.get(1), second);
        assertFails(ErrorCode.CONFLICT, "another transaction", second::commit);
        assertThat(newest(store)).isSameAs(won);
        assertThat(list(store.directory().resolve("data"))).isSubsetOf(files);
      }
    }
  }
}
