/**
 * Runs a plan: builds a pipeline for each node, with the larger operators in the packages below.
 * Start with {@link dev.coppice.engine.operator.Execution}.
 */
@NullMarked
package dev.coppice.engine.operator;

import org.jspecify.annotations.NullMarked;
