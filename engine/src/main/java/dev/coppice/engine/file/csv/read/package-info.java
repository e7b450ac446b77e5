/** Cuts delimited text into chunks, records and fields. */
@NullMarked
package dev.coppice.engine.file.csv.read;

import org.jspecify.annotations.NullMarked;
