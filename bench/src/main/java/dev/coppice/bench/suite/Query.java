package dev.coppice.bench.suite;

import java.util.List;

/**
 * A query that both engines run.
 *
 * @param sortColumns the labels of the result columns that it orders by
 */
public record Query(String name, String sql, List<String> sortColumns) {}
