package dev.coppice.cli.output;

/** The ways to print a result. CSV and JSON are for programs, which want the rows and no more. */
public enum OutputFormat {
  TABLE,
  CSV,
  JSON
}
