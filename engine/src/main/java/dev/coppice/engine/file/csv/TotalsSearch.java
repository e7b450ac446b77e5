package dev.coppice.engine.file.csv;

import dev.coppice.engine.schedule.StatementControl;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Adds a whole file up, to find the lines that total its rows or a group of them. */
final class TotalsSearch {
  /** A line of totals or, if that is not certain, a last line that may be one. */
  record Found(long line, String text, boolean isCertain) {}

  private final boolean trustsLabels;
  private final List<Found> found = new ArrayList<>();
  private final Sums all;
  private Sums group;
  private List<String> above = List.of();

  /** The first row, if it has a label: some tables start with their totals. */
  private List<String> opening = List.of();

  private @Nullable Found first;
  private @Nullable Found last;

  private TotalsSearch(int width, boolean trustsLabels) {
    this.trustsLabels = trustsLabels;
    all = new Sums(width);
    group = new Sums(width);
  }

  /** In the file's order. Once the user has said that there are totals, a label is proof enough. */
  static List<Found> in(RecordSource source, boolean trustsLabels, StatementControl control) {
    TotalsSearch search = new TotalsSearch(source.shape().width(), trustsLabels);
    long firstLine = source.shape().firstLine();
    for (Chunk chunk = source.next(); chunk != null; chunk = source.next()) {
      control.check();
      Records records = new Records(chunk, source.shape());
      for (int row = 0; row < records.size(); row++) {
        search.add(records.valuesOf(row), firstLine + records.lineOf(row), records.textOf(row));
      }
      for (Records.Broken broken : records.broken()) {
        if (trustsLabels && TotalsLabel.isIn(broken.text())) {
          search.found.add(new Found(firstLine + broken.line(), broken.text(), true));
        }
      }
      firstLine += records.lineCount();
    }
    return search.finish();
  }

  private void add(List<String> row, long line, String text) {
    TotalsLabel label = TotalsLabel.of(row, above);
    boolean hasNumber = row.stream().anyMatch(Sums::isNumber);
    last = null;
    if (hasNumber && isTotals(row, label)) {
      found.add(new Found(line, text, true));
      group = new Sums(row.size());
      return;
    } else if (above.isEmpty() && label != TotalsLabel.NONE) {
      opening = row;
      first = new Found(line, text, true);
    } else if (hasNumber && mayBeTotals(row, label)) {
      last = new Found(line, text, false);
    }
    all.add(row);
    group.add(row);
    above = row;
  }

  private boolean isTotals(List<String> row, TotalsLabel label) {
    return label == TotalsLabel.ALONE
        || (trustsLabels && label == TotalsLabel.PLAIN)
        || (label != TotalsLabel.NONE && (addsUp(all, row, label) || addsUp(group, row, label)));
  }

  private boolean addsUp(Sums sums, List<String> row, TotalsLabel label) {
    if (sums.rows() < 2) {
      // A single row is its own sum, also in a column of years.
      return (trustsLabels || !found.isEmpty()) && sums.makeUp(row, 1);
    }
    return (label != TotalsLabel.FEWER_WORDS || sums.makeUp(row, 1)) && hasSum(sums, row, above);
  }

  /**
   * Flags add up to 1 and the numbers of the first rows to 3, so beside a weak label these prove
   * nothing.
   */
  private boolean hasSum(Sums sums, List<String> row, List<String> before) {
    int serial = TotalsLabel.serialIn(row, before);
    boolean isWeak = !trustsLabels && TotalsLabel.of(row, before) != TotalsLabel.PLAIN;
    return sums.shownIn(row)
        .anyMatch(field -> field != serial && !(isWeak && row.get(field).matches("[123]")));
  }

  /** For a last line. Subtotals that were not found count each row again, once for each level. */
  private boolean mayBeTotals(List<String> row, TotalsLabel label) {
    int levels = TotalsLabel.isLacking(row) ? row.size() : 1;
    return label == TotalsLabel.PLAIN
        || (label != TotalsLabel.NONE && all.makeUp(row, 1))
        || (all.rows() > 2
            && IntStream.rangeClosed(1, levels).anyMatch(times -> all.makeUp(row, times)));
  }

  private List<Found> finish() {
    if (first != null && all.rows() > 2 && hasSum(all.without(opening), opening, List.of())) {
      found.add(0, first);
    }
    if (last != null) {
      found.add(last);
    }
    return found;
  }
}
