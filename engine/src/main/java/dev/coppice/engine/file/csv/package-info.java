/**
 * Reads and writes CSV and other delimited text. Start with {@mapping
 * dev.coppice.engine.file.csv.CsvFormat}.
 */
@NullMarked
package dev.coppice.engine.file.csv;

import org.jspecify.annotations.NullMarked;
