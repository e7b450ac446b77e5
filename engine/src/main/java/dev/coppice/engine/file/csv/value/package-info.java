/** Reads numbers and dates in the notations that people use. */
@NullMarked
package dev.coppice.engine.file.csv.value;

import org.jspecify.annotations.NullMarked;
