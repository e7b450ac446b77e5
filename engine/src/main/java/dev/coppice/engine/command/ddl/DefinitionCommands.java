package dev.coppice.engine.command.ddl;

import dev.coppice.engine.command.CommandContext;
import dev.coppice.engine.command.view.RefreshCommands;
import dev.coppice.engine.command.view.ViewCommands;
import dev.coppice.planner.statement.Definition;
import dev.coppice.storage.catalog.change.Change;
import dev.coppice.storage.catalog.change.SchemaChange.CreateSchema;
import dev.coppice.storage.catalog.change.SequenceChange.CreateSequence;

/** Runs each kind of definition. The shortest are carried out here. */
public final class DefinitionCommands implements Definition.Visitor {
  private final CommandContext context;
  private long rowsAdded;

  private DefinitionCommands(CommandContext context) {
    this.context = context;
  }

  /** Returns the number of rows added, which only CREATE TABLE AS does. */
  public static long run(Definition definition, CommandContext context) {
    DefinitionCommands commands = new DefinitionCommands(context);
    definition.accept(commands);
    return commands.rowsAdded;
  }

  @Override
  public void visit(Definition.CreateTable create) {
    rowsAdded = CreateTableCommand.run(create, context);
  }

  @Override
  public void visit(Definition.AlterTable alter) {
    AlterTableCommand.run(alter, context);
  }

  @Override
  public void visit(Definition.Truncate truncate) {
    TableCommands.truncate(truncate, context);
  }

  @Override
  public void visit(Definition.Comment comment) {
    TableCommands.comment(comment, context);
  }

  @Override
  public void visit(Definition.CreateIndex create) {
    IndexCommands.create(create, context);
  }

  @Override
  public void visit(Definition.RebuildIndex rebuild) {
    IndexCommands.rebuild(rebuild, context);
  }

  @Override
  public void visit(Definition.CreateView create) {
    ViewCommands.create(create, context);
  }

  @Override
  public void visit(Definition.CreateMaterializedView create) {
    ViewCommands.createMaterialized(create, context);
  }

  @Override
  public void visit(Definition.AlterMaterializedView alter) {
    ViewCommands.alterMaterialized(alter, context);
  }

  @Override
  public void visit(Definition.RefreshMaterializedView refresh) {
    RefreshCommands.run(refresh, context);
  }

  @Override
  public void visit(Definition.Rename rename) {
    if (context.snapshot().findView(rename.object()).isPresent()) {
      ViewCommands.rename(rename, context);
    } else {
      context.apply(Change.renameTable(rename.object(), rename.newName()));
    }
  }

  /** Only checks the name. Oracle keeps logs on materialized views too, for nested ones. */
  @Override
  public void visit(Definition.ViewLog log) {
    if (context.snapshot().materialized().find(log.table()).isEmpty()) {
      context.snapshot().table(log.table());
    }
  }

  @Override
  public void visit(Definition.CreateSequence create) {
    if (!create.ifNotExists() || context.snapshot().findSequence(create.sequence()).isEmpty()) {
      context.apply(new CreateSequence(create.options().toSequence(create.sequence())));
    }
  }

  @Override
  public void visit(Definition.CreateSchema create) {
    if (!create.ifNotExists() || !context.snapshot().schemas().contains(create.schema())) {
      context.apply(new CreateSchema(create.schema()));
    }
  }

  @Override
  public void visit(Definition.Drop drop) {
    new DropCommand(context).run(drop);
  }
}
