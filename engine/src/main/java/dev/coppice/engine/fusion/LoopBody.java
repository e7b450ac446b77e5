package dev.coppice.engine.fusion;

import java.util.List;

/**
 * What a loop does with a program's results, as Java statements. They see the row's number as
 * {@code row}, and the caller's arrays as {@code outputs}.
 *
 * @param results the registers that they read, or whose bounds the caller asks for
 * @param after ends by returning a long
 */
public record LoopBody(List<Register> results, String before, String forEachRow, String after) {}
