/**
 * The compression that Parquet and Arrow files use. The libraries for Snappy and Zstandard load
 * native code or call {@code Unsafe}, of which newer JDKs warn on the console; so these are our
 * own.
 *
 * <p>A decoder fills an array of the known size exactly. Damaged input ends in an unchecked
 * exception, such as one for an index out of bounds.
 */
@NullMarked
package dev.coppice.engine.file.codec;

import org.jspecify.annotations.NullMarked;
