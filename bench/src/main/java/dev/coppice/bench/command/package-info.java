/** The subcommands of {@code coppice bench} and their options. Start at {@code RaceCommand}. */
@NullMarked
package dev.coppice.bench.command;

import org.jspecify.annotations.NullMarked;
