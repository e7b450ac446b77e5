/**
 * Turns text into statement records. A query stays a parse tree until it is bound. The syntax is in
 * {@code Coppice.g4}. Start with {@link dev.coppice.planner.parse.StatementParser}.
 */
@NullMarked
package dev.coppice.planner.parse;

import org.jspecify.annotations.NullMarked;
