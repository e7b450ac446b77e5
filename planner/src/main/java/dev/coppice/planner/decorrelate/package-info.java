/**
 * Turns correlated subqueries into joins. Start with {@link
 * dev.coppice.planner.decorrelate.DependentJoin}.
 */
@NullMarked
package dev.coppice.planner.decorrelate;

import org.jspecify.annotations.NullMarked;
