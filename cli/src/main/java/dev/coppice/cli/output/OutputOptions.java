package dev.coppice.cli.output;

import java.io.IOException;
import java.io.Writer;
import java.sql.SQLException;
import java.util.function.BooleanSupplier;

/**
 * How results are printed.
 *
 * @param heading whether a table or CSV starts with the names of its columns
 * @param feedback whether the table format counts the rows returned or written
 */
public record OutputOptions(OutputFormat format, boolean heading, boolean feedback) {
  public static OutputOptions of(OutputFormat format) {
    return new OutputOptions(format, true, true);
  }

  /** {@code isScreen} is asked only if it matters, as finding out may be slow. */
  public void print(TextRows rows, Writer out, BooleanSupplier isScreen)
      throws IOException, SQLException {
    switch (format) {
      case TABLE -> new TablePrinter(rows, this, out).print();
      case CSV -> CsvPrinter.print(rows, heading, out, isScreen);
      case JSON -> JsonPrinter.print(rows, out);
    }
  }

  public void printUpdateCount(long count, Writer out) throws IOException {
    if (format == OutputFormat.TABLE && feedback && count > 0) {
      out.write(TablePrinter.countOfRows(count) + " written\n");
    }
  }
}
