package dev.coppice.engine.statistics;

import dev.coppice.engine.statistics.preference.MethodOpt;
import dev.coppice.storage.catalog.table.Partition;
import java.util.List;
import java.util.Map;

/**
 * What is asked of the leaves of one table.
 *
 * @param sizes by position, for the columns that are mentioned; the others stay as they are
 * @param percent the share of rows to read; 0 to leave that open
 * @param isIncremental whether a leaf that has not changed may keep what it has
 */
public record GatherRequest(
    List<Partition> leaves,
    Map<Integer, MethodOpt.Size> sizes,
    double percent,
    boolean isIncremental) {}
