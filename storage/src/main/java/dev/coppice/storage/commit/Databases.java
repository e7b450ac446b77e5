package dev.coppice.storage.commit;

import dev.coppice.storage.error.CoppiceException;
import dev.coppice.storage.error.ErrorCode;
import dev.coppice.storage.file.Disk;
import dev.coppice.storage.file.Failures;
import dev.coppice.storage.file.TemporaryDirectory;
import java.io.IOException;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The open databases of this JVM, one for each directory however its path is spelt. A second one
 * would free the first one's locks when it closed the lock file.
 */
public final class Databases {
  /** System properties are the one place that all class loaders share. */
  private static final String CLAIM_PREFIX = "dev.coppice.open.";

  private static final Map<String, Database> OPEN = new HashMap<>();

  private Databases() {}

  /** Opens, or creates unless it is to be read only. The caller must release what it gets. */
  public static Database open(Disk disk, Path directory, boolean readOnly) {
    return open(disk, directory, readOnly, () -> {});
  }

  /** A new database, which is removed once it is released. */
  public static Database temporary() {
    TemporaryDirectory directory = TemporaryDirectory.create();
    try {
      return open(directory.disk(), directory.path(), false, directory::close);
    } catch (RuntimeException e) {
      directory.close();
      throw e;
    }
  }

  private static synchronized Database open(
      Disk disk, Path directory, boolean readOnly, Runnable afterClosing) {
    try {
      DirectoryLayout layout = new DirectoryLayout(disk, disk.resolve(directory));
      if (!readOnly) {
        layout.createRootIfMissing();
      }
      String identity = disk.identity(layout.root());
      Database database = retainOpen(identity);
      boolean first = database == null;
      if (database == null) {
        claim(identity, layout.root());
        database = new Database(layout, identity, afterClosing);
        OPEN.put(identity, database);
      }
      try {
        if (first) {
          database.load(readOnly);
        }
        if (!readOnly) {
          database.allowWriting();
        }
        return database;
      } catch (IOException | RuntimeException | Error e) {
        database.release();
        throw e;
      }
    } catch (IOException e) {
      throw new CoppiceException(
          ErrorCode.CANNOT_OPEN,
          "cannot open the database " + directory + ": " + Failures.reason(e),
          e);
    }
  }

  private static @Nullable Database retainOpen(String identity) {
    Database database = OPEN.get(identity);
    if (database == null || database.tryRetain()) {
      return database;
    }
    close(database); // Its last user has just left, and is waiting to do this.
    return null;
  }

  private static void claim(String identity, Path root) {
    if (System.getProperties().putIfAbsent(CLAIM_PREFIX + identity, root.toString()) != null) {
      throw new CoppiceException(
          ErrorCode.CANNOT_OPEN,
          "the database %s is open in another copy of the Coppice driver in this JVM; load the driver once, in a class loader that its users share"
              .formatted(root));
    }
  }

  static synchronized void close(Database database) {
    if (OPEN.remove(database.identity(), database)) {
      try {
        database.close();
      } finally {
        System.clearProperty(CLAIM_PREFIX + database.identity());
      }
    }
  }
}
