package dev.coppice.planner.statement;

import java.util.List;
import java.util.Set;

/**
 * A file in FROM.
 *
 * @param path or a pattern
 * @param columns those that its alias lists, if it does
 * @param namesUsed the names of columns anywhere in the statement, which may tell a header from a
 *     row
 */
public record FileReference(
    String path, FileOptions options, List<FileOptions.Listed> columns, Set<String> namesUsed) {}
