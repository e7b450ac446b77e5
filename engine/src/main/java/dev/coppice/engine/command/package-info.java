/**
 * What each statement does, one class for each. A command works inside a transaction that the
 * session opens, and undoes if the command fails. Start with {@link
 * dev.coppice.engine.session.StatementDispatcher}.
 */
@NullMarked
package dev.coppice.engine.command;

import org.jspecify.annotations.NullMarked;
