package dev.coppice.tests.support;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** What a database has on disk, and what this process holds of it. The latter needs Linux. */
public final class Leftovers {
  private Leftovers() {}

  public static List<String> dataFiles(Path database) throws IOException {
    try (Stream<Path> files = Files.list(database.resolve("data"))) {
      return files.map(file -> file.getFileName().toString()).sorted().toList();
    }
  }

  public static List<String> mappings(Path database) throws IOException {
    Path maps = Path.of("/proc/self/maps");
    String root = database.toRealPath().toString();
    return Files.exists(maps)
        ? Files.readAllLines(maps).stream().filter(line -> line.contains(root)).toList()
        : List.of();
  }

  /** Those of the database's files, and of spill files anywhere. */
  public static List<String> descriptors(Path database) throws IOException {
    Path descriptors = Path.of("/proc/self/fd");
    String root = database.toRealPath().toString();
    List<String> open = new ArrayList<>();
    if (Files.exists(descriptors)) {
      try (Stream<Path> links = Files.list(descriptors)) {
        for (Path link : links.toList()) {
          targetOf(link)
              .filter(target -> target.startsWith(root) || target.contains(".spill"))
              .ifPresent(open::add);
        }
      }
    }
    return open;
  }

  private static Optional<String> targetOf(Path link) throws IOException {
    try {
      return Optional.of(Files.readSymbolicLink(link).toString());
    } catch (NoSuchFileException closedMeanwhile) {
      return Optional.empty();
    }
  }
}
