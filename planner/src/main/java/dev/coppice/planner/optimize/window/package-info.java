/** The pass that spares windows work. */
@NullMarked
package dev.coppice.planner.optimize.window;

import org.jspecify.annotations.NullMarked;
