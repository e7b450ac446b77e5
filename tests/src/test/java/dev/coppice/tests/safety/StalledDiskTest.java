package dev.coppice.tests.safety;

import static dev.coppice.tests.support.Jdbc.execute;
import static dev.coppice.tests.support.Jdbc.number;
import static org.assertj.core.api.Assertions.assertThat;

import dev.coppice.storage.Store;
import dev.coppice.tests.support.Jdbc;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.util.concurrent.FutureTask;
import java.util.concurrent.Semaphore;
import java.util.concurrent.atomic.AtomicBoolean;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** One connection is stuck on a slow disk, and others want to go on. */
@Timeout(value = 60, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
class StalledDiskTest {
  private final Semaphore stuck = new Semaphore(0);
  private final Semaphore freed = new Semaphore(0);

  @TempDir Path directory;

  @Test
  void aDatabaseThatIsSlowToCloseHoldsUpNoOther() throws Exception {
    Path slow = Files.createDirectory(directory.toRealPath().resolve("slow"));
    SimulatedDisk disk = new SimulatedDisk(directory.toRealPath());
    Connection last;
    try (Store unused = Store.open(disk, slow, false)) {
      last = Jdbc.open(slow);
    }
    FutureTask<Void> closing =
        new FutureTask<>(
            () -> {
              last.close();
              return null;
            });
    stallOnce(disk, new Thread(closing), "");
    try (Connection other = Jdbc.open(directory.resolve("other"))) {
      assertThat(number(other, "SELECT 7")).isEqualTo(7);
    }
    assertThat(closing).isNotDone();
    freed.release();
    closing.get();
  }

  @Test
  void anInterruptEndsTheWaitForACommitButNotTheCommit() throws Exception {
    Path database = Files.createDirectory(directory.toRealPath().resolve("db"));
    SimulatedDisk disk = new SimulatedDisk(directory.toRealPath());
    try (Store unused = Store.open(disk, database, false);
        Connection first = Jdbc.open(database);
        Connection second = Jdbc.open(database)) {
      execute(first, "CREATE TABLE t (n INTEGER)", "BEGIN", "INSERT INTO t VALUES (1)");
      execute(second, "BEGIN", "CREATE VIEW v AS SELECT 1 AS n");
      FutureTask<Boolean> committing =
          new FutureTask<>(
              () -> {
                first.commit();
                return Thread.interrupted();
              });
      Thread committer = new Thread(committing);
      stallOnce(disk, committer, "log");
      committer.interrupt();
      Thread.currentThread().interrupt();
      Sales.assertFails(second, "COMMIT", "57014");
      assertThat(Thread.interrupted()).isTrue();
      freed.release();
      assertThat(committing.get()).isTrue();
      assertThat(number(second, "SELECT SUM(n) FROM t")).isEqualTo(1);
      Sales.assertFails(second, "SELECT n FROM v", "42S02");
    }
  }

  /** Starts the thread, and returns once it is stuck at a path that has this in its name. */
  private void stallOnce(SimulatedDisk disk, Thread thread, String name) {
    AtomicBoolean first = new AtomicBoolean(true);
    disk.observe(
        (operation, path) -> {
          if (Thread.currentThread().equals(thread)
              && (name.isEmpty() || operation.equals("write"))
              && path.toString().contains(name)
              && first.getAndSet(false)) {
            stuck.release();
            freed.acquireUninterruptibly();
          }
        });
    thread.start();
    stuck.acquireUninterruptibly();
  }
}
