package dev.coppice.engine.command;

import dev.coppice.planner.statement.Definition;
import dev.coppice.storage.catalog.Column;
import dev.coppice.storage.catalog.CreateSequence;
import dev.coppice.storage.catalog.DropSequence;

/** CREATE SEQUENCE and DROP SEQUENCE. */
final class SequenceCommands {
  private SequenceCommands() {}

  static void create(Definition.CreateSequence create, Context context) {
    if (!create.ifNotExists() || context.snapshot().findSequence(create.sequence()).isEmpty()) {
      context
          .transaction()
          .apply(new CreateSequence(create.options().toSequence(create.sequence())));
    }
  }

  static void drop(Definition.DropSequence drop, Context context) {
    if (!drop.ifExists() || context.snapshot().kindOf(drop.sequence()).isPresent()) {
      context.transaction().apply(new DropSequence(drop.sequence()));
    }
  }

  /** Drops the sequence, if any, of a column that is gone. */
  static void dropIdentityOf(Column column, Context context) {
    if (column.identity() != null) {
      context.transaction().apply(new DropSequence(column.identity().sequence()));
    }
  }
}
