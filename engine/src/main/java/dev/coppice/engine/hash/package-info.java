/**
 * Numbers the distinct keys of rows, for joins and grouping. Start with {@link
 * dev.coppice.engine.hash.KeyTable}.
 */
@NullMarked
package dev.coppice.engine.hash;

import org.jspecify.annotations.NullMarked;
