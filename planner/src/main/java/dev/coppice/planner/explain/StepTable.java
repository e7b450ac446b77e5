package dev.coppice.planner.explain;

import com.google.common.base.Strings;
import dev.coppice.planner.explain.Explanation.Actual;
import dev.coppice.planner.explain.Explanation.Step;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.StringJoiner;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The table at the top of a plan. */
final class StepTable {
  private static final int PARTITION_WIDTH = 7;
  private static final long LARGEST_UNABBREVIATED = 99_999;

  private StepTable() {}

  static List<String> of(List<Step> steps) {
    boolean ran = steps.get(0).actual() != null;
    List<List<String>> columns = new ArrayList<>();
    columns.add(ids(steps));
    columns.add(words("Operation", steps, StepTable::operation));
    columns.add(words("Name", steps, step -> name(step.objectName())));
    if (ran) {
      columns.add(figures("Starts", steps, actual(Actual::starts)));
    }
    columns.add(figures("Rows", steps, step -> abbreviated(step.rows())));
    if (ran) {
      columns.add(figures("A-Rows", steps, actual(Actual::rows)));
      columns.add(figures("A-Time", steps, actual(counts -> clock(counts.time()))));
    }
    columns.add(partitions(" Pstart", steps, Step::partitionStart));
    columns.add(partitions(" Pstop ", steps, Step::partitionStop));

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
  private static List<String> partitions(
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
    return PlanText.escaped(Strings.nullToEmpty(name)).replace("|", "\\u007c");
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
