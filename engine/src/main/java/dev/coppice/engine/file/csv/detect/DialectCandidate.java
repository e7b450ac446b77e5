package dev.coppice.engine.file.csv.detect;

import com.google.common.collect.Comparators;
import java.util.Comparator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One way to understand the start of a file.
 *
 * @param header its place among the sample's lines, or {@link #NO_HEADER}
 * @param names of the file's columns, in its order
 * @param score tells how well it explains the file: the greater, in the first place that differs
 * @param objection why the file cannot be loaded, if this is the best way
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

  List<CsvSample.Line> rows() {
    return sample.lines().subList(header + 1, sample.lines().size());
  }
}
