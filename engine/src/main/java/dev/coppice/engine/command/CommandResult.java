package dev.coppice.engine.command;

import java.util.List;

/** What a statement gives back. */
public sealed interface CommandResult permits ResultCursor, CommandResult.UpdateCount {

  /** How many rows a statement changed, and what else its user should know. */
  record UpdateCount(long rows, List<String> warnings) implements CommandResult {
    /** Of a statement that neither returns rows nor changes any. */
    public static final UpdateCount NONE = new UpdateCount(0, List.of());
  }
}
