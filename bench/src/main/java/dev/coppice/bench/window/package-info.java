/**
 * The rolling window: four years of monthly partitions, a quarter's report and the monthly roll.
 */
@NullMarked
package dev.coppice.bench.window;

import org.jspecify.annotations.NullMarked;
