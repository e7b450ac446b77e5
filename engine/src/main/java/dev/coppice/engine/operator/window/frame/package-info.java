/**
 * Aggregates over window frames that do better than merging states. Start with {@link
 * dev.coppice.engine.operator.window.frame.FrameFunctions}.
 */
@NullMarked
package dev.coppice.engine.operator.window.frame;

import org.jspecify.annotations.NullMarked;
