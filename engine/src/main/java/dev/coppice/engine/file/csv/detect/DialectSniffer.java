package dev.coppice.engine.file.csv.detect;

import dev.coppice.engine.file.ColumnMapping;
import dev.coppice.engine.file.CopyOption;
import dev.coppice.engine.file.CopyOptions;
import dev.coppice.engine.file.LoadTarget;
import dev.coppice.engine.file.csv.read.Chunk;
import dev.coppice.engine.file.csv.read.CsvDialect;
import dev.coppice.engine.file.csv.read.CsvLayout;
import dev.coppice.engine.file.csv.read.FieldSplitter;
import dev.coppice.engine.file.csv.read.NonDataLine;
import dev.coppice.engine.file.csv.read.RecordSource;
import dev.coppice.engine.file.csv.read.SkippedLines;
import dev.coppice.engine.file.csv.read.TextInput;
import dev.coppice.storage.core.error.CoppiceException;
import dev.coppice.storage.core.error.ErrorCode;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * What comes before a file's rows: which delimiter it has, where its header is, and what that
 * names.
 *
 * @param names of the file's columns
 * @param links their places in the target, if there is one
 * @param doubt if the header could be a row as well, the error that asks
 */
public record DialectSniffer(
    List<String> names,
    boolean hasHeader,
    List<ColumnMapping> links,
    @Nullable String doubt,
    RecordSource records) {
  private static final int HEAD_BYTES = 1 << 17;
  private static final List<String> DELIMITERS = List.of(",", ";", "\t", "|");

  /** A line by which a file tells Excel its delimiter. */
  private static final Pattern EXCEL_HINT = Pattern.compile("(?i)\"?sep=(.)\"?[\r\n]");

  /**
   * Reads a file up to its first row.
   *
   * @param target null if the file's own columns are wanted
   * @param totals lines to skip
   */
  public static DialectSniffer open(
      Path file,
      CopyOptions options,
      @Nullable LoadTarget target,
      Set<String> totals,
      SkippedLines skipped) {
    TextInput input = new TextInput(file, options);
    try {
      long firstLine = 1 + skipLines(options.count(CopyOption.SKIP).orElse(0L), input, skipped);
      return new Finder(file, options, target, input, firstLine).find(totals, skipped);
    } catch (RuntimeException e) {
      input.close();
      throw e;
    }
  }

  private static long skipLines(long count, TextInput input, SkippedLines skipped) {
    byte[] one = new byte[1];
    long lines = 0;
    while (lines < count && input.read(one, 0, 1) == 1) {
      if (one[0] == '\n' || (one[0] == '\r' && !input.isAtLineFeed())) {
        skipped.add(++lines, NonDataLine.ASKED);
      }
    }
    return lines;
  }

  private static final class Finder {
    private final Path file;
    private final CopyOptions options;
    private final @Nullable LoadTarget target;
    private final TextInput input;
    private final long firstLine;
    private final byte[] bytes = new byte[HEAD_BYTES + Chunk.PADDING];
    private final Chunk head;

    Finder(
        Path file,
        CopyOptions options,
        @Nullable LoadTarget target,
        TextInput input,
        long firstLine) {
      this.file = file;
      this.options = options;
      this.target = target;
      this.input = input;
      this.firstLine = firstLine;
      head = new Chunk(bytes, input.read(bytes, 0, HEAD_BYTES));
    }

    DialectSniffer find(Set<String> totals, SkippedLines skipped) {
      DialectCandidate reading = best();
      CsvSample.Line header =
          reading.header() < 0 ? null : reading.sample().lines().get(reading.header());
      boolean isUnderlined =
          header != null
              && !reading.rows().isEmpty()
              && isUnderline(reading.rows().get(0), reading);
      CsvSample.Line last = isUnderlined ? reading.rows().get(0) : header;
      if (header != null) {
        IntStream.range(0, header.line())
            .forEach(line -> skipped.add(firstLine + line, NonDataLine.TITLE));
      }
      if (isUnderlined) {
        skipped.add(firstLine + reading.rows().get(0).line(), NonDataLine.RULE);
      }
      int start = last == null ? 0 : last.next();
      if (header != null && head.firstBadByte().orElse(start) < start) {
        start = 0; // The rows' reader tells where.
      }
      input.unread(bytes, start, head.length());

      String place =
          "%s, line %s".formatted(file, firstLine + (header == null ? 0 : header.line()));
      List<ColumnMapping> links = linksOf(reading, header, place);
      int width = reading.names().size();
      boolean isTyped =
          target != null
              && links.stream()
                  .anyMatch(link -> !target.columns().get(link.place()).type().isText());
      CsvDialect syntax = reading.sample().syntax();
      boolean quotesHeader = header != null && header.isAllQuoted();
      CsvLayout shape =
          new CsvLayout(
              new CsvDialect(
                  syntax.delimiter(),
                  syntax.quote(),
                  options.flag(CopyOption.TRIM).orElse(syntax.trims() || isUnderlined)),
              width,
              header == null ? List.of() : paddedIn(header, width),
              header != null && (isUnderlined || ((isTyped || target == null) && width > 1))
                  ? header.text()
                  : "",
              totals,
              isUnderlined,
              options.text(CopyOption.NULL).orElse(""),
              options.text(CopyOption.NULL).isPresent() || quotesHeader,
              quotesHeader,
              firstLine + (last == null || start == 0 ? 0 : last.nextLine()));
      String doubt =
          reading.isDoubtful() && isText()
              ? place
                  + ": the line could be a header or a row; give HEADER TRUE if it names the columns, or HEADER FALSE if it is a row"
              : null;
      return new DialectSniffer(
          reading.names(), header != null, links, doubt, new RecordSource(input, shape));
    }

    /** If not, the rows' reader says so. */
    private boolean isText() {
      return head.firstBadByte().orElse(HEAD_BYTES) >= HEAD_BYTES - Integer.BYTES;
    }

    /** A blank before a column's name is layout, and so is one before its values. */
    private List<Integer> paddedIn(CsvSample.Line header, int width) {
      return options.flag(CopyOption.TRIM).isPresent()
          ? List.of()
          : header.indented().stream().filter(field -> field < width).toList();
    }

    private static boolean isUnderline(CsvSample.Line line, DialectCandidate reading) {
      return NonDataLine.isRule(line.text())
          && (line.width() == 1 || line.filled() >= reading.names().size())
          && (line.text().contains("---") || reading.names().size() > 1);
    }

    private List<ColumnMapping> linksOf(
        DialectCandidate reading, CsvSample.@Nullable Line header, String place) {
      try {
        if (header != null && header.flaw() != FieldSplitter.Flaw.NONE && isText()) {
          throw new CoppiceException(
              ErrorCode.BAD_INPUT_FILE,
              "a quote in the first line is not closed where its field ends; write a quote inside a field as two, or give QUOTE '' if none is quoted");
        } else if (reading.objection() != null && isText()) {
          throw new CoppiceException(ErrorCode.BAD_INPUT_FILE, reading.objection());
        }
        return target == null
            ? List.of()
            : target.linksOf(reading.names(), position -> false, name -> {});
      } catch (CoppiceException e) {
        throw e.at(place);
      }
    }

    private DialectCandidate best() {
      String usual = CsvDialect.delimiterFor(file);
      Matcher hint = EXCEL_HINT.matcher(head.text(0, Math.min(head.length(), 16)));
      Optional<String> told =
          CsvDialect.delimiterIn(options)
              .or(() -> hint.lookingAt() ? Optional.of(hint.group(1)) : Optional.empty());
      DialectCandidate first = readingBy(told.orElse(usual));
      // Without a header, "1,5" in a file of one column is more likely a file of two.
      if (told.isPresent()
          || (target != null && target.columns().size() == 1 && first.header() < 0)) {
        return first;
      }
      DialectCandidate best = first;
      for (String delimiter : DELIMITERS) {
        DialectCandidate other = delimiter.equals(usual) ? first : readingBy(delimiter);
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
    private DialectCandidate readingBy(String delimiter) {
      int quote = CsvDialect.quoteIn(options);
      Optional<Boolean> told = options.flag(CopyOption.TRIM);
      DialectCandidate trimmed =
          readingOf(CsvSample.of(head, new CsvDialect(delimiter, quote, told.orElse(true))));
      Pattern tight = Pattern.compile(Pattern.quote(delimiter) + "[^ ]");
      List<CsvSample.Line> lines = trimmed.sample().lines();
      List<CsvSample.Line> telling =
          trimmed.header() < 0 ? lines : lines.subList(trimmed.header(), trimmed.header() + 1);
      boolean isSpaced =
          telling.stream().anyMatch(line -> line.values().size() > 1)
              && telling.stream().noneMatch(line -> tight.matcher(line.text()).find());
      return told.isPresent() || isSpaced
          ? trimmed
          : readingOf(CsvSample.of(head, new CsvDialect(delimiter, quote, false)));
    }

    private DialectCandidate readingOf(CsvSample sample) {
      return target == null
          ? UnknownColumnsSniffer.read(sample, options)
          : KnownColumnsSniffer.read(sample, target, options);
    }
  }
}
