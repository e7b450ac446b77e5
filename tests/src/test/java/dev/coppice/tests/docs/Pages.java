package dev.coppice.tests.docs;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;

/** Finds the pages of the manual. */
final class Pages {
  static final Path ROOT = Path.of("..");

  private Pages() {}

  /** The README, and every page under {@code docs}. */
  static List<Path> manual() throws IOException {
    try (Stream<Path> files = Files.walk(ROOT.resolve("docs"))) {
      Stream<Path> docs = files.filter(file -> file.toString().endsWith(".md")).sorted();
      return Stream.concat(Stream.of(ROOT.resolve("README.md")), docs).toList();
    }
  }
}
