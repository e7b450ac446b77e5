/**
 * What a name in FROM can stand for: a table, a view, a file, a system view or a table function.
 * Start with {@link dev.coppice.planner.resolve.NameResolver}.
 */
@NullMarked
package dev.coppice.planner.resolve;

import org.jspecify.annotations.NullMarked;
