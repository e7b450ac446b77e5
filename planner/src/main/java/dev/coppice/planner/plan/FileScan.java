package dev.coppice.planner.plan;

import dev.coppice.planner.expression.Variable;
import dev.coppice.planner.plan.scan.FileRows;
import java.util.List;

/**
 * Reads files outside the database.
 *
 * @param positions for each output, its place among the files' columns
 */
public record FileScan(
    FileRows files, String alias, List<Variable> outputs, List<Integer> positions)
    implements Plan {}
