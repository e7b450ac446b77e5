/** The JDBC methods that are constant, derived from other methods, or refused. */
@NullMarked
package dev.coppice.engine.jdbc.base;

import org.jspecify.annotations.NullMarked;
