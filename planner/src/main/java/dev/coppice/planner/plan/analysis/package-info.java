/** Facts that follow from a plan: what can fail, where a column comes from, how large it is. */
@NullMarked
package dev.coppice.planner.plan.analysis;

import org.jspecify.annotations.NullMarked;
