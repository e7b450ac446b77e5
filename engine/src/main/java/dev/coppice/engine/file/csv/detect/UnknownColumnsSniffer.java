package dev.coppice.engine.file.csv.detect;

import dev.coppice.engine.file.CopyOption;
import dev.coppice.engine.file.CopyOptions;
import dev.coppice.engine.file.FileColumn;
import dev.coppice.engine.file.csv.detect.HeaderSniffer.FirstLine;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;

/** Finds the header and the columns of a file that a query names, with no table to go by. */
final class UnknownColumnsSniffer {
  private UnknownColumnsSniffer() {}

  static DialectCandidate read(CsvSample sample, CopyOptions options) {
    List<CsvSample.Line> lines = sample.lines();
    Comparator<Integer> byFit = Comparator.comparingLong(sample::countFitting);
    int width =
        lines.stream()
            .map(line -> line.values().size())
            .distinct()
            .max(byFit.thenComparing(Comparator.reverseOrder()))
            .orElse(0);
    int first = sample.firstBelowTitle(width);
    Optional<Boolean> told = lines.isEmpty() ? Optional.of(false) : options.flag(CopyOption.HEADER);
    HeaderSniffer headers = new HeaderSniffer(sample, width, options);
    FirstLine role =
        told.map(isHeader -> isHeader ? FirstLine.HEADER : FirstLine.ROW)
            .orElseGet(() -> headers.judge(first));
    boolean hasHeader = role != FirstLine.ROW;
    List<String> names = new ArrayList<>();
    for (int at = 0; at < width; at++) {
      String given = hasHeader ? lines.get(first).valueAt(at) : "";
      String name = given.isEmpty() ? FileColumn.nameAt(at) : given;
      names.add(names.stream().anyMatch(name::equalsIgnoreCase) ? name + "_" + (at + 1) : name);
    }
    // Under a delimiter that the file lacks, every line fits one column.
    boolean splits =
        width > 1
            && (!hasHeader
                || first == 0
                || sample.countFitting(width) > lines.size() / 2
                || (role == FirstLine.HEADER
                    && sample.countFitting(width) >= Math.max(2, lines.size() - first)));
    String objection = null;
    if (hasHeader && told.isEmpty() && headers.isSecondHeader(first + 1)) {
      objection =
          "the line below the header has words above numbers or dates, as a second header would; delete it, or give SKIP if it has the names, or HEADER TRUE if it is a row";
    }
    return new DialectCandidate(
        sample,
        hasHeader ? first : DialectCandidate.NO_HEADER,
        names,
        List.of(splits ? 1L : 0L, sample.countFitting(width), hasHeader ? 1L : 0L),
        objection,
        role == FirstLine.UNCLEAR);
  }
}
