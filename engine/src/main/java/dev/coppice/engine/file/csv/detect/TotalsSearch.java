package dev.coppice.engine.file.csv.detect;

import dev.coppice.engine.file.csv.read.ChunkRecords;
import dev.coppice.engine.file.csv.read.Chunker;
import dev.coppice.engine.file.csv.read.TotalsWords;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Adds a whole file up, to find the lines that total its rows or a group of them. */
final class TotalsSearch {
  record Found(long line, String text) {}

  private static final int MOST_WORDS = 10_000;

  /** A sum with fewer digits than this, last zeros aside, is often met by chance. */
  private static final int TELLING_DIGITS = 3;

  private final boolean trustsLabels;
  private final List<Found> found = new ArrayList<>();
  private final Set<String> words = new HashSet<>();
  private final ColumnSums all;
  private ColumnSums group;
  private List<String> above = List.of();

  /** The first row, if it has a label: some tables start with their totals. */
  private List<String> opening = List.of();

  private @Nullable Found first;
  private @Nullable Found last;

  private TotalsSearch(int width, boolean trustsLabels) {
    this.trustsLabels = trustsLabels;
    all = new ColumnSums(width);
    group = new ColumnSums(width);
  }

  /** In the file's order. Once the user has said that there are totals, a label is proof enough. */
  static List<Found> in(Chunker source, boolean trustsLabels) {
    TotalsSearch search = new TotalsSearch(source.layout().width(), trustsLabels);
    source.forEach(search::add);
    return search.finish();
  }

  private void add(ChunkRecords records, long firstLine) {
    for (int row = 0; row < records.size(); row++) {
      add(records.valuesOf(row), firstLine + records.lineOf(row), records.textOf(row));
    }
    for (ChunkRecords.Broken broken : records.broken()) {
      if (trustsLabels && TotalsWords.occurIn(broken.text())) {
        found.add(new Found(firstLine + broken.line(), broken.text()));
      }
    }
  }

  private void add(List<String> row, long line, String text) {
    TotalsLabel label = TotalsLabel.of(row, above);
    boolean hasNumber = row.stream().anyMatch(ColumnSums::isNumber);
    last = null;
    if (hasNumber && isTotals(row, label)) {
      found.add(new Found(line, text));
      group = new ColumnSums(row.size());
      return;
    } else if (above.isEmpty() && label != TotalsLabel.NONE) {
      opening = row;
      first = new Found(line, text);
    } else if (hasNumber && isTotalsIfLast(row, label)) {
      last = new Found(line, text);
    }
    all.add(row, 1);
    group.add(row, 1);
    above = row;
    if (words.size() < MOST_WORDS) {
      row.stream().filter(ColumnSums::isWord).forEach(words::add);
    }
  }

  private boolean isTotals(List<String> row, TotalsLabel label) {
    return label == TotalsLabel.ALONE
        || (trustsLabels && label == TotalsLabel.PLAIN)
        || (label != TotalsLabel.NONE && (addsUp(all, row, label) || addsUp(group, row, label)));
  }

  private boolean addsUp(ColumnSums sums, List<String> row, TotalsLabel label) {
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
  private boolean hasSum(ColumnSums sums, List<String> row, List<String> before) {
    int serial = TotalsLabel.serialIn(row, before);
    boolean isWeak = !trustsLabels && TotalsLabel.of(row, before) != TotalsLabel.PLAIN;
    return sums.shownIn(row)
        .anyMatch(field -> field != serial && !(isWeak && row.get(field).matches("[123]")));
  }

  /** In the last row the word is enough, and so are the sums if the row is unlike the others. */
  private boolean isTotalsIfLast(List<String> row, TotalsLabel label) {
    if (label == TotalsLabel.PLAIN) {
      return row.stream().anyMatch(value -> TotalsWords.occurIn(value) && !words.contains(value));
    } else if (TotalsLabel.isLacking(row)
        && all.rows() > 2
        && IntStream.rangeClosed(2, row.size()).anyMatch(levels -> all.makeUp(row, levels))) {
      // Subtotals that were not found count each row again, once for each level.
      return true;
    } else if (!all.makeUp(row, 1) || !hasSum(all, row, above)) {
      return false;
    }
    boolean standsOut = false;
    boolean hasNewWord = row.stream().noneMatch(ColumnSums::isWord);
    int digits = 0;
    for (int field = 0; field < row.size(); field++) {
      String value = row.get(field);
      String before = above.get(field);
      if (ColumnSums.isNumber(value)) {
        // Two equal prices make a third more often than others do.
        boolean isDouble = ColumnSums.sizeOf(value) == 2 * ColumnSums.sizeOf(before);
        digits += isDouble ? 0 : value.replaceAll("\\D", "").replaceAll("^0+|0+$", "").length();
      } else if (value.isEmpty()) {
        standsOut |= !before.isEmpty() && all.rows() > 1;
      } else if (!words.contains(value)) {
        if (hasDigit(before) && HeaderSniffer.formOf(value).equals(HeaderSniffer.formOf(before))) {
          return false; // Totals have no date or code of their own.
        }
        hasNewWord = true;
        standsOut |= value.endsWith(":") || (hasDigit(before) && !hasDigit(value));
      }
    }
    boolean isTelling =
        all.rows() > 2
            ? trustsLabels || row.stream().anyMatch(value -> ColumnSums.sizeOf(value) >= 10)
            : all.rows() == 2 && digits >= TELLING_DIGITS;
    return standsOut || label == TotalsLabel.AMONG_WORDS || (hasNewWord && isTelling);
  }

  private static boolean hasDigit(String value) {
    return value.chars().anyMatch(Character::isDigit);
  }

  private List<Found> finish() {
    all.add(opening, -1);
    if (first != null && all.rows() > 1 && hasSum(all, opening, List.of())) {
      found.add(0, first);
    }
    if (last != null) {
      found.add(last);
    }
    return found;
  }
}
