package dev.coppice.tests.support;

import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** What EXPLAIN printed. */
public record PlanText(List<String> lines) {
  /**
   * The given columns of each step, with bars between them. A column that the plan lacks is blank.
   */
  public List<String> steps(String... columns) {
    List<List<String>> table =
        lines.stream()
            .filter(line -> line.startsWith("|"))
            .map(line -> Stream.of(line.split("\\|", -1)).map(String::strip).toList())
            .toList();
    List<Integer> positions = Stream.of(columns).map(table.get(0)::indexOf).toList();
    return table.stream()
        .skip(1)
        .map(
            cells ->
                positions.stream()
                    .map(at -> at < 0 ? "" : cells.get(at))
                    .collect(Collectors.joining("|")))
        .toList();
  }

  @Override
  public String toString() {
    return String.join("\n", lines);
  }
}
