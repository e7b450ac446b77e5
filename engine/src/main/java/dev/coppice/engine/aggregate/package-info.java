/**
 * GROUP BY, and aggregates over window frames. Start with {@link
 * dev.coppice.engine.aggregate.Aggregation}.
 */
@NullMarked
package dev.coppice.engine.aggregate;

import org.jspecify.annotations.NullMarked;
