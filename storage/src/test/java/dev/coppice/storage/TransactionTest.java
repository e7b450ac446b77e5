package dev.coppice.storage;

import static dev.coppice.storage.Fixtures.COLUMNS;
import static dev.coppice.storage.Fixtures.append;
import static dev.coppice.storage.Fixtures.assertFails;
import static dev.coppice.storage.Fixtures.commit;
import static dev.coppice.storage.Fixtures.contents;
import static dev.coppice.storage.Fixtures.createIndex;
import static dev.coppice.storage.Fixtures.createSales;
import static dev.coppice.storage.Fixtures.forceCheckpoint;
import static dev.coppice.storage.Fixtures.list;
import static dev.coppice.storage.Fixtures.newest;
import static dev.coppice.storage.Fixtures.read;
import static dev.coppice.storage.Fixtures.segment;
import static dev.coppice.storage.Fixtures.write;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.coppice.storage.catalog.change.Change;
import dev.coppice.storage.catalog.change.DropPartition;
import dev.coppice.storage.catalog.change.ExchangePartition;
import dev.coppice.storage.catalog.change.WholeTableChange.DropTable;
import dev.coppice.storage.catalog.segment.Segment;
import dev.coppice.storage.catalog.table.Partition;
import dev.coppice.storage.core.error.ErrorCode;
import dev.coppice.storage.file.DataFile;
import dev.coppice.storage.partition.PartitionBound;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class TransactionTest {
  private final Store store = Store.temporary();

  @BeforeEach
  void createTables() {
    commit(store, createSales(), Change.createTable("STAGE", COLUMNS));
  }

  @AfterEach
  void closeStore() {
    store.close();
  }

  private List<String> dataFiles() {
    return list(store.directory().resolve("data"));
  }

  @Test
  void seesItsOwnChangesAndNobodyElses() {
    try (Transaction transaction = store.begin()) {
      append(transaction, "SALES", 0, "mine");
      append(store, "theirs");
      assertThat(contents(transaction, "SALES")).containsExactly("mine");
      assertThat(contents(store, "SALES")).containsExactly("theirs");
      transaction.commit();
      assertFails(ErrorCode.TRANSACTION_STATE, "has ended", transaction::commit);
      assertFails(ErrorCode.TRANSACTION_STATE, "has ended", () -> write(transaction, "late"));
    }
    assertThat(contents(store, "SALES")).containsExactly("theirs", "mine");
  }

  @Test
  void filesThatNoCommitNamesAreDeleted() {
    try (Transaction rolledBack = store.begin()) {
      append(rolledBack, "SALES", 0, "row");
    }
    assertThat(dataFiles()).isEmpty();
    try (Transaction transaction = store.begin()) {
      write(transaction, "unused");
      append(transaction, "STAGE", 0, "dropped at once");
      transaction.apply(new DropTable("STAGE"));
      DataFile kept = append(transaction, "SALES", 0, "row");
      transaction.commit();
      assertThat(dataFiles()).containsExactly(kept.name());
    }
  }

  @Test
  void undoesBackToAMark() {
    try (Transaction transaction = store.begin()) {
      DataFile kept = append(transaction, "SALES", 0, "kept");
      Transaction.Mark mark = transaction.mark();
      append(transaction, "SALES", 1, "undone");
      Transaction.Mark later = transaction.mark();
      assertFails(ErrorCode.NO_SUCH_TABLE, "NOPE", () -> transaction.apply(new DropTable("NOPE")));
      transaction.undoTo(mark);
      assertThat(dataFiles()).containsExactly(kept.name());
      append(transaction, "SALES", 1, "again");
      assertThatThrownBy(() -> transaction.undoTo(later))
          .hasMessageContaining("not in this transaction's past");
      transaction.commit();
    }
    assertThat(contents(store, "SALES")).containsExactly("kept", "again");
  }

  @Test
  void aRetainedSnapshotOutlivesARollback() {
    Transaction transaction = store.begin();
    DataFile own = append(transaction, "SALES", 0, "uncommitted");
    try (RetainedSnapshot retained = transaction.retain()) {
      transaction.close();
      assertThat(retained.snapshot().table("SALES").rowCount()).isEqualTo(1);
      assertThat(read(retained.files(), own)).isEqualTo("uncommitted");
    }
    assertThat(dataFiles()).isEmpty();
  }

  @Test
  void aRetainedSnapshotKeepsItsOwnFilesAfterOthersDropThem() {
    Transaction transaction = store.begin();
    DataFile own = append(transaction, "SALES", 0, "committed");
    try (RetainedSnapshot retained = transaction.retain()) {
      transaction.commit();
      commit(store, new DropTable("SALES"));
      assertThat(read(retained.files(), own)).isEqualTo("committed");
    }
    assertThat(dataFiles()).isEmpty();
  }

  @Test
  void aRetiredFileStaysJustWhileASnapshotWithItIsPinned() {
    try (Transaction older = store.begin()) {
      commit(
          store,
          Change.addPartition("SALES", List.of(Partition.empty("P3", PartitionBound.below(30L)))));
      DataFile file = append(store, "row");
      try (Transaction reader = store.begin()) {
        commit(store, new DropPartition("SALES", "P1"));
        forceCheckpoint(store);
        assertThat(read(reader.files(), file)).isEqualTo("row");
      }
      commit(store, new DropTable("STAGE"));
      assertThat(dataFiles()).isEmpty();
      assertThat(older.snapshot().table("SALES").partitions()).hasSize(2);
    }
  }

  @Test
  void anIndexFileGoesWithTheLastIndexThatNeedsIt() {
    append(store, "row");
    commit(store, transaction -> createIndex(transaction, "SALES", "ONE", 1));
    commit(store, transaction -> createIndex(transaction, "SALES", "BOTH", 0, 1));
    assertThat(dataFiles()).hasSize(3);
    commit(store, transaction -> Fixtures.dropIndex(transaction, "BOTH"));
    assertThat(dataFiles()).hasSize(2);
    Segment segment = newest(store).table("SALES").segments().get(0);
    assertThat(segment.column(0).indexFile()).isNull();
    assertThat(dataFiles()).contains(segment.column(1).indexFile().name());
  }

  @Test
  void anExchangeRetiresOnlyTheIndexFilesThatItLeavesBehind() {
    DataFile file = append(store, "row");
    commit(store, transaction -> createIndex(transaction, "SALES", "ONE", 1));
    commit(
        store,
        ExchangePartition.of("SALES", "P1", "STAGE", null, List.of(), List.of(segment(file))));
    assertThat(dataFiles()).containsExactly(file.name());
    assertThat(contents(store, "STAGE")).containsExactly("row");
    assertThat(contents(store, "SALES")).isEmpty();
  }

  @Test
  void aMissingOrShortFileIsNamed() throws IOException {
    DataFile file = append(store, "x".repeat(100_000));
    Path path = store.directory().resolve("data").resolve(file.name());
    Files.writeString(path, "short");
    assertFails(
        ErrorCode.DAMAGED_FILE,
        path + " has 5 bytes where the catalog expects 100000",
        () -> contents(store, "SALES"));
    Files.delete(path);
    assertFails(ErrorCode.DAMAGED_FILE, path + " is missing", () -> contents(store, "SALES"));
  }
}
