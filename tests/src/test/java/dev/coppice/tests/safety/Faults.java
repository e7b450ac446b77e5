package dev.coppice.tests.safety;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;

/** Ways for a {@link SimulatedDisk} to misbehave. */
final class Faults {
  static final String NO_SPACE = "No space left on device";

  private static final Set<String> CHANGES =
      Set.of("create", "write", "truncate", "sync", "rename", "delete");

  private Faults() {}

  static boolean changesDisk(String operation) {
    return CHANGES.contains(operation);
  }

  /** Adds what a crash would leave before each change of the disk. */
  static SimulatedDisk.Observer collectCrashes(SimulatedDisk disk, List<Crash> crashes) {
    return (operation, path) -> {
      if (changesDisk(operation) && !path.endsWith("coppice.lock")) {
        String moment = "before %s %s (%s)".formatted(operation, path, crashes.size());
        crashes.addAll(Crash.of(disk, moment, crashes.size()));
      }
    };
  }

  /**
   * Leaves out the roster and looks at the mark, which are alike for every kind of write. Storage's
   * own test of recovery fails those too.
   */
  static SimulatedDisk.Observer sparingBookkeeping(SimulatedDisk.Observer fault) {
    return (operation, path) -> {
      if (!(path.endsWith("coppice.lock") && !operation.startsWith("lock"))
          && !(path.endsWith("coppice.mark") && operation.equals("read"))) {
        fault.before(operation, path);
      }
    };
  }

  /** Fails one operation, counted from 0, and if it is lasting all that follow. */
  static final class AtStep implements SimulatedDisk.Observer {
    private final boolean lasting;
    private final boolean asError;
    private int remaining;
    private volatile String struck;

    AtStep(int step, boolean lasting) {
      this(step, lasting, false);
    }

    /** An error strikes in place of the disk's failure. */
    AtStep(int step, boolean lasting, boolean asError) {
      this.asError = asError;
      this.remaining = step;
      this.lasting = lasting;
    }

    @Override
    public void before(String operation, Path path) throws IOException {
      if (remaining-- == 0) {
        struck = (lasting ? "all failed from " : "failed ") + operation + " " + path;
      } else if (!lasting || struck == null) {
        return;
      }
      if (asError) {
        throw remaining % 2 == 0 ? new OutOfMemoryError() : new NoClassDefFoundError();
      }
      throw new IOException(NO_SPACE);
    }

    boolean hasStruck() {
      return struck != null;
    }

    @Override
    public String toString() {
      return hasStruck() ? struck : "nothing failed";
    }
  }
}
