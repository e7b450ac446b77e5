package dev.coppice.engine.file.csv.detect;

import dev.coppice.engine.file.CopyOption;
import dev.coppice.engine.file.CopyOptions;
import dev.coppice.engine.file.LoadTarget;
import dev.coppice.engine.file.csv.value.Notation;
import dev.coppice.storage.core.type.Values;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Finds the header of a file that COPY loads, and scores how well its rows fit the table. */
final class KnownColumnsSniffer {
  private final CsvSample sample;
  private final LoadTarget target;
  private final CopyOptions options;

  /** Those of the fields, if the file has no header. */
  private final List<String> ownNames;

  private final int width;

  KnownColumnsSniffer(CsvSample sample, LoadTarget target, CopyOptions options) {
    this.sample = sample;
    this.target = target;
    this.options = options;
    List<String> fewer = target.namesInOrder(false);
    List<String> all = target.namesInOrder(true);
    ownNames =
        fewer.isEmpty() || sample.countFitting(all.size()) > sample.countFitting(fewer.size())
            ? all
            : fewer;
    width = ownNames.size();
  }

  /** The header is the first line that names columns, unless a row comes before it. */
  DialectCandidate read() {
    Optional<Boolean> told = options.flag(CopyOption.HEADER);
    List<CsvSample.Line> lines = told.orElse(true) ? sample.lines() : List.of();
    for (int at = 0; at < lines.size(); at++) {
      CsvSample.Line line = lines.get(at);
      long named = line.values().stream().filter(this::isKnown).count();
      boolean isAlone =
          line.values().size() == 1
              && width > 1
              && at + 1 < lines.size()
              && lines.get(at + 1).values().size() > 1;
      if (named > 0
          && !isAlone
          && (target.isListedIn(line.values()) || unknownIn(line).isEmpty())) {
        return candidate(at, line.values(), named, null);
      } else if (named > 0 && !isAlone && mayBeHeader(line, named, told.isPresent())) {
        return partlyNamed(at, named, told.isPresent());
      } else if (isRow(line)) {
        break;
      }
    }
    return unnamed(told.orElse(null));
  }

  private boolean isKnown(String name) {
    return target.placeOf(name) != LoadTarget.UNKNOWN;
  }

  /** The first of its values that is neither a column's name nor to be left out. */
  private Optional<String> unknownIn(CsvSample.Line line) {
    return IntStream.range(0, line.values().size())
        .filter(at -> !isKnown(line.valueAt(at)) && !target.ignores(line.valueAt(at), at))
        .mapToObj(line::valueAt)
        .findFirst();
  }

  private boolean mayBeHeader(CsvSample.Line line, long named, boolean isTold) {
    return !hasTypedValues(line)
        && (2 * named >= line.filled() || (isTold ? line.filled() == width : isWords(line)));
  }

  /** A misspelt header must not be loaded as data, nor skipped if it shows another order. */
  private DialectCandidate partlyNamed(int at, long named, boolean isTold) {
    List<String> names = sample.lines().get(at).values();
    IntPredicate isInPlace =
        field ->
            !isKnown(names.get(field))
                || target.placeOf(names.get(field)) == target.placeOf(ownNames.get(field));
    boolean inOrder = names.size() == width && IntStream.range(0, width).allMatch(isInPlace);
    String unknown = unknownIn(sample.lines().get(at)).orElseThrow();
    String objection =
        "the row looks like a header, but %s is not one of the columns (%s); rename it, %s"
            .formatted(
                Values.toSql(unknown),
                target.names(),
                inOrder
                    ? "or give HEADER TRUE to skip the row or HEADER FALSE to load it"
                    : names.size() > width
                        ? "or leave it out with the option IGNORE"
                        : "or give HEADER FALSE if the row is data");
    return candidate(at, ownNames, named, isTold && inOrder ? null : objection);
  }

  private DialectCandidate unnamed(@Nullable Boolean told) {
    List<CsvSample.Line> lines = sample.lines();
    int first = sample.firstBelowTitle(width);
    if (told == null && !lines.isEmpty() && isDoubtful(first)) {
      return candidate(
          first,
          ownNames,
          0,
          "the line could be a header or a row, and does not name the columns (%s); give HEADER TRUE to skip it, or HEADER FALSE to load it"
              .formatted(target.names()));
    } else if (lines.isEmpty()
        || !Objects.requireNonNullElseGet(told, () -> isWords(lines.get(first)))) {
      return candidate(DialectCandidate.NO_HEADER, ownNames, 0, null);
    }
    String objection = null;
    if (told == null) {
      objection =
          "the row looks like a header, but names none of the columns (%s); give HEADER TRUE to skip it and take the fields in that order"
              .formatted(target.names());
    } else if (first > 0 && hasTypedValues(lines.get(first))) {
      objection =
          "the row looks like data, and no line above it is a header of %s fields; in place of HEADER TRUE, give SKIP the number of lines above the first row"
              .formatted(width);
    }
    return candidate(first, ownNames, 0, objection);
  }

  /** Whether a line would load as a row, though it may be none. */
  private boolean isDoubtful(int at) {
    CsvSample.Line line = sample.lines().get(at);
    return line.fits(width)
        && !typed(line, ownNames).contains(false)
        && (new HeaderSniffer(sample, width, options).judge(at) != HeaderSniffer.FirstLine.ROW
            || (line.valueAt(0).length() > 1 && target.placeOf(line.valueAt(0)) == 0));
  }

  private DialectCandidate candidate(
      int header, List<String> names, long named, @Nullable String objection) {
    List<CsvSample.Line> rows =
        sample.lines().stream().skip(header + 1).filter(line -> line.fits(names.size())).toList();
    long readable =
        rows.stream().limit(20).filter(line -> !typed(line, names).contains(false)).count();
    return new DialectCandidate(
        sample, header, names, List.of(named, (long) rows.size(), readable), objection, false);
  }

  private boolean isRow(CsvSample.Line line) {
    return line.fits(width)
        && (hasTypedValues(line) || (line.filled() == width && typed(line, ownNames).isEmpty()));
  }

  /** Whether it has a date or a number where the table has one. */
  private boolean hasTypedValues(CsvSample.Line line) {
    return line.fits(width) && typed(line, ownNames).contains(true);
  }

  /** Whether it has no digit where the table has a date or a number, and is not empty there. */
  private boolean isWords(CsvSample.Line line) {
    return line.fits(width)
        && line.filled() == width
        && !typed(line, ownNames).isEmpty()
        && !hasTypedValues(line)
        && line.values().stream().allMatch(value -> Character.isLetter(value.codePointAt(0)));
  }

  /** For each value in a column of dates or numbers, whether it could be one. */
  private List<Boolean> typed(CsvSample.Line line, List<String> names) {
    String nullText = options.text(CopyOption.NULL).orElse("");
    List<Boolean> readable = new ArrayList<>();
    for (int at = 0; at < line.values().size(); at++) {
      String value = line.valueAt(at);
      int place = target.placeOf(names.get(at));
      if (!value.isEmpty() && !value.equals(nullText) && place != LoadTarget.UNKNOWN) {
        Notation notation = Notation.of(target.typeOf(place), options);
        if (notation != null) {
          readable.add(notation.reads(value));
        }
      }
    }
    return readable;
  }
}
