package dev.coppice.engine.file;

/** The options of COPY, and of a file in FROM. */
public enum CopyOption {
  FORMAT,
  DELIMITER,
  QUOTE,
  HEADER,
  SKIP,
  TRIM,
  NULL,
  DATEFORMAT,
  TIMESTAMPFORMAT,
  DECIMAL_SEPARATOR,
  TOTALS,
  TIMEZONE,
  ENCODING,
  TYPES,
  IGNORE,
  REJECTS,
  REJECT_LIMIT,
  COMPRESSION,
  OVERWRITE;

  boolean listsColumns() {
    return this == TYPES || this == IGNORE;
  }
}
