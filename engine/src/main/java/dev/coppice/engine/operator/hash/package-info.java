/**
 * Numbers the distinct keys of rows, for joins and grouping. Start with {@link
 * dev.coppice.engine.operator.hash.KeyTable}.
 */
@NullMarked
package dev.coppice.engine.operator.hash;

import org.jspecify.annotations.NullMarked;
