/**
 * The JDBC driver: a thin layer that turns calls into those of a session, and failures into
 * SQLExceptions. Its classes are public so that tools can call them by reflection. The methods that
 * are constant, derived or refused are in {@code jdbc.base}. Start with {@link
 * dev.coppice.engine.jdbc.CoppiceDriver}.
 */
@NullMarked
package dev.coppice.engine.jdbc;

import org.jspecify.annotations.NullMarked;
