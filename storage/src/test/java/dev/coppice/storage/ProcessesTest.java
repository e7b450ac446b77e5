package dev.coppice.storage;

import static dev.coppice.storage.Fixtures.append;
import static dev.coppice.storage.Fixtures.commit;
import static dev.coppice.storage.Fixtures.contents;
import static dev.coppice.storage.Fixtures.forceCheckpoint;
import static dev.coppice.storage.Fixtures.list;
import static dev.coppice.storage.Fixtures.newest;
import static dev.coppice.storage.Fixtures.openWithTables;
import static org.assertj.core.api.Assertions.assertThat;

import dev.coppice.storage.catalog.change.WholeTableChange.DropTable;
import dev.coppice.storage.file.DataFile;
import dev.coppice.storage.file.Disk;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

class ProcessesTest {
  @TempDir Path directory;

  private List<String> dataFiles() {
    return list(directory.resolve("data"));
  }

  @Test
  void noCommitIsLostAcrossEachOthersCheckpoints() throws IOException {
    try (Store store = openWithTables(Disk.local(), directory);
        OtherProcess other = new OtherProcess(directory, false)) {
      other.ask("begin");
      other.send("churn");
      OtherProcess.churn(store, "ours");
      other.answer();
      assertThat(contents(store, "SALES")).hasSize(200).doesNotHaveDuplicates();
      assertThat(newest(store).version()).isEqualTo(221);
    }
  }

  @Test
  @Timeout(120)
  void aWriterKilledAtWorkLeavesItsCommitsAndNothingElse() throws IOException {
    int seen = 0;
    try (Store store = openWithTables(Disk.local(), directory);
        OtherProcess other = new OtherProcess(directory, false)) {
      other.send("churn");
      while (seen < 30) {
        seen = contents(store, "SALES").size();
      }
    }
    try (Store store = Store.open(directory, false)) {
      List<String> rows = contents(store, "SALES");
      assertThat(rows)
          .hasSizeGreaterThanOrEqualTo(seen)
          .isEqualTo(IntStream.range(0, rows.size()).mapToObj(i -> "theirs" + i).toList());
      assertThat(dataFiles()).hasSameSizeAs(rows);
    }
  }

  @Test
  void aReadersPinKeepsRetiredFilesUntilItDies() throws IOException {
    DataFile file;
    try (OtherProcess reader = pinnedReaderOfOneRow()) {
      try (Store store = Store.open(directory, false)) {
        file = newest(store).table("SALES").segments().get(0).file();
        commit(store, new DropTable("SALES"));
        forceCheckpoint(store);
      }
      // The file's owner has gone, so only the checkpoint tells it from an orphan.
      Store.open(directory, false).close();
      assertThat(reader.ask("read")).isEqualTo("[row]");
    }
    assertThat(dataFiles()).containsExactly(file.name());
    Store.open(directory, false).close();
    assertThat(dataFiles()).isEmpty();
  }

  private OtherProcess pinnedReaderOfOneRow() throws IOException {
    try (Store store = openWithTables(Disk.local(), directory)) {
      append(store, "row");
    }
    OtherProcess reader = new OtherProcess(directory, true);
    reader.ask("begin");
    return reader;
  }

  @Test
  void uncommittedFilesAreOrphansOnlyOnceTheirOwnerIsDead() throws IOException {
    openWithTables(Disk.local(), directory).close();
    Files.writeString(directory.resolve("data/notes.txt"), "not ours to delete");
    String committed;
    try (OtherProcess writer = new OtherProcess(directory, false)) {
      writer.ask("begin");
      committed = writer.ask("append");
      writer.ask("commit");
      writer.ask("begin");
      String uncommitted = writer.ask("append");
      Store.open(directory, false).close();
      assertThat(dataFiles()).contains(uncommitted);
    }
    Store.open(directory, true).close();
    assertThat(dataFiles()).hasSize(3);
    Store.open(directory, false).close();
    assertThat(dataFiles()).containsExactly(committed, "notes.txt");
  }

  @Test
  void aSnapshotWhoseFilesGoBeforeItIsPinnedIsPassedOver() throws IOException {
    WatchedDisk watched = new WatchedDisk();
    try (Store store = openWithTables(watched.disk(), directory);
        OtherProcess other = new OtherProcess(directory, false)) {
      append(store, "row");
      watched.onceBefore(
          "tryLock",
          () -> {
            try {
              other.ask("drop");
            } catch (IOException e) {
              throw new UncheckedIOException(e);
            }
          });
      assertThat(contents(store, "SALES")).isEmpty();
    }
  }

  @Test
  @DisabledOnOs(OS.WINDOWS)
  void aCommitThatLosesItsLockMidwayStillKeepsOthersOut() throws IOException {
    WatchedDisk watched = new WatchedDisk();
    try (Store store = openWithTables(watched.disk(), directory);
        OtherProcess other = new OtherProcess(directory, false)) {
      other.ask("begin");
      other.ask("append");
      watched.onceBefore(
          "write 0000000001.commits",
          () -> {
            try {
              Files.readAllBytes(directory.resolve("coppice.lock"));
              other.send("commit");
              Thread.sleep(300); // Time enough for it to write where this record is about to go.
            } catch (IOException | InterruptedException e) {
              throw new AssertionError(e);
            }
          });
      append(store, "ours");
      other.answer();
    }
    try (Store store = Store.open(directory, true)) {
      assertThat(contents(store, "SALES")).containsExactly("ours", "theirs");
    }
  }

  @Test
  void aProcessFollowsSeveralCheckpointsAtOnce() throws IOException {
    try (Store store = openWithTables(Disk.local(), directory);
        OtherProcess other = new OtherProcess(directory, false)) {
      append(store, "row");
      other.ask("drop");
      other.ask("churn");
      assertThat(contents(store, "SALES")).hasSize(100).doesNotContain("row");
    }
  }

  @Test
  void aTemporaryStoreGoesWhenItsProcessExits() throws Exception {
    try (OtherProcess other = new OtherProcess(directory, false)) {
      Path temporary = Path.of(other.ask("temporary"));
      assertThat(temporary).isNotEmptyDirectory();
      other.exit();
      assertThat(temporary).doesNotExist();
    }
  }
}
