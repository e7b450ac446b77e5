package dev.coppice.bench.harness;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;

/**
 * The bytes of the two databases on disk.
 *
 * @param coppiceData all of Coppice's files but those of its indexes, so the log too
 */
public record DiskUsage(long coppiceData, long coppiceIndexes, long duckDb) {
  static DiskUsage of(Path coppice, Path duckDb) throws IOException {
    long indexes = bytesUnder(coppice, ".index");
    return new DiskUsage(bytesUnder(coppice, "") - indexes, indexes, bytesUnder(duckDb, ""));
  }

  private static long bytesUnder(Path directory, String ending) throws IOException {
    try (Stream<Path> paths = Files.walk(directory)) {
      return paths
          .filter(path -> Files.isRegularFile(path) && path.toString().endsWith(ending))
          .mapToLong(path -> path.toFile().length())
          .sum();
    }
  }
}
