package dev.coppice.cli.prompt;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.PosixFileAttributeView;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.Map;
import java.util.Optional;

/** Where past entries are kept. They may hold private data, so only their owner may read them. */
final class HistoryFile {
  private HistoryFile() {}

  /** Makes the file if need be. Returns nothing if it cannot be had, as in a read-only home. */
  static Optional<Path> prepare(Map<String, String> environment) {
    Path state = Path.of(environment.getOrDefault("XDG_STATE_HOME", ""));
    if (!state.isAbsolute()) {
      String home = environment.getOrDefault("HOME", System.getProperty("user.home"));
      state = Path.of(home, ".local", "state");
    }
    Path directory = state.resolve("coppice");
    Path file = directory.resolve("history");
    try {
      Files.createDirectories(directory);
      restrict(directory, "rwx------");
      Files.write(file, new byte[0], StandardOpenOption.CREATE, StandardOpenOption.APPEND);
      // The user may have linked it to the null device.
      if (!Files.isRegularFile(file)) {
        return Optional.empty();
      }
      restrict(file, "rw-------");
      return Optional.of(file);
    } catch (IOException e) {
      return Optional.empty();
    }
  }

  private static void restrict(Path path, String permissions) throws IOException {
    PosixFileAttributeView view = Files.getFileAttributeView(path, PosixFileAttributeView.class);
    if (view != null) {
      view.setPermissions(PosixFilePermissions.fromString(permissions));
    }
  }
}
