package dev.coppice.engine.file.csv;

import dev.coppice.engine.file.ColumnMapping;
import dev.coppice.engine.file.CopyOptions;
import dev.coppice.engine.file.FileBatch;
import dev.coppice.engine.file.LoadTarget;
import dev.coppice.engine.file.ReadAhead;
import dev.coppice.engine.file.RowReader;
import dev.coppice.engine.file.csv.detect.DialectSniffer;
import dev.coppice.engine.file.csv.detect.FormatSniffer;
import dev.coppice.engine.file.csv.detect.TotalsFilter;
import dev.coppice.engine.file.csv.read.Chunk;
import dev.coppice.engine.file.csv.read.ChunkRecords;
import dev.coppice.engine.file.csv.read.Chunker;
import dev.coppice.engine.file.csv.read.CsvLayout;
import dev.coppice.engine.file.csv.read.RecordSource;
import dev.coppice.engine.file.csv.read.SkippedLines;
import dev.coppice.engine.file.csv.value.Notation;
import dev.coppice.engine.file.csv.value.NotationChoice;
import dev.coppice.engine.runtime.schedule.StatementControl;
import dev.coppice.storage.core.error.CoppiceException;
import dev.coppice.storage.core.error.ErrorCode;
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
  private static final long BYTES_PER_TASK = 6L * Chunker.CHUNK_BYTES;

  /** The values are null if they have to wait for the survey. */
  private record Attempt(ChunkRecords records, @Nullable ChunkValues values) {}

  private final Path file;
  private final LoadTarget target;
  private final RecordSource source;
  private final CsvLayout shape;
  private final SkippedLines skipped;
  private final StatementControl control;
  private final List<ColumnMapping> links;
  private final TotalsFilter totals;
  private final List<String> warnings = new ArrayList<>();
  private final Map<Integer, String> currencies = new HashMap<>();
  private final FormatSniffer survey;
  private final ReadAhead<Attempt> attempts;
  private Map<Integer, NotationChoice> verdicts;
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
      CopyOptions options,
      LoadTarget target,
      @Nullable List<ColumnMapping> wanted,
      StatementControl control) {
    this.file = file;
    this.target = target;
    this.control = control;
    LoadTarget named = wanted == null ? target : null;
    skipped = new SkippedLines();
    totals =
        new TotalsFilter(
            file,
            options,
            () ->
                DialectSniffer.open(file, options, named, Set.of(), new SkippedLines()).records());
    DialectSniffer preamble = DialectSniffer.open(file, options, named, totals.skipped(), skipped);
    source = preamble.records();
    shape = source.shape();
    nextLine = shape.firstLine();
    links = wanted == null ? preamble.links() : wanted;
    // Columns that are not wanted help to settle the others all the same.
    Map<Integer, Notation> spellings = new HashMap<>();
    for (ColumnMapping link :
        wanted == null
            ? links
            : IntStream.range(0, shape.width())
                .mapToObj(at -> new ColumnMapping(at, at))
                .toList()) {
      Notation spelling = Notation.of(target.columns().get(link.place()).type(), options);
      if (spelling != null) {
        spellings.put(link.position(), spelling);
      }
    }
    survey =
        new FormatSniffer(
            spellings,
            shape,
            () ->
                DialectSniffer.open(file, options, named, totals.skipped(), new SkippedLines())
                    .records());
    verdicts = survey.verdicts();
    attempts = new ReadAhead<>(this::nextTask, BYTES_PER_TASK, control);
  }

  private @Nullable Supplier<Attempt> nextTask() {
    Chunk chunk = source.next();
    control.progress().advance(source.storedBytes() - bytesCounted);
    bytesCounted = source.storedBytes();
    Map<Integer, NotationChoice> known = verdicts;
    return chunk == null ? null : () -> attempt(new ChunkRecords(chunk, shape), known);
  }

  private Attempt attempt(ChunkRecords records, Map<Integer, NotationChoice> known) {
    try {
      return new Attempt(records, new ChunkValues(records, links, target, known));
    } catch (ChunkValues.Unsettled later) {
      return new Attempt(records, null);
    }
  }

  @Override
  public List<Integer> givenColumns() {
    return links.stream().map(ColumnMapping::place).toList();
  }

  @Override
  public @Nullable FileBatch next() {
    Attempt attempt = attempts.next();
    if (attempt == null) {
      warnings.addAll(skipped.warnings(file));
      totals.finish();
      return null;
    }
    ChunkRecords records = attempt.records();
    long firstLine = nextLine;
    nextLine += records.lineCount();
    skipped.addAll(records.skipped(), firstLine);
    List<FileBatch.Reject> unread = new ArrayList<>();
    for (ChunkRecords.Broken each : records.broken()) {
      if (each.isFatal()) {
        throw each.fault().cause().at(placeOf(firstLine + each.line()));
      }
      unread.add(new FileBatch.Reject(firstLine + each.line(), each.fault(), each.text()));
    }
    ChunkValues values = attempt.values() == null ? settled(records) : attempt.values();
    FileBatch piece =
        new FileBatch(values.rows(), new Lines(records, firstLine), values.faults(), unread);
    // No row is to blame for that, so none is rejected for it.
    for (FileBatch.Reject reject : piece.rejects(values.faults())) {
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

  private record Lines(ChunkRecords records, long first) implements FileBatch.Origins {
    @Override
    public long lineOf(int row) {
      return first + records.lineOf(row);
    }

    @Override
    public String textOf(int row) {
      return records.textOf(row);
    }
  }

  private ChunkValues settled(ChunkRecords records) {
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
