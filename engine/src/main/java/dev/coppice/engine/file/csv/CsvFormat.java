package dev.coppice.engine.file.csv;

import com.google.common.collect.Sets;
import dev.coppice.engine.file.Contents;
import dev.coppice.engine.file.FileColumn;
import dev.coppice.engine.file.FileFormat;
import dev.coppice.engine.file.Link;
import dev.coppice.engine.file.Option;
import dev.coppice.engine.file.Options;
import dev.coppice.engine.file.RowEncoder;
import dev.coppice.engine.file.RowReader;
import dev.coppice.engine.file.Target;
import dev.coppice.engine.schedule.StatementControl;
import dev.coppice.storage.catalog.Column;
import dev.coppice.storage.error.Maximum;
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
  public Set<Option> readOptions() {
    return EnumSet.range(Option.DELIMITER, Option.ENCODING);
  }

  /**
   * It reads the whole file: a type that held only for the first rows would round or refuse later
   * ones.
   */
  @Override
  public Contents contentsOf(Path file, Options options, StatementControl control) {
    Function<Set<String>, Preamble> opener =
        skipped -> Preamble.open(file, options, null, skipped, new SkippedLines());
    Totals totals = new Totals(file, options, () -> opener.apply(Set.of()).records(), control);
    Preamble preamble = opener.apply(totals.skipped());
    try (RecordSource source = preamble.records()) {

      Maximum.COLUMNS.check(preamble.names().size());
      List<TypeGuess> guesses =
          preamble.names().stream()
              .map(name -> new TypeGuess(options, source.shape().shownDelimiter()))
              .toList();
      long line = source.shape().firstLine();
      for (Chunk chunk = source.next(); chunk != null; chunk = source.next()) {
        control.check();
        Records records = new Records(chunk, source.shape());
        for (Records.Broken broken : records.broken()) {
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
      return new Contents(columns, preamble.hasHeader(), preamble.doubt(), OptionalLong.empty());
    }
  }

  @Override
  public Set<Option> writeOptions() {
    return Sets.difference(
        readOptions(), EnumSet.of(Option.SKIP, Option.TRIM, Option.TOTALS, Option.TIMEZONE));
  }

  @Override
  public RowEncoder encoder(Path file, Options options, List<Column> columns) {
    return new CsvEncoder(file, options, columns);
  }

  @Override
  public RowReader open(Path file, Options options, Target target, StatementControl control) {
    // The masks are checked before a file is open.
    target.columns().forEach(column -> Spelling.of(column.type(), options));
    return new CsvReader(file, options, target, null, control);
  }

  @Override
  public RowReader scan(
      Path file, Options options, Target target, List<Link> wanted, StatementControl control) {
    return new CsvReader(file, options, target, wanted, control);
  }
}
