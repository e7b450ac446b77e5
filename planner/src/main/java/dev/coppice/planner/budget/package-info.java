/** Keeps the planning of one statement within its time, its stack and its size. */
@NullMarked
package dev.coppice.planner.budget;

import org.jspecify.annotations.NullMarked;
