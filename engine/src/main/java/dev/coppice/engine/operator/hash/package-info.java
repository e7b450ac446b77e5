/**
 * The hash tables of joins and GROUP BY, which give each distinct key a number. Start with {@link
 * dev.coppice.engine.operator.hash.KeyTable}.
 */
@NullMarked
package dev.coppice.engine.operator.hash;

import org.jspecify.annotations.NullMarked;
