/** Chooses an encoding for each column of a new segment, and makes its bytes and its zone map. */
@NullMarked
package dev.coppice.storage.format.encode;

import org.jspecify.annotations.NullMarked;
