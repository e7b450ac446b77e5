/**
 * Plans materialized views: chooses what one stores, rewrites queries to read it, and builds the
 * queries that refresh it. Start with {@link dev.coppice.planner.view.ViewPlanner}.
 */
@NullMarked
package dev.coppice.planner.view;

import org.jspecify.annotations.NullMarked;
