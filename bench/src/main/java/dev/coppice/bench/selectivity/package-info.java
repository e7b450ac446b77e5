/** The scan's choice between bitmaps and column tests, beside each of them forced. */
@NullMarked
package dev.coppice.bench.selectivity;

import org.jspecify.annotations.NullMarked;
