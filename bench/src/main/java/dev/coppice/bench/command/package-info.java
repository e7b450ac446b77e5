/** What the subcommands share: options, loading and timing. Start at {@code QueryCommand}. */
@NullMarked
package dev.coppice.bench.command;

import org.jspecify.annotations.NullMarked;
