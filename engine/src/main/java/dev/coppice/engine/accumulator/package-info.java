/**
 * The running states of aggregate functions, each for all the groups of one thread. Start with
 * {@link dev.coppice.engine.accumulator.Accumulator}.
 */
@NullMarked
package dev.coppice.engine.accumulator;

import org.jspecify.annotations.NullMarked;
