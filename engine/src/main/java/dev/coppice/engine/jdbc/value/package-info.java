/** Converts between SQL values and Java objects. */
@NullMarked
package dev.coppice.engine.jdbc.value;

import org.jspecify.annotations.NullMarked;
