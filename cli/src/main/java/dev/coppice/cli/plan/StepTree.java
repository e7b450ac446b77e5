package dev.coppice.cli.plan;

import static java.util.Objects.requireNonNullElse;

import dev.coppice.cli.plan.Explained.Step;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** The steps, each folded around its inputs, with their figures in columns. */
final class StepTree {
  /** An estimate is flagged once it is off by this factor. */
  private static final int FAR_OFF = 10;

  /** A tree with more levels is indented less. */
  private static final int DEEP = 10;

  private final Step top;
  private final Map<String, List<Step>> inputs;
  private final Map<String, PartitionedScan> scans;
  private final double longestNanos;
  private final Html html;

  StepTree(List<Step> steps, List<PartitionedScan> scans, Html html) {
    top = steps.get(0);
    inputs = steps.stream().collect(Collectors.groupingBy(Step::parent));
    this.scans = scans.stream().collect(Collectors.toMap(PartitionedScan::step, scan -> scan));
    longestNanos = Math.max(1, steps.stream().mapToLong(StepTree::nanos).max().orElse(0));
    this.html = html;
  }

  void add() {
    html.add(
        """
        <div class=panel><div class="tree{}">
        <div class="row heading"><span class=what>Operation</span><span class=figures><span class=starts>Starts</span>\
        <span class=rows>Rows</span><span class=rows>Estimate</span><span class=time>Time</span><span class=bar></span></span></div>
        """,
        levelsFrom(top) > DEEP ? " deep" : "");
    add(top);
    html.add(
        """
        </div></div>
        <p class=legend><span><i class=own></i>time in the step itself</span><span><i class=below></i>in those below it</span>\
        <span>Times are summed over the threads. Rows flow upwards. A faint step never started. Click a step to fold its inputs.</span></p>
        """);
  }

  private List<Step> inputsOf(Step step) {
    return inputs.getOrDefault(step.id(), List.of());
  }

  private int levelsFrom(Step step) {
    return 1 + inputsOf(step).stream().mapToInt(this::levelsFrom).max().orElse(0);
  }

  private void add(Step step) {
    List<Step> below = inputsOf(step);
    html.add(below.isEmpty() ? "<div class=step><div" : "<details class=step open><summary");
    html.add(
        " class=\"row{}\" id=step-{}>",
        requireNonNullElse(step.starts(), 1L) == 0 ? " idle" : "",
        step.id());
    addOperation(step);
    html.add("<span class=figures>");
    addCounts(step);
    addTime(step, below);
    html.add("</span>");
    html.add(below.isEmpty() ? "</div>" : "</summary>\n");
    below.forEach(this::add);
    html.add(below.isEmpty() ? "</div>\n" : "</details>\n");
  }

  private void addOperation(Step step) {
    html.add(
        "<span class=what><span class=id>{}</span> <b>{}</b> {}",
        step.id(),
        step.operation(),
        step.options());
    String object = step.object();
    String alias = step.alias();
    if (!object.isEmpty()) {
      html.add(" <bdi class=object>{}</bdi>", object);
    }
    if (!alias.isEmpty() && !alias.equals(object)) {
      html.add(" <bdi class=aside>{}</bdi>", alias);
    }
    String start = step.partitionStart();
    String stop = step.partitionStop();
    if (!start.isEmpty()) {
      html.add(
          " <span class=range title=\"Pstart and Pstop\">{}</span>",
          start.equals(stop) ? start : start + " – " + stop);
    }
    if (step.operation().equals("BUFFER")) {
      html.add(" <span class=aside>(the input of a join above, read once)</span>");
    }
    addPredicate("access", step.access());
    addPredicate("filter", step.filter());
    PartitionedScan scan = scans.get(step.id());
    if (scan != null) {
      scan.addStrip(html);
    }
    html.add("</span>");
  }

  private void addPredicate(String kind, String text) {
    if (!text.isEmpty()) {
      html.add(
          "<span class=predicate><span class=aside>{}</span> <code>{}</code></span>", kind, text);
    }
  }

  private void addCounts(Step step) {
    Long rows = step.rows();
    Long estimate = step.estimatedRows();
    html.add(
        "<span class=starts>{}</span><span class=rows>{}", figure(step.starts()), figure(rows));
    if (rows != null && estimate != null && requireNonNullElse(step.starts(), 0L) > 0) {
      double ratio = (double) Math.max(1, rows) / Math.max(1, estimate);
      double factor = Math.max(ratio, 1 / ratio);
      if (factor >= FAR_OFF) {
        html.add(
            "<span class=off title=\"than estimated\">{}× {}</span>",
            Math.round(factor),
            ratio > 1 ? "more" : "fewer");
      }
    }
    html.add("</span><span class=\"rows aside\">{}</span>", figure(estimate));
  }

  private void addTime(Step step, List<Step> below) {
    if (step.nanos() == null) {
      html.add("<span class=time></span><span class=bar></span>");
      return;
    }
    long own = Math.max(0, nanos(step) - below.stream().mapToLong(StepTree::nanos).sum());
    html.add(
        "<span class=time>{}</span><span class=bar title=\"{} in the step itself\">"
            + "<svg><rect class=below width={} height=100% /><rect class=own width={} height=100% /></svg></span>",
        Html.time(nanos(step)),
        Html.time(own),
        Html.percent(nanos(step) / longestNanos),
        Html.percent(own / longestNanos));
  }

  private static long nanos(Step step) {
    return requireNonNullElse(step.nanos(), 0L);
  }

  private static Object figure(@Nullable Long count) {
    return count == null ? "" : count;
  }
}
