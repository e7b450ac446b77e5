/**
 * Pipelines of operators, cut into morsels and run on the scheduler. Start with {@link
 * dev.coppice.engine.pipeline.Flow}.
 */
@NullMarked
package dev.coppice.engine.pipeline;

import org.jspecify.annotations.NullMarked;
