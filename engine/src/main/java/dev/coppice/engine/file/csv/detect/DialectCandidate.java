package dev.coppice.engine.file.csv.detect;

import com.google.common.collect.Comparators;
import dev.coppice.engine.file.csv.read.NonDataLine;
import java.util.Comparator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A dialect that a file may have, with the header that it then has.
 *
 * @param header its place among the sample's lines, or {@link #NO_HEADER}
 * @param names of the file's columns, in its order
 * @param score how well it fits the file; scores are compared element by element
 * @param objection why the file cannot be loaded, if this candidate wins
 * @param isDoubtful whether the header could be a row as well
 */
record DialectCandidate(
    CsvSample sample,
    int header,
    List<String> names,
    List<Long> score,
    @Nullable String objection,
    boolean isDoubtful) {
  static final int NO_HEADER = -1;

  static final Comparator<DialectCandidate> BY_SCORE =
      Comparator.comparing(
          DialectCandidate::score, Comparators.lexicographical(Comparator.<Long>naturalOrder()));

  CsvSample.@Nullable Line headerLine() {
    return header == NO_HEADER ? null : sample.lines().get(header);
  }

  /** The dashes below the header, if there are any. */
  CsvSample.@Nullable Line underline() {
    if (header == NO_HEADER || header + 1 == sample.lines().size()) {
      return null;
    }
    CsvSample.Line line = sample.lines().get(header + 1);
    boolean isUnderline =
        NonDataLine.isRule(line.text())
            && (line.width() == 1 || line.filled() >= names.size())
            && (line.text().contains("---") || names.size() > 1);
    return isUnderline ? line : null;
  }
}
