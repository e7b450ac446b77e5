/** The numbers, texts and values that the log's records and packed histograms are made of. */
@NullMarked
package dev.coppice.storage.format.codec;

import org.jspecify.annotations.NullMarked;
