package dev.coppice.storage.transaction.commit;

import static dev.coppice.storage.Fixtures.contents;
import static dev.coppice.storage.Fixtures.openWithTables;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.coppice.storage.OtherProcess;
import dev.coppice.storage.Store;
import dev.coppice.storage.file.Disk;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class LockFileTest {
  @TempDir Path directory;

  @Test
  void aStalledCommitterTimesWritersOutAndLetsReadersBy() throws IOException {
    openWithTables(Disk.local(), directory).close();
    try (OtherProcess other = new OtherProcess(directory, true)) {
      other.ask("stall");
      try (Store store = Store.open(directory, false)) {
        assertThat(contents(store, "SALES")).isEmpty();
      }
      try (LockFile locks = new LockFile(Disk.local(), directory)) {
        locks.openForWriting();
        assertThatThrownBy(() -> locks.lockCommits(Duration.ZERO))
            .hasMessageContaining("gave up waiting for the commit lock");
        other.kill();
        locks.tryLockCommits().orElseThrow().close();
      }
    }
  }
}
