package dev.coppice.engine.file.csv;

import dev.coppice.engine.file.Link;
import dev.coppice.engine.file.Options;
import dev.coppice.engine.file.Piece;
import dev.coppice.engine.file.ReadAhead;
import dev.coppice.engine.file.RowReader;
import dev.coppice.engine.file.Target;
import dev.coppice.engine.schedule.StatementControl;
import dev.coppice.storage.error.CoppiceException;
import dev.coppice.storage.error.ErrorCode;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Reads a file's rows: it cuts the text on the statement's thread, and converts it on the others.
 */
final class CsvReader implements RowReader {
  /** The text, where its fields lie, and their values. */
  private static final long BYTES_PER_TASK = 6L * Cutter.CHUNK_BYTES;

  /** The values are null if they have to wait for the survey. */
  private record Attempt(Records records, @Nullable ChunkValues values) {}

  private final Path file;
  private final Target target;
  private final RecordSource source;
  private final Shape shape;
  private final SkippedLines skipped;
  private final StatementControl control;
  private final List<Link> links;
  private final Totals totals;
  private final List<String> warnings = new ArrayList<>();
  private final Map<Integer, String> currencies = new HashMap<>();
  private final Survey survey;
  private final ReadAhead<Attempt> attempts;
  private Map<Integer, Verdict> verdicts;
  private long nextLine;
  private long bytesCounted;

  /**
   * Reads up to the first row.
   *
   * @param wanted null to match the file's columns with the target's; or else the target starts
   *     with the file's own
   */
  CsvReader(
      Path file,
      Options options,
      Target target,
      @Nullable List<Link> wanted,
      StatementControl control) {
    this.file = file;
    this.target = target;
    this.control = control;
    Target named = wanted == null ? target : null;
    skipped = new SkippedLines();
    totals =
        new Totals(
            file,
            options,
            () -> Preamble.open(file, options, named, Set.of(), new SkippedLines()).records(),
            control);
    Preamble preamble = Preamble.open(file, options, named, totals.skipped(), skipped);
    source = preamble.records();
    shape = source.shape();
    nextLine = shape.firstLine();
    links = wanted == null ? preamble.links() : wanted;
    // Columns that are not wanted help to settle the others all the same.
    Map<Integer, Spelling> spellings = new HashMap<>();
    for (Link link :
        wanted == null
            ? links
            : IntStream.range(0, shape.width()).mapToObj(at -> new Link(at, at)).toList()) {
      Spelling spelling = Spelling.of(target.columns().get(link.place()).type(), options);
      if (spelling != null) {
        spellings.put(link.position(), spelling);
      }
    }
    survey =
        new Survey(
            spellings,
            shape,
            () ->
                Preamble.open(file, options, named, totals.skipped(), new SkippedLines()).records(),
            control);
    verdicts = survey.verdicts();
    attempts = new ReadAhead<>(this::nextTask, BYTES_PER_TASK, control);
  }

  private @Nullable Supplier<Attempt> nextTask() {
    Chunk chunk = source.next();
    control.progress().advance(source.storedBytes() - bytesCounted);
    bytesCounted = source.storedBytes();
    Map<Integer, Verdict> known = verdicts;
    return chunk == null ? null : () -> attempt(new Records(chunk, shape), known);
  }

  private Attempt attempt(Records records, Map<Integer, Verdict> known) {
    try {
      return new Attempt(records, new ChunkValues(records, links, target, known));
    } catch (ChunkValues.Unsettled later) {
      return new Attempt(records, null);
    }
  }

  @Override
  public List<Integer> givenColumns() {
    return links.stream().map(Link::place).toList();
  }

  @Override
  public @Nullable Piece next() {
    Attempt attempt = attempts.next();
    if (attempt == null) {
      warnings.addAll(skipped.warnings(file));
      totals.finish();
      return null;
    }
    Records records = attempt.records();
    long firstLine = nextLine;
    nextLine += records.lineCount();
    skipped.addAll(records.skipped(), firstLine);
    List<Piece.Reject> unread = new ArrayList<>();
    for (Records.Broken each : records.broken()) {
      if (each.isFatal()) {
        throw each.fault().cause().at(placeOf(firstLine + each.line()));
      }
      unread.add(new Piece.Reject(firstLine + each.line(), each.fault(), each.text()));
    }
    ChunkValues values = attempt.values() == null ? settled(records) : attempt.values();
    Piece piece = new Piece(values.rows(), new Lines(records, firstLine), values.faults(), unread);
    // No row is to blame for that, so none is rejected for it.
    for (Piece.Reject reject : piece.rejects(values.faults())) {
      if (reject.fault().code() == ErrorCode.AMBIGUOUS_VALUE) {
        throw reject.fault().cause().at(placeOf(reject.line()));
      }
    }
    values.currencies().forEach(each -> requireSame(each, firstLine + records.lineOf(each.row())));
    totals.watch(records, values.faults().keySet());
    return piece;
  }

  /** A number drops its sign, and with it what told dollars from euros. */
  private void requireSame(ChunkValues.Currency next, long line) {
    String first = currencies.computeIfAbsent(next.place(), place -> next.sign());
    if (!first.equals(next.sign())) {
      throw new CoppiceException(
              ErrorCode.AMBIGUOUS_VALUE,
              "column %s has amounts in %s and in %s, which numbers cannot tell apart; read it as VARCHAR"
                  .formatted(target.fullNameOf(next.place()), first, next.sign()))
          .at(placeOf(line));
    }
  }

  private record Lines(Records records, long first) implements Piece.Origins {
    @Override
    public long lineOf(int row) {
      return first + records.lineOf(row);
    }

    @Override
    public String textOf(int row) {
      return records.textOf(row);
    }
  }

  private ChunkValues settled(Records records) {
    while (true) {
      try {
        return new ChunkValues(records, links, target, verdicts);
      } catch (ChunkValues.Unsettled e) {
        survey.settle(e.field);
        verdicts = survey.verdicts();
      }
    }
  }

  private String placeOf(long line) {
    return file + ", line " + line;
  }

  @Override
  public List<String> warnings() {
    return warnings;
  }

  @Override
  public void close() {
    try (source;
        survey) {
      attempts.close();
    }
  }
}
