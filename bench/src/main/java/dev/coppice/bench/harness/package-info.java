/**
 * Runs a suite on Coppice and DuckDB through JDBC. {@code Loader} fills the two databases of a
 * {@code Workspace}, {@code Race} times the queries, {@code Referee} judges the answers, and {@code
 * Report} prints.
 */
@NullMarked
package dev.coppice.bench.harness;

import org.jspecify.annotations.NullMarked;
