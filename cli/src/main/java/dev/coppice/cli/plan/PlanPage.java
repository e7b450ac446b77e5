package dev.coppice.cli.plan;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.coppice.cli.plan.Explained.Step;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.Base64;
import java.util.List;

/** One page that needs no other file, and whose policy lets it load and run nothing. */
public final class PlanPage {
  /** How every such page starts. */
  static final String MARK =
      "<!DOCTYPE html>\n<!-- A Coppice plan. The shell's .plan may overwrite this file. -->\n";

  private PlanPage() {}

  /** The page for a query and its EXPLAIN ANALYZE FORMAT JSON. */
  public static String of(String query, String json) throws IOException {
    Explained plan = Explained.parse(json);
    List<Step> steps = plan.steps();
    List<PartitionedScan> scans = plan.scans().stream().map(PartitionedScan::new).toList();
    Html html = new Html();
    addHead(html);
    addTotals(steps, scans, html);
    html.add("<pre class=query>");
    html.addLines(query);
    html.add("</pre>\n<h2>Steps</h2>\n");
    new StepTree(steps, scans, html).add();
    if (!plan.notes().isEmpty()) {
      html.add("<h2>Notes</h2>\n<ul class=notes>\n");
      plan.notes().forEach(note -> html.add("<li>{}</li>\n", note));
      html.add("</ul>\n");
    }
    if (!scans.isEmpty()) {
      html.add("<h2>Partitions</h2>\n");
      scans.forEach(scan -> scan.addMap(html));
    }
    html.add("</main>\n</body>\n</html>\n");
    return html.toString();
  }

  private static void addHead(Html html) throws IOException {
    String style;
    try (InputStream file = requireNonNull(PlanPage.class.getResourceAsStream("plan.css"))) {
      // A browser hashes the style after it has made its line ends plain.
      style = new String(file.readAllBytes(), StandardCharsets.UTF_8).replace("\r", "");
    }
    html.add(MARK);
    html.add(
        """
        <html lang=en>
        <head>
        <meta charset=utf-8>
        <meta http-equiv=Content-Security-Policy content="default-src 'none'; style-src 'sha256-{}'; base-uri 'none'; form-action 'none'">
        <meta name=viewport content="width=device-width, initial-scale=1">
        <title>Query plan</title>
        """,
        sha256(style));
    html.add("<style>" + style + "</style>\n</head>\n<body>\n<main>\n<h1>Query plan</h1>\n");
  }

  private static void addTotals(List<Step> steps, List<PartitionedScan> scans, Html html) {
    Step top = steps.get(0);
    html.add("<dl class=totals>\n");
    html.add(
        "<div><dt>Processor time<dd>{}</div>\n", Html.time(requireNonNullElse(top.nanos(), 0L)));
    html.add("<div><dt>Rows returned<dd>{}</div>\n", requireNonNullElse(top.rows(), 0L));
    if (!scans.isEmpty()) {
      html.add(
          "<div><dt>Partitions read{}<dd>{} <small>of {}</small></div>\n",
          scans.size() == 1 ? "" : ", in " + scans.size() + " scans",
          scans.stream().mapToLong(PartitionedScan::countRead).sum(),
          scans.stream().mapToLong(PartitionedScan::count).sum());
    }
    html.add("</dl>\n");
  }

  private static String sha256(String text) {
    try {
      return Base64.getEncoder()
          .encodeToString(
              MessageDigest.getInstance("SHA-256").digest(text.getBytes(StandardCharsets.UTF_8)));
    } catch (NoSuchAlgorithmException e) {
      throw new AssertionError("every JVM has SHA-256", e);
    }
  }
}
