package dev.coppice.engine.file.csv;

import dev.coppice.engine.file.ColumnMapping;
import dev.coppice.engine.file.CopyOptions;
import dev.coppice.engine.file.FileBatch;
import dev.coppice.engine.file.FileFormat;
import dev.coppice.engine.file.LoadTarget;
import dev.coppice.engine.file.RowReader;
import dev.coppice.engine.file.csv.detect.CsvSniffer;
import dev.coppice.engine.file.csv.detect.FormatSniffer;
import dev.coppice.engine.file.csv.detect.TotalsFilter;
import dev.coppice.engine.file.csv.read.Chunk;
import dev.coppice.engine.file.csv.read.ChunkRecords;
import dev.coppice.engine.file.csv.read.Chunker;
import dev.coppice.engine.file.csv.read.CsvLayout;
import dev.coppice.engine.file.csv.read.FirstRow;
import dev.coppice.engine.file.csv.read.SkippedLines;
import dev.coppice.engine.file.csv.value.Notation;
import dev.coppice.engine.file.csv.value.NotationChoice;
import dev.coppice.engine.runtime.schedule.StatementControl;
import dev.coppice.storage.core.error.CoppiceException;
import dev.coppice.storage.core.error.ErrorCode;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.IntToLongFunction;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Reads a file's rows: the statement's thread cuts the text, and the others convert it. */
final class CsvReader implements RowReader {

  /** The values are null if they have to wait for the format sniffer. */
  private record Attempt(ChunkRecords records, @Nullable ChunkValues values) {}

  private final Path file;
  private final LoadTarget target;
  private final Chunker source;
  private final CsvLayout layout;
  private final SkippedLines skipped = new SkippedLines();
  private final StatementControl control;
  private final List<ColumnMapping> mappings;

  /** Null for a query, as the file was searched for totals when its types were found. */
  private final @Nullable TotalsFilter totals;

  private final Map<Integer, String> currencies = new HashMap<>();
  private final FormatSniffer formats;
  private final ChunkTasks<Attempt> attempts;
  private Map<Integer, NotationChoice> choices;
  private long nextLine;
  private long bytesCounted;

  /** Reads up to the first row. */
  CsvReader(FileFormat.Request request) {
    file = request.file();
    target = request.target();
    control = request.control();
    CopyOptions options = request.options();
    FileFormat.Wanted wanted = request.wanted();
    FirstRow start;
    if (wanted == null) {
      CsvSniffer sniffer = new CsvSniffer(file, options, target);
      totals = new TotalsFilter(sniffer);
      CsvSniffer.Result sniffed = sniffer.open(totals.skipped());
      start = sniffed.start();
      source = sniffed.rows();
      mappings = sniffed.mappings();
    } else {
      totals = null;
      start = (FirstRow) wanted.layout();
      source = start.open(file, options);
      mappings = wanted.columns();
    }
    skipped.addAll(start.skipped(), 0);
    layout = source.layout();
    nextLine = layout.firstLine();
    // Columns that are not wanted help to settle the others all the same.
    List<ColumnMapping> all =
        wanted == null
            ? mappings
            : IntStream.range(0, layout.width()).mapToObj(at -> new ColumnMapping(at, at)).toList();
    Map<Integer, Notation> notations = new HashMap<>();
    for (ColumnMapping mapping : all) {
      Notation notation = Notation.of(target.typeOf(mapping.place()), options);
      if (notation != null) {
        notations.put(mapping.position(), notation);
      }
    }
    formats = new FormatSniffer(notations, layout, () -> start.open(file, options));
    choices = formats.choices();
    attempts = new ChunkTasks<>(source, this::taskFor, control);
  }

  private Supplier<Attempt> taskFor(Chunk chunk) {
    control.progress().advance(source.storedBytes() - bytesCounted);
    bytesCounted = source.storedBytes();
    Map<Integer, NotationChoice> known = choices;
    return () -> attempt(new ChunkRecords(chunk, layout), known);
  }

  private Attempt attempt(ChunkRecords records, Map<Integer, NotationChoice> known) {
    try {
      return new Attempt(records, convert(records, known));
    } catch (ChunkValues.Unsettled later) {
      return new Attempt(records, null);
    }
  }

  private ChunkValues convert(ChunkRecords records, Map<Integer, NotationChoice> known)
      throws ChunkValues.Unsettled {
    ChunkValues values = new ChunkValues(records, mappings, target, known);
    if (totals != null) {
      records.withLabels(values::mayHaveLabel);
    }
    return values;
  }

  @Override
  public List<Integer> givenColumns() {
    return mappings.stream().map(ColumnMapping::place).toList();
  }

  @Override
  public @Nullable FileBatch next() {
    Attempt attempt = attempts.next();
    if (attempt == null) {

      if (totals != null) {
        totals.finish();
      }
      return null;
    }
    ChunkRecords records = attempt.records();
    long firstLine = nextLine;
    nextLine += records.lineCount();
    skipped.addAll(records.skipped(), firstLine);
    records.requireReadable(file, firstLine);
    List<FileBatch.Reject> unread =
        records.broken().stream()
            .map(each -> new FileBatch.Reject(firstLine + each.line(), each.fault(), each.text()))
            .toList();
    ChunkValues values = attempt.values() == null ? settled(records) : attempt.values();
    IntToLongFunction lineOf = row -> firstLine + records.lineOf(row);
    FileBatch batch =
        new FileBatch(values.rows(), lineOf, records::textOf, values.faults(), unread);
    // No row is to blame for that, so none is rejected for it.
    for (FileBatch.Reject reject : batch.rejects(values.faults())) {
      if (reject.fault().code() == ErrorCode.AMBIGUOUS_VALUE) {
        throw reject.fault().cause().at(placeOf(reject.line()));
      }
    }
    values.currencies().forEach(each -> requireSame(each, lineOf.applyAsLong(each.row())));
    if (totals != null) {
      totals.watch(records, values.faults().keySet());
    }
    return batch;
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

  private ChunkValues settled(ChunkRecords records) {
    while (true) {
      try {
        return convert(records, choices);
      } catch (ChunkValues.Unsettled e) {
        formats.settle(e.field);
        choices = formats.choices();
      }
    }
  }

  private String placeOf(long line) {
    return file + ", line " + line;
  }

  @Override
  public List<String> warnings() {
    return skipped.warnings(file);
  }

  @Override
  public void close() {
    try (source;
        formats) {
      attempts.close();
    }
  }
}
