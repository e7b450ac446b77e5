/**
 * Finds a join's build rows by their keys and bounds. The structures are sized once, filled by all
 * threads, and point to the rows where they lie. Start with {@link
 * dev.coppice.engine.operator.join.table.JoinTable}.
 */
@NullMarked
package dev.coppice.engine.operator.join.table;

import org.jspecify.annotations.NullMarked;
