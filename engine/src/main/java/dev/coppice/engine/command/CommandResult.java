package dev.coppice.engine.command;

import java.util.List;

/** What a statement gives back. */
public sealed interface CommandResult permits ResultCursor, CommandResult.RowCount {
  /** How many rows a statement changed, and what else its user should know. */
  record RowCount(long rows, List<String> warnings) implements CommandResult {
    public RowCount(long rows) {
      this(rows, List.of());
    }
  }
}
