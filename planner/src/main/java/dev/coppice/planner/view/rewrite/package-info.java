/**
 * Query rewrite: reads a materialized view in place of its tables wherever that gives the same
 * answer. Start with {@link dev.coppice.planner.view.rewrite.ViewRewriter}.
 */
@NullMarked
package dev.coppice.planner.view.rewrite;

import org.jspecify.annotations.NullMarked;
