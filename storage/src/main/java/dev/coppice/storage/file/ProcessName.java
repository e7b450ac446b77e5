package dev.coppice.storage.file;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;

/**
 * Identifies a process, even if its id is used again later.
 *
 * @param namespace differs between containers, which cannot see each other's processes
 * @param started in milliseconds since 1970
 */
public record ProcessName(long namespace, long pid, long started) {
  public static final ProcessName OWN =
      new ProcessName(
          ownNamespace(), ProcessHandle.current().pid(), startOf(ProcessHandle.current().info()));

  /** Each JVM works start times out from its own reading of when the system booted. */
  private static final long START_TOLERANCE_MILLIS = 2000;

  private static long ownNamespace() {
    try {
      return Files.readSymbolicLink(Path.of("/proc/self/ns/pid")).toString().hashCode();
    } catch (IOException | UnsupportedOperationException e) {
      return 0;
    }
  }

  private static long startOf(ProcessHandle.Info process) {
    return process.startInstant().map(Instant::toEpochMilli).orElse(0L);
  }

  public boolean isVisible() {
    return namespace == OWN.namespace;
  }

  /** A process that has died, and that its parent has yet to collect, has no command. */
  public boolean isRunning() {
    return ProcessHandle.of(pid)
        .map(ProcessHandle::info)
        .filter(process -> process.command().isPresent() || process.commandLine().isPresent())
        .filter(process -> Math.abs(startOf(process) - started) < START_TOLERANCE_MILLIS)
        .isPresent();
  }
}
