/**
 * From text to statement records, and from a parsed query to Calcite's nodes. The syntax is in
 * {@code Coppice.g4}. Start with {@link dev.coppice.planner.parse.StatementParser}.
 */
@NullMarked
package dev.coppice.planner.parse;

import org.jspecify.annotations.NullMarked;
