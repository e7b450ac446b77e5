package dev.coppice.storage.file;

import dev.coppice.storage.core.work.Threads;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;

/** A private directory that is removed when it is closed, or else when the JVM exits. */
public final class TemporaryDirectory implements AutoCloseable {
  private final Path path;
  private final Thread exitHook = Threads.daemon("coppice-exit", this::remove);

  private TemporaryDirectory(Path path) {
    this.path = path;
  }

  public static TemporaryDirectory create() {
    Path parent = Path.of(System.getProperty("java.io.tmpdir", ""));
    try {
      TemporaryDirectory directory =
          new TemporaryDirectory(Files.createTempDirectory(parent, "coppice-"));
      Runtime.getRuntime().addShutdownHook(directory.exitHook);
      return directory;
    } catch (IOException e) {
      throw DiskFailures.cannot("create a temporary database in", parent, e);
    }
  }

  public Path path() {
    return path;
  }

  /** A disk that skips every sync, since nothing here outlives the process. */
  public Disk disk() {
    return LocalDisk.NEVER_SYNCING;
  }

  @Override
  public void close() {
    try {
      Runtime.getRuntime().removeShutdownHook(exitHook);
    } catch (IllegalStateException exiting) {
      return; // The hook is at work already.
    }
    remove();
  }

  private void remove() {
    DiskFailures.tolerate(() -> removeTree(path));
  }

  private void removeTree(Path root) throws IOException {
    if (Files.isDirectory(root, LinkOption.NOFOLLOW_LINKS)) {
      for (String name : disk().list(root)) {
        removeTree(root.resolve(name));
      }
    }
    disk().delete(root);
  }
}
