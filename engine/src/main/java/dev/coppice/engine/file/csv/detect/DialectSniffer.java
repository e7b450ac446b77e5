package dev.coppice.engine.file.csv.detect;

import dev.coppice.engine.file.CopyOption;
import dev.coppice.engine.file.CopyOptions;
import dev.coppice.engine.file.LoadTarget;
import dev.coppice.engine.file.csv.read.Chunk;
import dev.coppice.engine.file.csv.read.CsvDialect;
import dev.coppice.engine.file.csv.read.FieldSplitter;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Finds the delimiter of a file, by splitting its first lines with each candidate and scoring the
 * results.
 *
 * @param target null if the file's own columns are wanted
 */
record DialectSniffer(Chunk head, CopyOptions options, @Nullable LoadTarget target) {
  private static final List<String> DELIMITERS = List.of(",", ";", "\t", "|");

  /** A line by which a file tells Excel its delimiter. */
  private static final Pattern EXCEL_HINT = Pattern.compile("(?i)\"?sep=(.)\"?[\r\n]");

  DialectCandidate best(Path file) {
    String usual = CsvDialect.delimiterFor(file);
    Matcher hint = EXCEL_HINT.matcher(head.text(0, Math.min(head.length(), 16)));
    Optional<String> told =
        CsvDialect.delimiterIn(options)
            .or(() -> hint.lookingAt() ? Optional.of(hint.group(1)) : Optional.empty());
    DialectCandidate first = candidateWith(told.orElse(usual));
    // Without a header, "1,5" in a file of one column is more likely a file of two.
    if (told.isPresent()
        || (target != null && target.columns().size() == 1 && first.header() < 0)) {
      return first;
    }
    DialectCandidate best = first;
    for (String delimiter : DELIMITERS) {
      DialectCandidate other = delimiter.equals(usual) ? first : candidateWith(delimiter);
      best = DialectCandidate.BY_SCORE.compare(other, best) > 0 ? other : best;
    }
    // Under a delimiter that the file lacks, a stray quote is just text.
    boolean hidesQuote =
        best.names().size() == 1
            && first.sample().lines().stream()
                .limit(1)
                .anyMatch(line -> line.flaw() != FieldSplitter.Flaw.NONE);
    return hidesQuote ? first : best;
  }

  /** A blank after every delimiter is layout, and no part of the values. */
  private DialectCandidate candidateWith(String delimiter) {
    int quote = CsvDialect.quoteIn(options);
    Optional<Boolean> told = options.flag(CopyOption.TRIM);
    DialectCandidate trimmed =
        scored(CsvSample.of(head, new CsvDialect(delimiter, quote, told.orElse(true))));
    Pattern tight = Pattern.compile(Pattern.quote(delimiter) + "[^ ]");
    List<CsvSample.Line> lines = trimmed.sample().lines();
    List<CsvSample.Line> telling =
        trimmed.header() < 0 ? lines : lines.subList(trimmed.header(), trimmed.header() + 1);
    boolean isSpaced =
        telling.stream().anyMatch(line -> line.values().size() > 1)
            && telling.stream().noneMatch(line -> tight.matcher(line.text()).find());
    return told.isPresent() || isSpaced
        ? trimmed
        : scored(CsvSample.of(head, new CsvDialect(delimiter, quote, false)));
  }

  private DialectCandidate scored(CsvSample sample) {
    return target == null
        ? UnknownColumnsSniffer.read(sample, options)
        : new KnownColumnsSniffer(sample, target, options).read();
  }
}
