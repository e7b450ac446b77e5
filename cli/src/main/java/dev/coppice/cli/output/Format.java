package dev.coppice.cli.output;

import java.io.IOException;
import java.io.Writer;
import java.sql.ResultSet;
import java.sql.SQLException;

/** The ways to print a result. */
public enum Format {
  TABLE,
  CSV,
  JSON;

  public void print(ResultSet result, Writer out) throws IOException, SQLException {
    TextRows rows = new TextRows(result);
    switch (this) {
      case TABLE -> new TablePrinter(rows, out).print();
      case CSV -> CsvPrinter.print(rows, out);
      case JSON -> JsonPrinter.print(rows, out);
    }
  }

  /** CSV and JSON are for programs, which want the rows and nothing else. */
  public void printUpdateCount(long count, Writer out) throws IOException {
    if (this == TABLE && count > 0) {
      out.write(TablePrinter.countOfRows(count) + " written\n");
    }
  }
}
