package dev.coppice.storage;

import static dev.coppice.storage.Fixtures.append;
import static dev.coppice.storage.Fixtures.assertFails;
import static dev.coppice.storage.Fixtures.commit;
import static dev.coppice.storage.Fixtures.contents;
import static dev.coppice.storage.Fixtures.createIndex;
import static dev.coppice.storage.Fixtures.createSales;
import static dev.coppice.storage.Fixtures.exchange;
import static dev.coppice.storage.Fixtures.forceCheckpoint;
import static dev.coppice.storage.Fixtures.list;
import static dev.coppice.storage.Fixtures.newest;
import static dev.coppice.storage.Fixtures.openWithTables;
import static dev.coppice.storage.Fixtures.write;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.coppice.storage.catalog.Snapshot;
import dev.coppice.storage.catalog.change.Change;
import dev.coppice.storage.catalog.change.DropPartition;
import dev.coppice.storage.catalog.change.WholeTableChange.DropTable;
import dev.coppice.storage.catalog.table.Partition;
import dev.coppice.storage.core.error.ErrorCode;
import dev.coppice.storage.file.Disk;
import dev.coppice.storage.partition.PartitionBound;
import dev.coppice.storage.write.MergeHost;
import java.io.IOException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.Executor;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

class StoreTest {
  @TempDir Path directory;

  @Test
  void everyKindOfChangeSurvivesReopeningAndCheckpoints() {
    Snapshot expected;
    try (Store store = openWithTables(Disk.local(), directory);
        Transaction transaction = store.begin()) {
      append(transaction, "SALES", 0, "january");
      append(transaction, "STAGE", 0, "march");
      transaction.apply(
          Change.addPartition("SALES", List.of(Partition.empty("P3", PartitionBound.MAXVALUE))));
      exchange(transaction, "P3");
      createIndex(transaction, "SALES", "BY_STORE", 1);
      createIndex(transaction, "SALES", "BY_DAY", 0);
      Fixtures.dropIndex(transaction, "BY_DAY");
      transaction.apply(new DropPartition("SALES", "P2"));
      transaction.apply(new DropTable("STAGE"));
      expected = transaction.snapshot();
      transaction.commit();
    }
    try (Store store = Store.open(directory, false)) {
      assertThat(newest(store)).isEqualTo(new Snapshot(2, expected.tables()));
      forceCheckpoint(store);
    }
    assertThat(list(directory.resolve("log"))).containsExactly("0000000002.commits");
    try (Store store = Store.open(directory, true)) {
      assertThat(newest(store)).isEqualTo(new Snapshot(3, expected.tables()));
      assertThat(contents(store, "SALES")).containsExactly("january", "march");
    }
    assertThat(list(directory.resolve("data"))).hasSize(4);
  }

  @Test
  void spellingsOfAPathShareOneDatabase() throws IOException {
    Path real = directory.resolve("a/b");
    try (Store first = openWithTables(Disk.local(), real);
        Transaction pinned = first.begin()) {
      try (Store second =
          Store.open(Files.createSymbolicLink(directory.resolve("link"), real), false)) {
        assertThat(newest(second)).isSameAs(pinned.snapshot());
        append(second, "row");
      }
      assertThat(contents(first, "SALES")).containsExactly("row");
    }
  }

  @Test
  void aSecondCopyOfTheDriverIsRefused() throws Exception {
    URL classes = Store.class.getProtectionDomain().getCodeSource().getLocation();
    try (Store store = openWithTables(Disk.local(), directory);
        URLClassLoader loader =
            new URLClassLoader(new URL[] {classes}, ClassLoader.getPlatformClassLoader())) {
      var open =
          loader.loadClass(Store.class.getName()).getMethod("open", Path.class, boolean.class);
      assertThatThrownBy(() -> open.invoke(null, directory, false))
          .cause()
          .hasMessageContaining("another copy of the Coppice driver");
      append(store, "still works");
    }
  }

  @Test
  void aDirectoryOfOtherThingsIsRefusedAndUntouched() throws IOException {
    for (String name : List.of("notes.txt", "data", "log")) {
      Path foreign = Files.createTempDirectory(directory, "foreign");
      Files.writeString(foreign.resolve(name), "mine");
      assertFails(ErrorCode.CANNOT_OPEN, "it holds " + name, () -> Store.open(foreign, false));
      assertThat(list(foreign)).containsExactly(name);
      assertFails(
          ErrorCode.CANNOT_OPEN, "not a directory", () -> Store.open(foreign.resolve(name), false));
    }
  }

  @Test
  void dataFilesWithoutALogAreNotTakenForANewDatabase() throws IOException {
    try (Store store = openWithTables(Disk.local(), directory)) {
      append(store, "precious");
    }
    Files.delete(directory.resolve("log/0000000001.commits"));
    assertFails(ErrorCode.DAMAGED_FILE, "has lost its log", () -> Store.open(directory, false));
    assertThat(list(directory.resolve("data"))).hasSize(1);
  }

  @Test
  void aReaderCreatesAndChangesNothing() throws IOException {
    assertFails(
        ErrorCode.CANNOT_OPEN, "does not exist", () -> Store.open(directory.resolve("no"), true));
    assertFails(ErrorCode.CANNOT_OPEN, "there is no database", () -> Store.open(directory, true));
    assertThat(list(directory)).isEmpty();

    openWithTables(Disk.local(), directory).close();
    Files.delete(directory.resolve("coppice.lock"));
    try (Store reader = Store.open(directory, true);
        Transaction transaction = reader.begin()) {
      assertFails(
          ErrorCode.READ_ONLY, "reading only", () -> transaction.apply(new DropTable("SALES")));
      assertFails(ErrorCode.READ_ONLY, "reading only", () -> write(transaction, "row"));
      assertThat(list(directory)).containsExactly("coppice.mark", "coppice.reserve", "data", "log");
      try (Store writer = Store.open(directory, false)) {
        append(writer, "row");
      }
      assertThat(contents(reader, "SALES")).containsExactly("row");
    }
  }

  @Test
  void aTemporaryStoreGoesWithItsLastUser() {
    Store store = Store.temporary();
    commit(store, createSales());
    append(store, "row");
    try (Transaction transaction = store.begin()) {
      store.close();
      store.close();
      assertFails(ErrorCode.CLOSED, "is closed", store::begin);
      assertThat(contents(transaction, "SALES")).containsExactly("row");
    }
    assertThat(store.directory()).doesNotExist();
  }

  @Test
  void knowsThePathsThatLeadIntoIt() throws IOException {
    Path root = directory.resolve("db");
    try (Store store = Store.open(root, false)) {
      Path lock = root.resolve("coppice.lock");
      assertThat(
              List.of(
                  lock,
                  root.resolve("data/../new/export.csv"),
                  Files.createSymbolicLink(directory.resolve("soft"), lock),
                  Files.createLink(directory.resolve("hard"), lock)))
          .allMatch(store::contains);
      assertThat(List.of(directory, directory.resolve("db2"), root.resolve("../export.csv")))
          .noneMatch(store::contains);
    }
  }

  @Test
  void refusesToCommitOnceItsLockFileIsGone() throws IOException {
    try (Store store = openWithTables(Disk.local(), directory)) {
      Files.delete(directory.resolve("coppice.lock"));
      assertFails(ErrorCode.IO, "removed or replaced", () -> append(store, "row"));
    }
  }

  @Test
  void anInterruptDisturbsNothingAndStaysSet() {
    String mapped = "x".repeat(100_000);
    Thread.currentThread().interrupt();
    try (Store store = openWithTables(Disk.local(), directory)) {
      append(store, mapped);
      forceCheckpoint(store);
      append(store, "small");
      assertThat(contents(store, "SALES")).containsExactly(mapped, "small");
    } finally {
      assertThat(Thread.interrupted()).isTrue();
    }
  }

  @Test
  @Timeout(120)
  void aDatabaseThatIsSlowToCloseHoldsUpNoOther() {
    WatchedDisk watched = new WatchedDisk();
    Store slow = openWithTables(watched.disk(), directory.resolve("slow"));
    AtomicBoolean served = new AtomicBoolean();
    watched.onceBefore(
        "sync coppice.mark",
        () ->
            CompletableFuture.runAsync(
                    () -> {
                      openWithTables(Disk.local(), directory.resolve("other")).close();
                      served.set(true);
                    },
                    task -> new Thread(task).start())
                .join());
    slow.close();
    assertThat(served).isTrue();
  }

  @Test
  @Timeout(120)
  void anErrorInABackgroundMergeFailsNoCommitAndDoesNotKeepItFromClosing() throws Exception {
    CountDownLatch struck = new CountDownLatch(1);
    Thread committer = Thread.currentThread();
    MergeHost failing =
        (description, files, merge) -> {
          if (!Thread.currentThread().equals(committer)) {
            struck.countDown();
          }
          throw new NoClassDefFoundError();
        };
    try (Store store = openWithTables(Disk.local(), directory)) {
      for (int segments = 0; segments < 8; segments++) {
        try (Transaction transaction = store.begin(failing)) {
          append(transaction, "SALES", 0, "x".repeat(200_000));
          transaction.commit();
        }
      }
      assertThat(struck.await(20, TimeUnit.SECONDS)).isTrue();
      assertThat(contents(store, "SALES")).hasSize(8);
    }
  }

  @Test
  void threadsCommitSideBySide() {
    try (Store store = openWithTables(Disk.local(), directory)) {
      Executor newThread = task -> new Thread(task).start();
      Stream.of("a", "b", "c")
          .map(
              prefix ->
                  CompletableFuture.runAsync(() -> OtherProcess.churn(store, prefix), newThread))
          .toList()
          .forEach(CompletableFuture::join);
      assertThat(contents(store, "SALES")).hasSize(300).doesNotHaveDuplicates();
    }
  }
}
