/** Encodes numbers, texts and SQL values as bytes, for the log and for histograms. */
@NullMarked
package dev.coppice.storage.format.codec;

import org.jspecify.annotations.NullMarked;
