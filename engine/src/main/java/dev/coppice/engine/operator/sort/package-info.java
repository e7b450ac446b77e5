/** ORDER BY, whole or for the first few rows. */
@NullMarked
package dev.coppice.engine.operator.sort;

import org.jspecify.annotations.NullMarked;
