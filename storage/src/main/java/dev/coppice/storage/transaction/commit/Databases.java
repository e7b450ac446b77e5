package dev.coppice.storage.transaction.commit;

import dev.coppice.storage.core.error.CoppiceException;
import dev.coppice.storage.core.error.ErrorCode;
import dev.coppice.storage.file.Disk;
import dev.coppice.storage.file.DiskFailures;
import dev.coppice.storage.file.TemporaryDirectory;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/**
 * The open databases of this JVM, one for each directory however its path is spelt. A second one
 * would free the first one's locks when it closed the lock file. Opening and closing one holds up
 * no other.
 */
public final class Databases {
  /** System properties are the one place that all class loaders share. */
  private static final String CLAIM_PREFIX = "dev.coppice.open.";

  private static final Map<String, Database> OPEN = new ConcurrentHashMap<>();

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
    } catch (RuntimeException | Error e) {
      directory.close();
      throw e;
    }
  }

  private static Database open(Disk disk, Path directory, boolean readOnly, Runnable afterClosing) {
    try {
      DirectoryLayout layout = new DirectoryLayout(disk, disk.resolve(directory));
      if (!readOnly) {
        layout.createRootIfMissing();
      }
      String identity = disk.identity(layout.root());
      synchronized (monitorOf(identity)) {
        Database open = retainOpen(identity);
        Database database = open == null ? register(layout, identity, afterClosing) : open;
        try {
          if (open == null) {
            database.load(readOnly);
          } else if (!disk.isStill(open.directory(), identity)) {
            throw new IOException(
                "it was moved from %s while it was open; close every connection to it first"
                    .formatted(open.directory()));
          }
          if (!readOnly) {
            database.allowWriting();
          }
          return database;
        } catch (IOException | RuntimeException | Error e) {
          database.release();
          throw e;
        }
      }
    } catch (IOException e) {
      throw cannotOpen(directory, e);
    }
  }

  /** Cuts a damaged log back to a version. It leaves alone a database that is open, or sound. */
  public static void recover(Disk disk, Path directory, long version) {
    try {
      DirectoryLayout layout = new DirectoryLayout(disk, disk.resolve(directory));
      String identity = disk.identity(layout.root());
      synchronized (monitorOf(identity)) {
        Database open = retainOpen(identity);
        Database database = open == null ? register(layout, identity, () -> {}) : open;
        try {
          if (open == null) {
            database.recoverTo(version);
          }
        } finally {
          database.release();
        }
      }
    } catch (IOException e) {
      throw cannotOpen(directory, e);
    }
  }

  private static CoppiceException cannotOpen(Path directory, IOException cause) {
    return new CoppiceException(
        ErrorCode.CANNOT_OPEN,
        "cannot open the database " + directory + ": " + DiskFailures.reason(cause),
        cause);
  }

  /** One object for each directory, which goes when nobody holds it. */
  private static Object monitorOf(String identity) {
    return (CLAIM_PREFIX + identity).intern();
  }

  private static @Nullable Database retainOpen(String identity) {
    Database database = OPEN.get(identity);
    if (database == null || database.tryRetain()) {
      return database;
    }
    close(database); // Its last user has just left, and is waiting to do this.
    return null;
  }

  private static Database register(DirectoryLayout layout, String identity, Runnable afterClosing) {
    Database database = new Database(layout, identity, afterClosing);
    if (System.getProperties().putIfAbsent(CLAIM_PREFIX + identity, layout.root().toString())
        != null) {
      throw new CoppiceException(
          ErrorCode.CANNOT_OPEN,
          "the database %s is open in another copy of the Coppice driver in this JVM; load the driver once, in a class loader that its users share"
              .formatted(layout.root()));
    }
    OPEN.put(identity, database);
    return database;
  }

  static void close(Database database) {
    synchronized (monitorOf(database.identity())) {
      if (OPEN.remove(database.identity(), database)) {
        try {
          database.close();
        } finally {
          System.clearProperty(CLAIM_PREFIX + database.identity());
        }
      }
    }
  }
}
