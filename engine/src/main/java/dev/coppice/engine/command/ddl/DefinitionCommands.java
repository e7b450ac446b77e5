package dev.coppice.engine.command.ddl;

import dev.coppice.engine.command.CommandContext;
import dev.coppice.engine.command.dml.ConstraintEnforcer;
import dev.coppice.engine.command.view.RefreshCommands;
import dev.coppice.engine.command.view.ViewCommands;
import dev.coppice.planner.statement.Definition;
import dev.coppice.planner.typing.ColumnNames;
import dev.coppice.storage.catalog.ForeignKeyReference;
import dev.coppice.storage.catalog.View;
import dev.coppice.storage.catalog.change.Change;
import dev.coppice.storage.catalog.change.SchemaChange.CreateSchema;
import dev.coppice.storage.catalog.change.SequenceChange.CreateSequence;
import dev.coppice.storage.catalog.change.ViewChange.CommentView;
import dev.coppice.storage.catalog.table.Table;
import dev.coppice.storage.core.error.CoppiceException;
import dev.coppice.storage.core.error.ErrorCode;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Runs each kind of definition. The short ones are carried out here. */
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
    rowsAdded = new CreateTableCommand(create, context).run();
  }

  @Override
  public void visit(Definition.AlterTable alter) {
    AlterTableCommand.run(alter, context);
  }

  /** It never deletes from another table, whatever a foreign key says ON DELETE. */
  @Override
  public void visit(Definition.Truncate truncate) {
    String name = truncate.table();
    if (truncate.ifExists() && context.snapshot().kindOf(name).isEmpty()) {
      return;
    }
    if (truncate.cascade()) {
      new TableConstraints(name, context).dropReferences();
    }
    Table table = context.table(name);
    for (ForeignKeyReference reference : context.snapshot().referencesTo(name)) {
      Table child = reference.child();
      if (reference.key().enforced() && child.id() != table.id() && child.rowCount() > 0) {
        throw new CoppiceException(
            ErrorCode.OBJECT_IN_USE,
            "cannot truncate table %s: foreign key %s of table %s refers to it; empty that table first, disable the key, or add CASCADE CONSTRAINTS to drop it"
                .formatted(name, reference.key().name(), child.name()));
      }
    }
    context.apply(Change.truncate(name));
    new ConstraintEnforcer(context).afterMove(table, List.of(), table.segments());
  }

  @Override
  public void visit(Definition.Comment comment) {
    Optional<View> view = context.snapshot().findView(comment.object());
    if (view.isPresent()) {
      View next = commented(view.get(), comment);
      context.apply(new CommentView(next.name(), next.comment(), next.columnComments()));
    } else {
      Table table = context.table(comment.object());
      context.apply(Change.redefine(table, commented(table, comment)));
    }
  }

  private static Table commented(Table table, Definition.Comment comment) {
    if (comment.column() == null) {
      return table.withComment(comment.text());
    }
    int position = ColumnNames.positionIn(table.name(), table.columns(), comment.column());
    return TableColumns.with(
        table, position, table.columns().get(position).withComment(comment.text()));
  }

  private static View commented(View view, Definition.Comment comment) {
    if (comment.column() == null) {
      return view.withComments(comment.text(), view.columnComments());
    }
    if (!view.columns().contains(comment.column())) {
      throw new CoppiceException(
          ErrorCode.NO_SUCH_COLUMN,
          "view %s has no column %s; USER_TAB_COLUMNS lists those it has"
              .formatted(view.name(), comment.column()));
    }
    Map<String, String> comments = new HashMap<>(view.columnComments());
    comments.compute(comment.column(), (column, old) -> comment.text());
    return view.withComments(view.comment(), comments);
  }

  @Override
  public void visit(Definition.CreateIndex create) {
    new IndexCommands(context).create(create);
  }

  @Override
  public void visit(Definition.RebuildIndex rebuild) {
    new IndexCommands(context).rebuild(rebuild);
  }

  @Override
  public void visit(Definition.CreateView create) {
    new ViewCommands(context).create(create);
  }

  @Override
  public void visit(Definition.CreateMaterializedView create) {
    new ViewCommands(context).createMaterialized(create);
  }

  @Override
  public void visit(Definition.AlterMaterializedView alter) {
    new ViewCommands(context).alterMaterialized(alter);
  }

  @Override
  public void visit(Definition.RefreshMaterializedView refresh) {
    new RefreshCommands(context).run(refresh);
  }

  @Override
  public void visit(Definition.Rename rename) {
    if (context.snapshot().findView(rename.object()).isPresent()) {
      new ViewCommands(context).rename(rename);
    } else {
      context.apply(Change.renameTable(rename.object(), rename.newName()));
    }
  }

  /** Only checks the name. Oracle keeps logs on materialized views too, for nested ones. */
  @Override
  public void visit(Definition.ViewLog log) {
    if (context.snapshot().materialized().find(log.table()).isEmpty()) {
      context.table(log.table());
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
