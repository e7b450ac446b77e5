/**
 * Pipelines of operators, cut into morsels and run on the scheduler. Start with {@link
 * dev.coppice.engine.runtime.pipeline.Pipeline}.
 */
@NullMarked
package dev.coppice.engine.runtime.pipeline;

import org.jspecify.annotations.NullMarked;
