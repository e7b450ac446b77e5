package dev.coppice.engine.command.ddl;

import dev.coppice.engine.command.CommandContext;
import dev.coppice.engine.command.view.MaterializedViewCommands;
import dev.coppice.planner.statement.Definition;
import dev.coppice.storage.catalog.change.SchemaChange.CreateSchema;
import dev.coppice.storage.catalog.change.SchemaChange.DropSchema;
import dev.coppice.storage.catalog.change.ViewChange.DropView;

/** CREATE SCHEMA and DROP SCHEMA. */
public final class SchemaCommands {
  private SchemaCommands() {}

  public static void create(Definition.CreateSchema create, CommandContext context) {
    if (!create.ifNotExists() || !context.snapshot().schemas().contains(create.schema())) {
      context.transaction().apply(new CreateSchema(create.schema()));
    }
  }

  public static void drop(Definition.DropSchema drop, CommandContext context) {
    if (drop.ifExists() && !context.snapshot().schemas().contains(drop.schema())) {
      return;
    }
    if (drop.cascade()) {
      MaterializedViewCommands.dropAllIn(drop.schema(), context);
      context.snapshot().objectsIn(drop.schema()).forEach(object -> dropObject(object, context));
    }
    context.transaction().apply(new DropSchema(drop.schema()));
  }

  /** Tables come first, and so an identity column's sequence is gone when its turn comes. */
  private static void dropObject(String name, CommandContext context) {
    if (context.snapshot().findTable(name).isPresent()) {
      DropTableCommand.run(new Definition.DropTable(name, false, true), context);
    } else if (context.snapshot().findView(name).isPresent()) {
      context.transaction().apply(new DropView(name));
    } else {
      SequenceCommands.drop(new Definition.DropSequence(name, true), context);
    }
  }
}
