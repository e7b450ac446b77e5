/**
 * Times queries through JDBC. A {@code BenchDirectory} holds the two databases, {@code Race} runs
 * the queries on each {@code Contender} in {@code Interleaving}, and {@code AnswerVerifier} judges
 * the answers.
 */
@NullMarked
package dev.coppice.bench.harness;

import org.jspecify.annotations.NullMarked;
