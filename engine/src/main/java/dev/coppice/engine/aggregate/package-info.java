/**
 * GROUP BY and the aggregate functions. Start with {@link
 * dev.coppice.engine.aggregate.Aggregation}.
 */
@NullMarked
package dev.coppice.engine.aggregate;

import org.jspecify.annotations.NullMarked;
