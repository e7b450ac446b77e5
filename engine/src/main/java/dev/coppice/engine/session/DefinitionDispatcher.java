package dev.coppice.engine.session;

import dev.coppice.engine.command.CommandContext;
import dev.coppice.engine.command.ddl.AlterTableCommand;
import dev.coppice.engine.command.ddl.CommentCommand;
import dev.coppice.engine.command.ddl.CreateIndexCommand;
import dev.coppice.engine.command.ddl.CreateTableCommand;
import dev.coppice.engine.command.ddl.DropIndexCommand;
import dev.coppice.engine.command.ddl.DropTableCommand;
import dev.coppice.engine.command.ddl.RebuildCommand;
import dev.coppice.engine.command.ddl.SchemaCommands;
import dev.coppice.engine.command.ddl.SequenceCommands;
import dev.coppice.engine.command.ddl.TruncateCommand;
import dev.coppice.engine.command.view.MaterializedViewCommands;
import dev.coppice.engine.command.view.RefreshCommands;
import dev.coppice.engine.command.view.ViewCommands;
import dev.coppice.planner.expression.Literal;
import dev.coppice.planner.statement.Definition;
import dev.coppice.storage.catalog.Snapshot;
import dev.coppice.storage.catalog.change.Change;
import java.util.List;

/** Hands each definition to its command. */
final class DefinitionDispatcher {
  private DefinitionDispatcher() {}

  /** Returns the number of rows added, which only CREATE TABLE AS does. */
  static long run(Definition definition, List<Literal> binds, CommandContext context) {
    if (definition instanceof Definition.CreateTable create) {
      return CreateTableCommand.run(create, binds, context);
    } else if (definition instanceof Definition.AlterTable alter) {
      AlterTableCommand.run(alter, context);
    } else if (definition instanceof Definition.Rename rename) {
      rename(rename, context);
    } else if (definition instanceof Definition.Truncate truncate) {
      TruncateCommand.run(truncate, context);
    } else if (definition instanceof Definition.DropTable drop) {
      DropTableCommand.run(drop, context);
    } else if (definition instanceof Definition.CreateIndex create) {
      CreateIndexCommand.run(create, context);
    } else if (definition instanceof Definition.RebuildIndex rebuild) {
      RebuildCommand.run(rebuild, context);
    } else if (definition instanceof Definition.DropIndex drop) {
      DropIndexCommand.run(drop, context);
    } else if (definition instanceof Definition.CreateView create) {
      ViewCommands.create(create, context);
    } else if (definition instanceof Definition.DropView drop) {
      ViewCommands.drop(drop, context);
    } else if (definition instanceof Definition.CreateMaterializedView create) {
      MaterializedViewCommands.create(create, context);
    } else if (definition instanceof Definition.AlterMaterializedView alter) {
      MaterializedViewCommands.alter(alter, context);
    } else if (definition instanceof Definition.DropMaterializedView drop) {
      MaterializedViewCommands.drop(drop, context);
    } else if (definition instanceof Definition.RefreshMaterializedView refresh) {
      RefreshCommands.run(refresh, context);
    } else if (definition instanceof Definition.ViewLog log) {
      requireLoggable(log.table(), context.snapshot());
    } else if (definition instanceof Definition.CreateSequence create) {
      SequenceCommands.create(create, context);
    } else if (definition instanceof Definition.DropSequence drop) {
      SequenceCommands.drop(drop, context);
    } else if (definition instanceof Definition.CreateSchema create) {
      SchemaCommands.create(create, context);
    } else if (definition instanceof Definition.DropSchema drop) {
      SchemaCommands.drop(drop, context);
    } else if (definition instanceof Definition.Comment comment) {
      CommentCommand.run(comment, context);
    } else {
      throw new IllegalArgumentException("no command for " + definition);
    }
    return 0;
  }

  /** Oracle keeps logs on materialized views too, for those that are nested. */
  private static void requireLoggable(String name, Snapshot snapshot) {
    if (snapshot.materialized().find(name).isEmpty()) {
      snapshot.table(name);
    }
  }

  private static void rename(Definition.Rename rename, CommandContext context) {
    if (context.snapshot().findView(rename.object()).isPresent()) {
      ViewCommands.rename(rename, context);
    } else {
      context.transaction().apply(Change.renameTable(rename.object(), rename.newName()));
    }
  }
}
