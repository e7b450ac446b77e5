/**
 * The commands, which carry out statements. A command works inside a transaction that the session
 * opens, and undoes if the command fails. The session's {@code StatementDispatcher} chooses it.
 */
@NullMarked
package dev.coppice.engine.command;

import org.jspecify.annotations.NullMarked;
