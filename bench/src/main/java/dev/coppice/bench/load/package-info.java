/** Fills the two databases with a suite's rows. Start at {@code Loader}. */
@NullMarked
package dev.coppice.bench.load;

import org.jspecify.annotations.NullMarked;
