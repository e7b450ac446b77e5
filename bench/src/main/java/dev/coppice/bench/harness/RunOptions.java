package dev.coppice.bench.harness;

/**
 * How often and how long queries run.
 *
 * @param warmUp untimed passes over all queries
 * @param runs timed runs of each query
 */
public record RunOptions(Repetitions warmUp, Repetitions runs, int timeOutSeconds) {}
