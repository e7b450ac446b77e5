/** Builds and renames plan nodes, for the binder and the optimizer alike. */
@NullMarked
package dev.coppice.planner.plan.build;

import org.jspecify.annotations.NullMarked;
