/**
 * Times queries through JDBC. A {@code BenchDirectory} holds the two databases, {@code QueryRunner}
 * runs the queries on each {@code Target} in turn, and {@code AnswerVerifier} checks the answers.
 * {@code Loader} fills the databases.
 */
@NullMarked
package dev.coppice.bench.harness;

import org.jspecify.annotations.NullMarked;
