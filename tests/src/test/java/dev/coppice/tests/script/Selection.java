package dev.coppice.tests.script;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.OptionalInt;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** The scripts with some text in their path, and perhaps only the statement at one line of each. */
record Selection(String path, OptionalInt line) {
  private static final Pattern WITH_LINE = Pattern.compile("(.*):([0-9]+)");

  static Selection parse(String text) {
    Matcher parts = WITH_LINE.matcher(text);
    return parts.matches()
        ? new Selection(parts.group(1), OptionalInt.of(Integer.parseInt(parts.group(2))))
        : new Selection(text, OptionalInt.empty());
  }

  List<Path> scriptsIn(Path folder) throws IOException {
    try (Stream<Path> paths = Files.walk(folder)) {
      return paths
          .filter(Files::isRegularFile)
          .filter(script -> folder.relativize(script).toString().contains(path))
          .sorted()
          .toList();
    }
  }

  /** The steps that run first, unchecked. */
  List<Step> skipped(List<Step> steps) {
    return line.isEmpty() ? List.of() : steps.subList(0, Math.max(0, started(steps) - 1));
  }

  /** All steps, or the last one that starts at the line or before it. */
  List<Step> checked(List<Step> steps) {
    return line.isEmpty() ? steps : steps.subList(skipped(steps).size(), started(steps));
  }

  private int started(List<Step> steps) {
    return (int) steps.stream().filter(step -> step.line() <= line.getAsInt()).count();
  }
}
