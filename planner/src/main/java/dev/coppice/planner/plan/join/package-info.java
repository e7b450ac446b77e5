/** The parts of a join node: its kind, its keys and its inequalities. */
@NullMarked
package dev.coppice.planner.plan.join;

import org.jspecify.annotations.NullMarked;
