/**
 * Reads and writes CSV and other delimited text. Start with {@link
 * dev.coppice.engine.file.csv.CsvFormat}.
 */
@NullMarked
package dev.coppice.engine.file.csv;

import org.jspecify.annotations.NullMarked;
