/** The state of a session that planning and execution depend on. */
@NullMarked
package dev.coppice.planner.context;

import org.jspecify.annotations.NullMarked;
