/**
 * What a materialized view stores. Start with {@link dev.coppice.planner.view.definition.Rollup}.
 */
@NullMarked
package dev.coppice.planner.view.definition;

import org.jspecify.annotations.NullMarked;
