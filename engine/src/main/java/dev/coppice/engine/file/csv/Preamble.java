package dev.coppice.engine.file.csv;

import dev.coppice.engine.file.Link;
import dev.coppice.engine.file.Option;
import dev.coppice.engine.file.Options;
import dev.coppice.engine.file.Target;
import dev.coppice.storage.error.CoppiceException;
import dev.coppice.storage.error.ErrorCode;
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
record Preamble(
    List<String> names,
    boolean hasHeader,
    List<Link> links,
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
  static Preamble open(
      Path file,
      Options options,
      @Nullable Target target,
      Set<String> totals,
      SkippedLines skipped) {
    TextInput input = new TextInput(file, options);
    try {
      long firstLine = 1 + skipLines(options.count(Option.SKIP).orElse(0L), input, skipped);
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
        skipped.add(++lines, Filler.ASKED);
      }
    }
    return lines;
  }

  private static final class Finder {
    private final Path file;
    private final Options options;
    private final @Nullable Target target;
    private final TextInput input;
    private final long firstLine;
    private final byte[] bytes = new byte[HEAD_BYTES + Chunk.PADDING];
    private final Chunk head;

    Finder(Path file, Options options, @Nullable Target target, TextInput input, long firstLine) {
      this.file = file;
      this.options = options;
      this.target = target;
      this.input = input;
      this.firstLine = firstLine;
      head = new Chunk(bytes, input.read(bytes, 0, HEAD_BYTES));
    }

    Preamble find(Set<String> totals, SkippedLines skipped) {
      Reading reading = best();
      Sample.Line header =
          reading.header() < 0 ? null : reading.sample().lines().get(reading.header());
      boolean isUnderlined =
          header != null
              && !reading.rows().isEmpty()
              && isUnderline(reading.rows().get(0), reading);
      Sample.Line last = isUnderlined ? reading.rows().get(0) : header;
      if (header != null) {
        IntStream.range(0, header.line())
            .forEach(line -> skipped.add(firstLine + line, Filler.TITLE));
      }
      if (isUnderlined) {
        skipped.add(firstLine + reading.rows().get(0).line(), Filler.RULE);
      }
      int start = last == null ? 0 : last.next();
      if (header != null && head.firstBadByte().orElse(start) < start) {
        start = 0; // The rows' reader tells where.
      }
      input.unread(bytes, start, head.length());

      String place =
          "%s, line %s".formatted(file, firstLine + (header == null ? 0 : header.line()));
      List<Link> links = linksOf(reading, header, place);
      int width = reading.names().size();
      boolean isTyped =
          target != null
              && links.stream()
                  .anyMatch(link -> !target.columns().get(link.place()).type().isText());
      Syntax syntax = reading.sample().syntax();
      boolean quotesHeader = header != null && header.isAllQuoted();
      Shape shape =
          new Shape(
              new Syntax(
                  syntax.delimiter(),
                  syntax.quote(),
                  options.flag(Option.TRIM).orElse(syntax.trims() || isUnderlined)),
              width,
              header == null ? List.of() : paddedIn(header, width),
              header != null && (isUnderlined || ((isTyped || target == null) && width > 1))
                  ? header.text()
                  : "",
              totals,
              isUnderlined,
              options.text(Option.NULL).orElse(""),
              options.text(Option.NULL).isPresent() || quotesHeader,
              quotesHeader,
              firstLine + (last == null || start == 0 ? 0 : last.nextLine()));
      String doubt =
          reading.isDoubtful() && isText()
              ? place
                  + ": the line could be a header or a row; give HEADER TRUE if it names the columns, or HEADER FALSE if it is a row"
              : null;
      return new Preamble(
          reading.names(), header != null, links, doubt, new RecordSource(input, shape));
    }

    /** If not, the rows' reader says so. */
    private boolean isText() {
      return head.firstBadByte().orElse(HEAD_BYTES) >= HEAD_BYTES - Integer.BYTES;
    }

    /** A blank before a column's name is layout, and so is one before its values. */
    private List<Integer> paddedIn(Sample.Line header, int width) {
      return options.flag(Option.TRIM).isPresent()
          ? List.of()
          : header.indented().stream().filter(field -> field < width).toList();
    }

    private static boolean isUnderline(Sample.Line line, Reading reading) {
      return Filler.isRule(line.text())
          && (line.width() == 1 || line.filled() >= reading.names().size())
          && (line.text().contains("---") || reading.names().size() > 1);
    }

    private List<Link> linksOf(Reading reading, Sample.@Nullable Line header, String place) {
      try {
        if (header != null && header.flaw() != Splitter.Flaw.NONE && isText()) {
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

    private Reading best() {
      String usual = Syntax.delimiterFor(file);
      Matcher hint = EXCEL_HINT.matcher(head.text(0, Math.min(head.length(), 16)));
      Optional<String> told =
          Syntax.delimiterIn(options)
              .or(() -> hint.lookingAt() ? Optional.of(hint.group(1)) : Optional.empty());
      Reading first = readingBy(told.orElse(usual));
      // Without a header, "1,5" in a file of one column is more likely a file of two.
      if (told.isPresent()
          || (target != null && target.columns().size() == 1 && first.header() < 0)) {
        return first;
      }
      Reading best = first;
      for (String delimiter : DELIMITERS) {
        Reading other = delimiter.equals(usual) ? first : readingBy(delimiter);
        best = Reading.BY_SCORE.compare(other, best) > 0 ? other : best;
      }
      // Under a delimiter that the file lacks, a stray quote is just text.
      boolean hidesQuote =
          best.names().size() == 1
              && first.sample().lines().stream()
                  .limit(1)
                  .anyMatch(line -> line.flaw() != Splitter.Flaw.NONE);
      return hidesQuote ? first : best;
    }

    /** A blank after every delimiter is layout, and no part of the values. */
    private Reading readingBy(String delimiter) {
      int quote = Syntax.quoteIn(options);
      Optional<Boolean> told = options.flag(Option.TRIM);
      Reading trimmed = readingOf(Sample.of(head, new Syntax(delimiter, quote, told.orElse(true))));
      Pattern tight = Pattern.compile(Pattern.quote(delimiter) + "[^ ]");
      List<Sample.Line> lines = trimmed.sample().lines();
      List<Sample.Line> telling =
          trimmed.header() < 0 ? lines : lines.subList(trimmed.header(), trimmed.header() + 1);
      boolean isSpaced =
          telling.stream().anyMatch(line -> line.values().size() > 1)
              && telling.stream().noneMatch(line -> tight.matcher(line.text()).find());
      return told.isPresent() || isSpaced
          ? trimmed
          : readingOf(Sample.of(head, new Syntax(delimiter, quote, false)));
    }

    private Reading readingOf(Sample sample) {
      return target == null
          ? OwnHeader.read(sample, options)
          : TargetHeader.read(sample, target, options);
    }
  }
}
