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
      if (changesDisk(operation)) {
        String moment = "before %s %s (%s)".formatted(operation, path, crashes.size());
        crashes.addAll(Crash.of(disk, moment, crashes.size()));
      }
    };
  }

  /** Fails one operation, counted from 0, and if it is lasting all that follow. */
  static final class AtStep implements SimulatedDisk.Observer {
    private final boolean lasting;
    private int remaining;
    private volatile String struck;

    AtStep(int step, boolean lasting) {
      this.remaining = step;
      this.lasting = lasting;
    }

    @Override
    public void before(String operation, Path path) throws IOException {
      if (remaining-- == 0) {
        struck = (lasting ? "all failed from " : "failed ") + operation + " " + path;
        throw new IOException(NO_SPACE);
      } else if (lasting && struck != null) {
        throw new IOException(NO_SPACE);
      }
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
