package dev.coppice.engine.file.csv;

import com.google.common.collect.Sets;
import dev.coppice.engine.file.ColumnMapping;
import dev.coppice.engine.file.CopyOption;
import dev.coppice.engine.file.CopyOptions;
import dev.coppice.engine.file.FileColumn;
import dev.coppice.engine.file.FileContents;
import dev.coppice.engine.file.FileFormat;
import dev.coppice.engine.file.LoadTarget;
import dev.coppice.engine.file.RowEncoder;
import dev.coppice.engine.file.RowReader;
import dev.coppice.engine.file.csv.detect.DialectSniffer;
import dev.coppice.engine.file.csv.detect.TotalsFilter;
import dev.coppice.engine.file.csv.detect.TypeSniffer;
import dev.coppice.engine.file.csv.read.Chunk;
import dev.coppice.engine.file.csv.read.ChunkRecords;
import dev.coppice.engine.file.csv.read.RecordSource;
import dev.coppice.engine.file.csv.read.SkippedLines;
import dev.coppice.engine.file.csv.value.Notation;
import dev.coppice.engine.runtime.schedule.StatementControl;
import dev.coppice.storage.catalog.table.Column;
import dev.coppice.storage.core.error.ProductLimit;
import dev.coppice.storage.core.work.YieldPoint;
import java.nio.file.Path;
import java.util.EnumSet;
import java.util.List;
import java.util.OptionalLong;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.IntStream;

/** Delimited text, perhaps packed with gzip. */
public final class CsvFormat implements FileFormat {
  @Override
  public Set<CopyOption> readOptions() {
    return EnumSet.range(CopyOption.DELIMITER, CopyOption.ENCODING);
  }

  /**
   * It reads the whole file: a type that held only for the first rows would round or refuse later
   * ones.
   */
  @Override
  public FileContents contentsOf(Path file, CopyOptions options, StatementControl control) {
    Function<Set<String>, DialectSniffer> opener =
        skipped -> DialectSniffer.open(file, options, null, skipped, new SkippedLines());
    TotalsFilter totals = new TotalsFilter(file, options, () -> opener.apply(Set.of()).records());
    DialectSniffer preamble = opener.apply(totals.skipped());
    try (RecordSource source = preamble.records()) {

      ProductLimit.COLUMNS.check(preamble.names().size());
      List<TypeSniffer> guesses =
          preamble.names().stream()
              .map(name -> new TypeSniffer(options, source.shape().shownDelimiter()))
              .toList();
      long line = source.shape().firstLine();
      for (Chunk chunk = source.next(); chunk != null; chunk = source.next()) {
        YieldPoint.pass();
        ChunkRecords records = new ChunkRecords(chunk, source.shape());
        for (ChunkRecords.Broken broken : records.broken()) {
          if (broken.isFatal()) {
            throw broken.fault().cause().at(file + ", line " + (line + broken.line()));
          }
        }
        line += records.lineCount();
        totals.watch(records, Set.of());
        for (int field = 0; field < guesses.size(); field++) {
          guesses.get(field).add(records.cells(field));
        }
      }
      totals.finish();
      List<FileColumn> columns =
          IntStream.range(0, guesses.size())
              .mapToObj(field -> guesses.get(field).column(preamble.names().get(field)))
              .toList();
      return new FileContents(
          columns, preamble.hasHeader(), preamble.doubt(), OptionalLong.empty());
    }
  }

  @Override
  public Set<CopyOption> writeOptions() {
    return Sets.difference(
        readOptions(),
        EnumSet.of(CopyOption.SKIP, CopyOption.TRIM, CopyOption.TOTALS, CopyOption.TIMEZONE));
  }

  @Override
  public RowEncoder encoder(Path file, CopyOptions options, List<Column> columns) {
    return new CsvEncoder(file, options, columns);
  }

  @Override
  public RowReader open(
      Path file, CopyOptions options, LoadTarget target, StatementControl control) {
    // The masks are checked before a file is open.
    target.columns().forEach(column -> Notation.of(column.type(), options));
    return new CsvReader(file, options, target, null, control);
  }

  @Override
  public RowReader scan(
      Path file,
      CopyOptions options,
      LoadTarget target,
      List<ColumnMapping> wanted,
      StatementControl control) {
    return new CsvReader(file, options, target, wanted, control);
  }
}
