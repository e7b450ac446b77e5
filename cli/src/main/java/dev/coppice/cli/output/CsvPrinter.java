package dev.coppice.cli.output;

import de.siegmar.fastcsv.writer.CsvWriter;
import de.siegmar.fastcsv.writer.LineDelimiter;
import de.siegmar.fastcsv.writer.QuoteStrategies;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.io.Writer;
import java.sql.SQLException;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A header and a record for each row. NULL is an empty field, and the empty text is {@code ""}. */
final class CsvPrinter {
  private CsvPrinter() {}

  static void print(TextRows rows, Writer out) throws IOException, SQLException {
    CsvWriter csv =
        CsvWriter.builder()
            .lineDelimiter(LineDelimiter.LF)
            .quoteStrategy(QuoteStrategies.EMPTY)
            .bufferSize(0)
            .build(out);
    try {
      csv.writeRecord(rows.labels());
      List<@Nullable String> row;
      while ((row = rows.next()) != null) {
        csv.writeRecord(row);
      }
    } catch (UncheckedIOException e) {
      throw e.getCause();
    }
  }
}
