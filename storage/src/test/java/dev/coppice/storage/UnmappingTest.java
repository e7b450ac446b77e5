package dev.coppice.storage;

import static dev.coppice.storage.Fixtures.append;
import static dev.coppice.storage.Fixtures.contents;
import static dev.coppice.storage.Fixtures.openWithTables;
import static org.assertj.core.api.Assertions.assertThat;

import dev.coppice.storage.file.DataFile;
import dev.coppice.storage.file.Disk;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

/** Asks the kernel which files are mapped. */
@EnabledOnOs(OS.LINUX)
class UnmappingTest {
  private static final String LARGE = "x".repeat(64 << 10);

  @TempDir Path directory;

  private static boolean isMapped(DataFile file) throws IOException {
    return Files.readString(Path.of("/proc/self/maps")).contains(file.name());
  }

  @Test
  void largeFilesStayMappedUntilTheLastStoreCloses() throws IOException {
    DataFile large;
    try (Store store = openWithTables(Disk.local(), directory)) {
      large = append(store, LARGE);
      DataFile small = append(store, "small");
      try (Store second = Store.open(directory, true)) {
        assertThat(contents(second, "SALES")).containsExactly(LARGE, "small");
      }
      assertThat(isMapped(large)).isTrue();
      assertThat(isMapped(small)).isFalse();
    }
    assertThat(isMapped(large)).isFalse();
  }

  @Test
  @Timeout(60)
  void anIdleReaderUnmapsWhatAnotherProcessDrops() throws Exception {
    DataFile file;
    try (Store store = openWithTables(Disk.local(), directory)) {
      file = append(store, LARGE);
    }
    try (Store reader = Store.open(directory, true);
        OtherProcess writer = new OtherProcess(directory, false)) {
      assertThat(contents(reader, "SALES")).containsExactly(LARGE);
      assertThat(isMapped(file)).isTrue();
      writer.ask("drop");
      writer.ask("checkpoint");
      writer.ask("checkpoint");
      while (isMapped(file)) {
        Thread.sleep(20);
      }
    }
  }
}
