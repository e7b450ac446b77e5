/** Passes that drop unused columns and compute repeated expressions once. */
@NullMarked
package dev.coppice.planner.optimize.projection;

import org.jspecify.annotations.NullMarked;
