/**
 * The JDBC driver: a thin layer that turns calls into those of a session, and failures into
 * SQLExceptions. The classes named {@code Coppice...} hold the logic; the abstract ones hold the
 * parts of the interfaces that are constant, derived or refused. Start with {@link
 * dev.coppice.engine.jdbc.CoppiceDriver}.
 */
@NullMarked
package dev.coppice.engine.jdbc;

import org.jspecify.annotations.NullMarked;
