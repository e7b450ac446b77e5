package dev.coppice.engine.command.ddl;

import dev.coppice.engine.command.CommandContext;
import dev.coppice.planner.statement.Definition;
import dev.coppice.storage.catalog.change.SequenceChange.CreateSequence;
import dev.coppice.storage.catalog.change.SequenceChange.DropSequence;
import dev.coppice.storage.catalog.table.Column;

/** CREATE SEQUENCE and DROP SEQUENCE. */
public final class SequenceCommands {
  private SequenceCommands() {}

  public static void create(Definition.CreateSequence create, CommandContext context) {
    if (!create.ifNotExists() || context.snapshot().findSequence(create.sequence()).isEmpty()) {
      context
          .transaction()
          .apply(new CreateSequence(create.options().toSequence(create.sequence())));
    }
  }

  public static void drop(Definition.DropSequence drop, CommandContext context) {
    if (!drop.ifExists() || context.snapshot().kindOf(drop.sequence()).isPresent()) {
      context.transaction().apply(new DropSequence(drop.sequence()));
    }
  }

  /** Drops the sequence, if any, of a column that is gone. */
  static void dropIdentityOf(Column column, CommandContext context) {
    if (column.identity() != null) {
      context.transaction().apply(new DropSequence(column.identity().sequence()));
    }
  }
}
