package dev.coppice.cli.plan;

import static java.util.Objects.requireNonNull;

import dev.coppice.cli.plan.Explained.Partition;
import dev.coppice.cli.plan.Explained.Scan;
import java.util.BitSet;

/** The partitions that one scan read, among those that it skipped. */
record PartitionedScan(Scan scan) {
  /** Up to so many, each is a tile with its name on it. */
  private static final int MOST_TILES = 96;

  private static final int MOST_LARGE_DOTS = 1_500;
  private static final int STRIP_MARKS = 80;

  private String noun() {
    return scan.composite() ? "subpartitions" : "partitions";
  }

  String step() {
    return scan.step();
  }

  int count() {
    return scan.partitions().size();
  }

  long countRead() {
    return scan.partitions().stream().filter(PartitionedScan::wasRead).count();
  }

  /** A mark for each partition, or for each run of many. It is lit if any of them was read. */
  void addStrip(Html html) {
    int marks = Math.min(STRIP_MARKS, count());
    BitSet lit = new BitSet();
    for (int position = 0; position < count(); position++) {
      if (wasRead(scan.partitions().get(position))) {
        lit.set((int) ((long) position * marks / count()));
      }
    }
    html.add("<a class=strip href=#scan-{}><span>", step());
    for (int mark = 0; mark < marks; mark++) {
      html.add(lit.get(mark) ? "<i class=read></i>" : "<i></i>");
    }
    html.add("</span>{} of {} {}</a>", countRead(), count(), noun());
  }

  void addMap(Html html) {
    html.add(
        "<section class=\"panel scan\" id=scan-{}>\n<h3><bdi class=object>{}</bdi> <a href=#step-{}>step {}</a></h3>\n",
        step(),
        scan.table(),
        step(),
        step());
    long empty = scan.partitions().stream().filter(each -> stateOf(each).equals("empty")).count();
    html.add(
        "<p class=legend><span><i class=read></i>{} read</span><span><i class=skipped></i>{} skipped</span>",
        countRead(),
        count() - countRead() - empty);
    if (empty > 0) {
      html.add("<span><i class=empty></i>{} empty</span>", empty);
    }
    html.add(
        "<span>The {} that were read hold {} of the table&#39;s {} rows.</span></p>\n",
        noun(),
        scan.partitions().stream()
            .filter(PartitionedScan::wasRead)
            .mapToLong(Partition::rows)
            .sum(),
        scan.partitions().stream().mapToLong(Partition::rows).sum());
    if (count() <= MOST_TILES) {
      addTiles(html);
    } else {
      addDots(html);
    }
    if (countRead() > 0) {
      addTable(html);
    }
    html.add("</section>\n");
  }

  private void addTiles(Html html) {
    html.add("<div class=tiles>\n");
    for (Partition each : scan.partitions()) {
      html.add(
          "<div class={} title=\"{}: {}\"><bdi>{}</bdi><small>{} rows</small></div>\n",
          stateOf(each),
          each.name(),
          stateOf(each),
          each.name(),
          each.rows());
    }
    html.add("</div>\n");
  }

  private void addDots(Html html) {
    html.add("<div class=\"dots {}\">\n", count() <= MOST_LARGE_DOTS ? "large" : "small");
    for (Partition each : scan.partitions()) {
      html.add("<i class={} title=\"{}: {} rows\"></i>", stateOf(each), each.name(), each.rows());
    }
    html.add("\n</div>\n");
  }

  private void addTable(Html html) {
    html.add(
        """
        <details{}><summary>The {} read</summary><div class=list><table>
        <thead><tr><th>Name<th>Position<th>Rows<th>Rows read<tbody>
        """,
        count() > MOST_TILES ? " open" : "",
        noun());
    for (int position = 0; position < count(); position++) {
      Partition each = scan.partitions().get(position);
      if (wasRead(each)) {
        html.add(
            "<tr><td>{}<td>{}<td>{}<td>{}\n",
            each.name(),
            position + 1,
            each.rows(),
            requireNonNull(each.rowsRead()));
      }
    }
    html.add("</table></div></details>\n");
  }

  private static String stateOf(Partition partition) {
    return wasRead(partition) ? "read" : partition.rows() == 0 ? "empty" : "skipped";
  }

  private static boolean wasRead(Partition partition) {
    return partition.rowsRead() != null;
  }
}
