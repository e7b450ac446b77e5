/**
 * What a SQL text asks for, as plain records. Names are already folded to upper case, and nothing
 * is yet checked against the catalog. Start with {@link dev.coppice.planner.statement.Statement}.
 */
@NullMarked
package dev.coppice.planner.statement;

import org.jspecify.annotations.NullMarked;
