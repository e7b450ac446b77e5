package dev.coppice.engine.command.ddl;

import dev.coppice.engine.command.CommandContext;
import dev.coppice.engine.command.dml.ConstraintEnforcer;
import dev.coppice.planner.statement.Definition;
import dev.coppice.planner.typing.ColumnNames;
import dev.coppice.storage.catalog.ForeignKeyReference;
import dev.coppice.storage.catalog.View;
import dev.coppice.storage.catalog.change.Change;
import dev.coppice.storage.catalog.change.ViewChange.CommentView;
import dev.coppice.storage.catalog.table.Table;
import dev.coppice.storage.core.error.CoppiceException;
import dev.coppice.storage.core.error.ErrorCode;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** TRUNCATE and COMMENT ON. */
final class TableCommands {
  private TableCommands() {}

  /** TRUNCATE. It never deletes from another table, whatever a foreign key says ON DELETE. */
  static void truncate(Definition.Truncate truncate, CommandContext context) {
    String name = truncate.table();
    if (truncate.ifExists() && context.snapshot().kindOf(name).isEmpty()) {
      return;
    }
    if (truncate.cascade()) {
      new TableConstraints(name, context).dropReferences();
    }
    Table table = context.snapshot().table(name);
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
    ConstraintEnforcer.afterMove(table, List.of(), table.segments(), context);
  }

  static void comment(Definition.Comment comment, CommandContext context) {
    Optional<View> view = context.snapshot().findView(comment.object());
    if (view.isPresent()) {
      View next = commented(view.get(), comment);
      context.apply(new CommentView(next.name(), next.comment(), next.columnComments()));
    } else {
      Table table = context.snapshot().table(comment.object());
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
}
