package dev.coppice.planner.explain;

import com.google.common.base.Strings;
import com.google.common.collect.Lists;
import dev.coppice.planner.explain.Explanation.Actual;
import dev.coppice.planner.explain.Explanation.PartitionsRead;
import dev.coppice.planner.explain.Explanation.Step;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.StringJoiner;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Lays an explanation out as lines of text. */
final class PlanText {
  private static final int PARTITION_WIDTH = 7;
  private static final long LARGEST_UNABBREVIATED = 99_999;
  private static final int STRIP_WIDTH = 60;
  private static final int NAMES_PER_LINE = 6;
  private static final int MOST_NAMES = 120;
  private static final String INDENT = " ".repeat(7);

  /** Whatever could end a line, steer a terminal or reorder the text around it. */
  private static final Pattern UNPRINTABLE =
      Pattern.compile("[\\p{Cc}\\p{Cf}\\p{Cs}\\p{Zl}\\p{Zp}]");

  private PlanText() {}

  static List<String> of(Explanation explanation) {
    List<String> lines = table(explanation.steps());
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
  private static String escaped(String text) {
    return UNPRINTABLE
        .matcher(text)
        .replaceAll(match -> Matcher.quoteReplacement(escapesOf(match.group())));
  }

  private static String escapesOf(String text) {
    return text.chars().mapToObj("\\u%04x"::formatted).collect(Collectors.joining());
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

  private static List<String> table(List<Step> steps) {
    boolean ran = steps.get(0).actual() != null;
    List<List<String>> columns = new ArrayList<>();
    columns.add(ids(steps));
    columns.add(words("Operation", steps, PlanText::operation));
    columns.add(words("Name", steps, step -> name(step.objectName())));
    if (ran) {
      columns.add(figures("Starts", steps, actual(Actual::starts)));
    }
    columns.add(figures("Rows", steps, step -> abbreviated(step.rows())));
    if (ran) {
      columns.add(figures("A-Rows", steps, actual(Actual::rows)));
      columns.add(figures("A-Time", steps, actual(counts -> clock(counts.time()))));
    }
    columns.add(partitionColumn(" Pstart", steps, Step::partitionStart));
    columns.add(partitionColumn(" Pstop ", steps, Step::partitionStop));

    List<String> lines = new ArrayList<>();
    for (int row = 0; row <= steps.size(); row++) {
      StringJoiner line = new StringJoiner("|", "|", "|");
      for (List<String> column : columns) {
        line.add(column.get(row));
      }
      lines.add(line.toString());
    }
    String rule = "-".repeat(lines.get(0).length());
    lines.add(0, rule);
    lines.add(2, rule);
    lines.add(rule);
    return lines;
  }

  private static List<String> ids(List<Step> steps) {
    int width = Math.max(3, String.valueOf(steps.size() - 1).length());
    List<String> cells = new ArrayList<>(List.of(Strings.padEnd(" Id", width + 2, ' ')));
    for (Step step : steps) {
      boolean hasPredicate = step.accessPredicates() != null || step.filterPredicates() != null;
      cells.add(
          (hasPredicate ? "*" : " ")
              + Strings.padStart(String.valueOf(step.id()), width, ' ')
              + " ");
    }
    return cells;
  }

  private static List<String> words(String title, List<Step> steps, Function<Step, String> cell) {
    List<String> texts = Stream.concat(Stream.of(title), steps.stream().map(cell)).toList();
    int width = widest(texts);
    return texts.stream().map(text -> " " + Strings.padEnd(text, width, ' ') + " ").toList();
  }

  private static List<String> figures(String title, List<Step> steps, Function<Step, String> cell) {
    List<String> texts = steps.stream().map(cell).toList();
    int width = Math.max(title.length(), widest(texts));
    return Stream.concat(
            Stream.of(Strings.padEnd(title, width, ' ')),
            texts.stream().map(text -> Strings.padStart(text, width, ' ')))
        .map(text -> " " + text + " ")
        .toList();
  }

  /** The longest values, such as KEY(SQ), touch both bars. */
  private static List<String> partitionColumn(
      String title, List<Step> steps, Function<Step, @Nullable String> cell) {
    List<String> cells = new ArrayList<>(List.of(title));
    for (Step step : steps) {
      String text = Strings.nullToEmpty(cell.apply(step));
      cells.add(
          Strings.padEnd(Strings.padStart(text, PARTITION_WIDTH - 1, ' '), PARTITION_WIDTH, ' '));
    }
    return cells;
  }

  private static Function<Step, String> actual(Function<Actual, @Nullable Object> figure) {
    return step -> step.actual() == null ? "" : Objects.toString(figure.apply(step.actual()), "");
  }

  private static String operation(Step step) {
    String options = step.options() == null ? "" : " " + step.options();
    return " ".repeat(step.depth()) + step.operation() + options;
  }

  /** A bar in a name must not pass for the end of its cell. */
  private static String name(@Nullable String name) {
    return escaped(Strings.nullToEmpty(name)).replace("|", "\\u007c");
  }

  private static String abbreviated(@Nullable Long estimate) {
    if (estimate == null) {
      return "";
    }
    long count = estimate;
    int thousands = 0;
    while (count > (thousands == 0 ? LARGEST_UNABBREVIATED : LARGEST_UNABBREVIATED / 10)) {
      count = Math.round(count / 1000.0);
      thousands++;
    }
    return thousands == 0
        ? String.valueOf(count)
        : count + "KMGTPE".substring(thousands - 1, thousands);
  }

  private static String clock(@Nullable Duration time) {
    return time == null
        ? ""
        : String.format(
            Locale.ROOT,
            "%02d:%02d:%02d.%03d",
            time.toHours(),
            time.toMinutesPart(),
            time.toSecondsPart(),
            time.toMillisPart());
  }

  private static int widest(List<String> texts) {
    return texts.stream().mapToInt(String::length).max().orElse(0);
  }
}
