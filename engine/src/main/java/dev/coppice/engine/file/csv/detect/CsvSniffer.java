package dev.coppice.engine.file.csv.detect;

import dev.coppice.engine.file.ColumnMapping;
import dev.coppice.engine.file.CopyOption;
import dev.coppice.engine.file.CopyOptions;
import dev.coppice.engine.file.LoadTarget;
import dev.coppice.engine.file.csv.read.Chunk;
import dev.coppice.engine.file.csv.read.Chunker;
import dev.coppice.engine.file.csv.read.CsvDialect;
import dev.coppice.engine.file.csv.read.CsvLayout;
import dev.coppice.engine.file.csv.read.FieldSplitter;
import dev.coppice.engine.file.csv.read.FirstRow;
import dev.coppice.engine.file.csv.read.NonDataLine;
import dev.coppice.engine.file.csv.read.SkippedLines;
import dev.coppice.engine.file.csv.read.TextInput;
import dev.coppice.storage.core.error.CoppiceException;
import dev.coppice.storage.core.error.ErrorCode;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Opens a file and reads up to its first row, finding its dialect, its header and the lines above.
 *
 * @param target null if the file's own columns are wanted
 */
public record CsvSniffer(Path file, CopyOptions options, @Nullable LoadTarget target) {
  private static final int HEAD_BYTES = 1 << 17;

  /**
   * An open file.
   *
   * @param names of the file's columns
   * @param mappings their places in the target, if there is one
   * @param doubt if the header could be a row as well, the error that asks
   * @param rows which the caller must close
   */
  public record Result(
      List<String> names,
      boolean hasHeader,
      List<ColumnMapping> mappings,
      @Nullable String doubt,
      FirstRow start,
      Chunker rows) {}

  /** The rows will leave out these lines of totals. */
  public Result open(Set<String> totals) {
    TextInput input = new TextInput(file, options);
    try {
      return sniff(input, totals);
    } catch (RuntimeException e) {
      input.close();
      throw e;
    }
  }

  private Result sniff(TextInput input, Set<String> totals) {
    SkippedLines skipped = new SkippedLines();
    long skippedBytes = skipLines(options.count(CopyOption.SKIP).orElse(0L), input, skipped);
    long firstLine = 1 + skipped.count();
    byte[] bytes = new byte[HEAD_BYTES + Chunk.PADDING];
    Chunk head = new Chunk(bytes, input.read(bytes, 0, HEAD_BYTES));
    DialectCandidate best = new DialectSniffer(head, options, target).best(file);
    CsvSample.Line header = best.headerLine();
    CsvSample.Line underline = best.underline();
    int titleLines = header == null ? 0 : header.line();
    IntStream.range(0, titleLines)
        .forEach(line -> skipped.add(firstLine + line, NonDataLine.TITLE));
    if (underline != null) {
      skipped.add(firstLine + underline.line(), NonDataLine.RULE);
    }

    // A bad byte is left for the reader of the rows, which tells where it is.
    int firstBadByte = head.firstBadByte().orElse(HEAD_BYTES);
    boolean isText = firstBadByte >= HEAD_BYTES - Integer.BYTES;
    CsvSample.Line last = underline == null ? header : underline;
    last = last != null && firstBadByte < last.next() ? null : last;
    input.unread(bytes, last == null ? 0 : last.next(), head.length());

    String place = "%s, line %s".formatted(file, firstLine + titleLines);
    List<ColumnMapping> mappings = mappingsOf(best, isText, place);
    CsvLayout layout =
        layoutOf(best, mappings, totals, firstLine + (last == null ? 0 : last.nextLine()));
    String doubt =
        best.isDoubtful() && isText
            ? place
                + ": the line could be a header or a row; give HEADER TRUE if it names the columns, or HEADER FALSE if it is a row"
            : null;
    return new Result(
        best.names(),
        header != null,
        mappings,
        doubt,
        new FirstRow(layout, skippedBytes + (last == null ? 0 : last.next()), skipped),
        new Chunker(input, layout));
  }

  /** Returns how many bytes they have. */
  private static long skipLines(long count, TextInput input, SkippedLines skipped) {
    byte[] one = new byte[1];
    long bytes = 0;
    while (skipped.count() < count && input.read(one, 0, 1) == 1) {
      bytes++;
      if (one[0] == '\n' || (one[0] == '\r' && !input.isAtLineFeed())) {
        skipped.add(skipped.count() + 1, NonDataLine.ASKED);
      }
    }
    return bytes;
  }

  private List<ColumnMapping> mappingsOf(DialectCandidate best, boolean isText, String place) {
    CsvSample.Line header = best.headerLine();
    String objection =
        header != null && header.flaw() != FieldSplitter.Flaw.NONE
            ? "a quote in the first line is not closed where its field ends; write a quote inside a field as two, or give QUOTE '' if none is quoted"
            : best.objection();
    try {
      if (objection != null && isText) {
        throw new CoppiceException(ErrorCode.BAD_INPUT_FILE, objection);
      }
      return target == null
          ? List.of()
          : target.mappingsOf(best.names(), position -> false, name -> {});
    } catch (CoppiceException e) {
      throw e.at(place);
    }
  }

  private CsvLayout layoutOf(
      DialectCandidate best, List<ColumnMapping> mappings, Set<String> totals, long firstLine) {
    CsvSample.Line header = best.headerLine();
    CsvDialect dialect = best.sample().dialect();
    int width = best.names().size();
    Optional<Boolean> trims = options.flag(CopyOption.TRIM);
    boolean isUnderlined = best.underline() != null;
    boolean quotesHeader = header != null && header.isAllQuoted();
    boolean mayBeTyped =
        target == null || mappings.stream().anyMatch(each -> !target.typeOf(each.place()).isText());
    return new CsvLayout(
        new CsvDialect(
            dialect.delimiter(), dialect.quote(), trims.orElse(dialect.trims() || isUnderlined)),
        width,
        // A blank before a column's name is padding, and so is one before its values.
        header == null || trims.isPresent()
            ? List.of()
            : header.indented().stream().filter(field -> field < width).toList(),
        header != null && (isUnderlined || (mayBeTyped && width > 1)) ? header.text() : "",
        totals,
        isUnderlined,
        options.text(CopyOption.NULL).orElse(""),
        options.text(CopyOption.NULL).isPresent() || quotesHeader,
        quotesHeader,
        firstLine);
  }
}
