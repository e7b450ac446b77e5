/**
 * Describes a plan in the layout of DBMS_XPLAN, from the records that run and nothing else. Start
 * with {@link dev.coppice.planner.explain.Explanation}.
 */
@NullMarked
package dev.coppice.planner.explain;

import org.jspecify.annotations.NullMarked;
