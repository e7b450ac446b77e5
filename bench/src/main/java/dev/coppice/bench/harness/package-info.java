/**
 * Times queries through JDBC. A {@code Workspace} holds the two databases, {@code Race} runs the
 * queries on each {@code Entrant} in {@code Rounds}, and {@code Referee} judges the answers.
 */
@NullMarked
package dev.coppice.bench.harness;

import org.jspecify.annotations.NullMarked;
