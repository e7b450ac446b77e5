package dev.coppice.planner.statement;

import java.util.Map;

/**
 * One call of a procedure. Its arguments go by their parameters' names, in upper case.
 *
 * @param constants those that are a constant of the package, such as {@code DBMS_STATS.AUTO_DEGREE}
 * @param expressions the others
 */
public record ProcedureCall(
    Routine routine, Map<String, String> constants, Map<String, Query> expressions) {}
