/** From SQL text to a plan that is ready to run. Start with {@link dev.coppice.planner.Planner}. */
@NullMarked
package dev.coppice.planner;

import org.jspecify.annotations.NullMarked;
