package dev.coppice.engine.file.csv.read;

import java.util.List;
import java.util.Set;

/**
 * What the sniffers found at the start of a file, which is needed to split all its records.
 *
 * @param width the number of fields
 * @param padded the fields whose blanks at either end are layout, if not all are
 * @param header the header's line, if it can be told from a row when it comes again; or else empty
 * @param totals the lines of totals that are to be skipped
 * @param isSpool whether the header is underlined, as in a report that may have pages and a footer
 * @param nullText what stands for NULL, beside nothing
 * @param takesEmptyRows whether a record without any value is a row of NULLs
 * @param quotesHeader whether all names are quoted, as by databases and not by spreadsheets
 * @param firstLine the number of the line at which the records begin
 */
public record CsvLayout(
    CsvDialect dialect,
    int width,
    List<Integer> padded,
    String header,
    Set<String> totals,
    boolean isSpool,
    String nullText,
    boolean takesEmptyRows,
    boolean quotesHeader,
    long firstLine) {
  /** The delimiter that the file shows, which is none if it has one column. */
  public String shownDelimiter() {
    return width > 1 ? dialect.delimiter() : "";
  }

  /** Whether this is a format in which a number's dot is its decimal point. */
  public boolean impliesPoint() {
    return shownDelimiter().equals(",") || (quotesHeader && !shownDelimiter().equals(";"));
  }
}
