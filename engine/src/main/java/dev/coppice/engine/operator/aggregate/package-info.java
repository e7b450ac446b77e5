/**
 * GROUP BY, and aggregates over window frames. Start with {@link
 * dev.coppice.engine.operator.aggregate.HashAggregation}.
 */
@NullMarked
package dev.coppice.engine.operator.aggregate;

import org.jspecify.annotations.NullMarked;
