package dev.coppice.storage;

import static dev.coppice.storage.Fixtures.COLUMNS;
import static dev.coppice.storage.Fixtures.append;
import static dev.coppice.storage.Fixtures.assertFails;
import static dev.coppice.storage.Fixtures.commit;
import static dev.coppice.storage.Fixtures.contents;
import static dev.coppice.storage.Fixtures.forceCheckpoint;
import static dev.coppice.storage.Fixtures.list;
import static dev.coppice.storage.Fixtures.newest;
import static dev.coppice.storage.Fixtures.openWithTables;
import static org.assertj.core.api.Assertions.assertThat;

import dev.coppice.storage.catalog.change.Change;
import dev.coppice.storage.catalog.change.DropPartition;
import dev.coppice.storage.catalog.change.WholeTableChange.DropTable;
import dev.coppice.storage.catalog.table.Partition;
import dev.coppice.storage.core.error.CoppiceException;
import dev.coppice.storage.core.error.ErrorCode;
import dev.coppice.storage.file.DataFile;
import dev.coppice.storage.file.Disk;
import dev.coppice.storage.partition.PartitionBound;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.zip.CRC32C;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Logs that are cut or damaged, and disks that fail. Invariants are those of the committer. */
class RecoveryTest {
  private static final String FIRST_LOG = "0000000001.commits";

  private static final int RECEIPT_BYTES = 20;

  @TempDir Path directory;
  private final WatchedDisk watched = new WatchedDisk();

  private Path log() {
    return directory.resolve("log").resolve(FIRST_LOG);
  }

  /** Makes three commits, and returns the offset of the last. The mark is as it was before that. */
  private int writeLog() throws IOException {
    Path mark = directory.resolve("coppice.mark");
    try (Store store = openWithTables(Disk.local(), directory)) {
      commit(
          store,
          Change.addPartition("SALES", List.of(Partition.empty("P3", PartitionBound.below(30L)))));
      int offset = (int) Files.size(log()) - RECEIPT_BYTES;
      byte[] earlier = Files.readAllBytes(mark);
      commit(store, new DropTable("STAGE"));
      Files.write(mark, earlier);
      return offset;
    }
  }

  @Test
  void aLastRecordCutOrZeroedAnywhereIsIgnored() throws IOException {
    int last = writeLog();
    byte[] whole = Files.readAllBytes(log());
    for (int length = last; length < whole.length - RECEIPT_BYTES; length++) {
      byte[] cut = Arrays.copyOf(whole, length);
      for (byte[] torn : List.of(cut, Arrays.copyOf(cut, whole.length + 100))) {
        Files.write(log(), torn);
        try (Store reader = Store.open(directory, true)) {
          assertThat(newest(reader).version()).isEqualTo(2);
        }
        assertThat(log()).hasBinaryContent(torn);
      }
    }
  }

  @Test
  void theNextWriterCutsATornTailAndKeepsACopy() throws IOException {
    int last = writeLog();
    byte[] whole = Files.readAllBytes(log());
    Files.write(log(), Arrays.copyOf(whole, whole.length - RECEIPT_BYTES - 1));
    try (Store store = Store.open(directory, false)) {
      append(store, "after");
    }
    try (Store store = Store.open(directory, true)) {
      assertThat(newest(store).tables()).containsKey("STAGE");
      assertThat(contents(store, "SALES")).containsExactly("after");
    }
    String copy =
        list(log().getParent()).stream()
            .filter(name -> name.endsWith(".torn"))
            .findAny()
            .orElseThrow();
    assertThat(log().resolveSibling(copy))
        .hasBinaryContent(Arrays.copyOfRange(whole, last, whole.length - RECEIPT_BYTES - 1));
  }

  @Test
  void aFlippedBitInTheReceiptLosesNothing() throws IOException {
    writeLog();
    byte[] whole = Files.readAllBytes(log());
    for (int at = whole.length - RECEIPT_BYTES; at < whole.length; at++) {
      byte[] damaged = whole.clone();
      damaged[at] ^= (byte) (1 << (at % 8));
      Files.write(log(), damaged);
      try (Store store = Store.open(directory, false)) {
        assertThat(newest(store).version()).isEqualTo(3);
      }
    }
  }

  @Test
  void aRecordThatLacksItsReceiptIsSyncedBeforeTheNextIsWritten() throws IOException {
    writeLog();
    byte[] whole = Files.readAllBytes(log());
    Files.write(log(), Arrays.copyOf(whole, whole.length - RECEIPT_BYTES));
    try (Store store = Store.open(watched.disk(), directory, false)) {
      append(store, "next");
    }
    assertThat(watched.takeCalls())
        .containsSubsequence("sync " + FIRST_LOG, "write " + FIRST_LOG, "sync " + FIRST_LOG);
  }

  @Test
  void aFlippedBitInAnyRecordIsDamage() throws IOException {
    writeLog();
    byte[] whole = Files.readAllBytes(log());
    for (int at = 0; at < whole.length - RECEIPT_BYTES; at++) {
      byte[] damaged = whole.clone();
      damaged[at] ^= (byte) (1 << (at % 8));
      Files.write(log(), damaged);
      assertFails(
          ErrorCode.DAMAGED_FILE,
          FIRST_LOG + " is damaged at byte",
          () -> Store.open(directory, false));
      assertThat(log()).hasBinaryContent(damaged);
    }
  }

  @Test
  void aNewerFormatIsRefusedByName() throws IOException {
    writeLog();
    ByteBuffer bytes = ByteBuffer.wrap(Files.readAllBytes(log())).order(ByteOrder.LITTLE_ENDIAN);
    CRC32C checksum = new CRC32C();
    checksum.update(bytes.putInt(8, 7).slice(0, 12));
    Files.write(log(), bytes.putInt(12, (int) checksum.getValue()).array());
    assertFails(ErrorCode.CANNOT_OPEN, "has format version 7", () -> Store.open(directory, false));
  }

  @Test
  void syncsComeInTheOrderOfInvariants1And4() {
    try (Store store = openWithTables(watched.disk(), directory)) {
      watched.takeCalls();
      DataFile file = append(store, "row");
      assertThat(watched.takeCalls())
          .containsSubsequence(
              "create " + file.name(),
              "syncDirectory data",
              "write " + FIRST_LOG,
              "sync " + FIRST_LOG);
      forceCheckpoint(store);
      assertThat(watched.takeCalls())
          .containsSubsequence(
              "create next.tmp",
              "write " + FIRST_LOG,
              "sync " + FIRST_LOG,
              "rename next.tmp",
              "syncDirectory log",
              "delete " + FIRST_LOG);
    }
  }

  @Test
  void aFailedSyncLeavesTheOutcomeUnknownAsInvariant6Says() {
    try (Store store = openWithTables(watched.disk(), directory)) {
      watched.failWhen(("sync " + FIRST_LOG)::equals);
      assertFails(ErrorCode.COMMIT_UNKNOWN, "may or may not", () -> append(store, "doubtful"));
      watched.failWhen(call -> false);
      assertFails(ErrorCode.IO, "writing has stopped", () -> append(store, "refused"));
    }
    try (Store store = Store.open(directory, false)) {
      append(store, "later");
      assertThat(contents(store, "SALES")).containsExactly("doubtful", "later");
    }
  }

  @Test
  void aFullDiskFailsOneCommitAndNotTheNext() {
    try (Store store = openWithTables(watched.disk(), directory)) {
      watched.failWhen(call -> call.startsWith("write "));
      assertFails(ErrorCode.IO, "No space left on device", () -> append(store, "lost"));
      assertThat(list(directory.resolve("data"))).isEmpty();
      watched.failWhen(call -> false);
      append(store, "kept");
      assertThat(contents(store, "SALES")).containsExactly("kept");
    }
  }

  @Test
  void aSealedLogIsReadAsItIsUntilAWriterRedoesTheCheckpoint() {
    try (Store store = openWithTables(watched.disk(), directory)) {
      append(store, "before");
      watched.failWhen(call -> call.startsWith("rename"));
      forceCheckpoint(store);
    }
    try (Store reader = Store.open(directory, true)) {
      assertThat(contents(reader, "SALES")).containsExactly("before");
      assertThat(list(log().getParent())).contains(FIRST_LOG);
      try (Store writer = Store.open(directory, false)) {
        append(writer, "after");
      }
      assertThat(contents(reader, "SALES")).containsExactly("before", "after");
    }
    assertThat(list(log().getParent())).containsExactly("0000000002.commits");
  }

  /** The commit writes a file, retires another and sets off a checkpoint. */
  @Test
  void aFaultAtAnyStepOfACommitLeavesTheOldStateOrTheNew() throws IOException {
    boolean faulted = true;
    for (int step = 0; faulted; step++) {
      for (boolean lasting : List.of(false, true)) {
        Path root = directory.resolve(step + "-" + lasting);
        ErrorCode failure = null;
        try (Store store = openWithTables(watched.disk(), root)) {
          append(store, "old");
          AtomicInteger countdown = failAt(step, lasting);
          try {
            commit(store, RecoveryTest::replaceOldByNew);
          } catch (CoppiceException e) {
            failure = e.code();
          }
          faulted = countdown.get() < 0;
        }
        watched.failWhen(call -> false);
        try (Store store = Store.open(root, false)) {
          append(store, "next");
          List<String> rows = contents(store, "SALES");
          if (failure == ErrorCode.COMMIT_UNKNOWN) {
            assertThat(rows).isIn(List.of("old", "next"), List.of("new", "next"));
          } else {
            assertThat(failure).isIn(null, ErrorCode.IO);
            assertThat(rows)
                .as(root.toString())
                .containsExactly(failure == null ? "new" : "old", "next");
          }
        }
        deleteTornTails(root.resolve("log"));
        Store.open(root, false).close();
        assertThat(list(root.resolve("data"))).hasSize(2);
      }
    }
  }

  /** They keep the orphans that they name. */
  private static void deleteTornTails(Path logs) throws IOException {
    for (String name : list(logs)) {
      if (name.endsWith(".torn")) {
        Files.delete(logs.resolve(name));
      }
    }
  }

  private static void replaceOldByNew(Transaction transaction) {
    append(transaction, "SALES", 1, "new");
    transaction.apply(new DropPartition("SALES", "P1"));
    transaction.apply(Change.createTable("X".repeat(150_000), COLUMNS));
  }

  @Test
  void aFaultAtAnyStepOfCreationLeavesADirectoryThatOpens() {
    boolean faulted = true;
    for (int step = 0; faulted; step++) {
      Path root = directory.resolve("step" + step);
      AtomicInteger countdown = failAt(step, true);
      try {
        Store.open(watched.disk(), root, false).close();
      } catch (CoppiceException e) {
        assertThat(e).hasMessageContaining("No space left on device");
      }
      faulted = countdown.get() < 0;
      try (Store store = openWithTables(Disk.local(), root)) {
        assertThat(newest(store).version()).isEqualTo(1);
      }
    }
  }

  /** Returns a count that is negative once the fault has struck. */
  private AtomicInteger failAt(int step, boolean lasting) {
    AtomicInteger countdown = new AtomicInteger(step);
    watched.failWhen(
        call -> lasting ? countdown.decrementAndGet() < 0 : countdown.decrementAndGet() == -1);
    return countdown;
  }
}
