/**
 * Limits the size of what planning builds, and keeps deep statements from overflowing the stack.
 */
@NullMarked
package dev.coppice.planner.budget;

import org.jspecify.annotations.NullMarked;
