package dev.coppice.planner.statement;

import java.util.List;

/**
 * A statement and its bind variables.
 *
 * @param parameters in order of first appearance: {@code ?}, or a name without its colon and in
 *     upper case. A name that is used twice is one parameter.
 */
public record ParsedStatement(String text, Statement statement, List<String> parameters) {}
