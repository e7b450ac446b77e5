package dev.coppice.engine.file.csv.read;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;

/** The lines of a file that held no row: how many, and the first few. */
public final class SkippedLines {
  private static final int NAMED = 8;

  private record Line(long number, NonDataLine kind) {}

  private final List<Line> first = new ArrayList<>();
  private long count;

  public void add(long line, NonDataLine kind) {
    if (count++ < NAMED) {
      first.add(new Line(line, kind));
    }
  }

  public long count() {
    return count;
  }

  /** Adds those of a later part, whose lines are counted from the given one. */
  public void addAll(SkippedLines part, long firstLine) {
    part.first.forEach(line -> add(firstLine + line.number(), line.kind()));
    count += part.count - part.first.size();
  }

  public List<String> warnings(Path file) {
    String named =
        first.stream()
            .map(line -> "%s (%s)".formatted(line.number(), line.kind()))
            .collect(Collectors.joining(", "));
    String more = count > NAMED ? " and %s more".formatted(count - NAMED) : "";
    String warning =
        "%s: skipped %s %s%s".formatted(file, count == 1 ? "line" : "lines", named, more);
    return count == 0 ? List.of() : List.of(warning);
  }
}
