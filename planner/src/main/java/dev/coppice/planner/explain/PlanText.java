package dev.coppice.planner.explain;

import com.google.common.base.Strings;
import com.google.common.collect.Lists;
import dev.coppice.planner.explain.Explanation.PartitionsRead;
import dev.coppice.planner.explain.Explanation.Step;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** Lays an explanation out as lines of text. */
final class PlanText {
  private static final int STRIP_WIDTH = 60;
  private static final int NAMES_PER_LINE = 6;
  private static final int MOST_NAMES = 120;
  private static final String INDENT = " ".repeat(7);

  /** Whatever could end a line, steer a terminal or reorder the text around it. */
  private static final Pattern UNPRINTABLE =
      Pattern.compile("[\\p{Cc}\\p{Cf}\\p{Cs}\\p{Zl}\\p{Zp}]");

  private PlanText() {}

  static List<String> of(Explanation explanation) {
    List<String> lines = new ArrayList<>(StepTable.of(explanation.steps()));
    addSection(
        lines,
        "Predicate Information (identified by operation id):",
        explanation.steps().stream().flatMap(step -> predicates(step).stream()).toList());
    addSection(
        lines,
        "Partitions Read (identified by operation id):",
        explanation.partitionsRead().stream().flatMap(scan -> partitions(scan).stream()).toList());
    addSection(lines, "Note", explanation.notes().stream().map(note -> "   - " + note).toList());
    return List.copyOf(lines);
  }

  /** Keeps a user's name or literal on its line, and inert. */
  static String escaped(String text) {
    return UNPRINTABLE
        .matcher(text)
        .replaceAll(
            match ->
                Matcher.quoteReplacement(
                    match
                        .group()
                        .chars()
                        .mapToObj(unit -> "\\u" + HexFormat.of().toHexDigits((char) unit))
                        .collect(Collectors.joining())));
  }

  private static void addSection(List<String> lines, String title, List<String> body) {
    if (!body.isEmpty()) {
      lines.addAll(List.of("", title, "-".repeat(title.length())));
      body.forEach(line -> lines.add(escaped(line)));
    }
  }

  private static List<String> predicates(Step step) {
    List<String> lines = new ArrayList<>();
    if (step.accessPredicates() != null) {
      lines.add(label(step.id()) + "access(" + step.accessPredicates() + ")");
    }
    if (step.filterPredicates() != null) {
      String start = lines.isEmpty() ? label(step.id()) : INDENT;
      lines.add(start + "filter(" + step.filterPredicates() + ")");
    }
    return lines;
  }

  private static List<String> partitions(PartitionsRead scan) {
    List<String> lines = new ArrayList<>();
    lines.add(
        "%s%s: %s of %s %spartitions [%s]"
            .formatted(
                label(scan.step()),
                scan.table(),
                scan.read().size(),
                scan.all().size(),
                scan.composite() ? "sub" : "",
                strip(scan)));
    List<String> names =
        scan.read().stream().limit(MOST_NAMES).map(ExecutionProfile.PartitionCounts::name).toList();
    Lists.partition(names, NAMES_PER_LINE)
        .forEach(some -> lines.add(INDENT + String.join(" ", some)));
    if (names.size() < scan.read().size()) {
      lines.add(INDENT + "and " + (scan.read().size() - names.size()) + " more");
    }
    return lines;
  }

  /** A mark for each partition, or for each run of them where there are many: # if any was read. */
  private static String strip(PartitionsRead scan) {
    int width = Math.min(STRIP_WIDTH, scan.all().size());
    StringBuilder strip = new StringBuilder(".".repeat(width));
    scan.read().forEach(each -> strip.setCharAt(each.position() * width / scan.all().size(), '#'));
    return strip.toString();
  }

  private static String label(int id) {
    return Strings.padStart(String.valueOf(id), 4, ' ') + " - ";
  }
}
