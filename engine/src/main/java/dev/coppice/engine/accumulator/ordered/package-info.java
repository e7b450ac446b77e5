/** The aggregates that need a group's values in order: percentiles, the mode and lists. */
@NullMarked
package dev.coppice.engine.accumulator.ordered;

import org.jspecify.annotations.NullMarked;
