package dev.coppice.engine.file.csv;

import com.google.common.collect.Sets;
import dev.coppice.engine.file.CopyOption;
import dev.coppice.engine.file.CopyOptions;
import dev.coppice.engine.file.FileColumn;
import dev.coppice.engine.file.FileFormat;
import dev.coppice.engine.file.RowEncoder;
import dev.coppice.engine.file.RowReader;
import dev.coppice.engine.file.csv.detect.CsvSniffer;
import dev.coppice.engine.file.csv.detect.TotalsFilter;
import dev.coppice.engine.file.csv.detect.TypeSniffer;
import dev.coppice.engine.file.csv.read.ChunkRecords;
import dev.coppice.engine.file.csv.read.Chunker;
import dev.coppice.engine.file.csv.value.Notation;
import dev.coppice.engine.runtime.schedule.StatementControl;
import dev.coppice.storage.catalog.table.Column;
import dev.coppice.storage.core.error.ProductLimit;
import java.nio.file.Path;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;

/** Delimited text, perhaps compressed with gzip. */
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
  public Contents contentsOf(Path file, CopyOptions options, StatementControl control) {
    CsvSniffer sniffer = new CsvSniffer(file, options, null);
    TotalsFilter totals = new TotalsFilter(sniffer);
    CsvSniffer.Result sniffed = sniffer.open(totals.skipped());
    try (Chunker rows = sniffed.rows()) {
      ProductLimit.COLUMNS.check(sniffed.names().size());
      String delimiter = rows.layout().shownDelimiter();
      List<TypeSniffer> types =
          sniffed.names().stream().map(name -> new TypeSniffer(name, options, delimiter)).toList();

      long firstLine = rows.layout().firstLine();
      long count = 0;
      try (ChunkTasks<ChunkRecords> chunks =
          new ChunkTasks<>(
              rows,
              chunk -> () -> new ChunkRecords(chunk, rows.layout()).withLabels(position -> true),
              control)) {
        for (ChunkRecords records = chunks.next(); records != null; records = chunks.next()) {
          records.requireReadable(file, firstLine);
          totals.watch(records, Set.of());
          for (int field = 0; field < types.size(); field++) {
            types.get(field).add(records.cells(field));
          }
          firstLine += records.lineCount();
          count += records.size();
        }
      }
      totals.finish();
      List<FileColumn> columns = types.stream().map(TypeSniffer::column).toList();
      return new Contents(columns, sniffed.hasHeader(), sniffed.doubt(), count, sniffed.start());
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
  public RowReader open(Request request) {
    // The masks are checked before a file is open.
    request.target().columns().forEach(column -> Notation.of(column.type(), request.options()));
    return new CsvReader(request);
  }
}
