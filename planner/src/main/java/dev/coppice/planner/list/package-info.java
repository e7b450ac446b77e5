/** Cheap operations on short lists. */
@NullMarked
package dev.coppice.planner.list;

import org.jspecify.annotations.NullMarked;
