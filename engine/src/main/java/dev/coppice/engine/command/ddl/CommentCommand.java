package dev.coppice.engine.command.ddl;

import dev.coppice.engine.command.CommandContext;
import dev.coppice.planner.statement.Definition;
import dev.coppice.planner.typing.ColumnNames;
import dev.coppice.storage.catalog.View;
import dev.coppice.storage.catalog.change.Change;
import dev.coppice.storage.catalog.change.ViewChange.CommentView;
import dev.coppice.storage.catalog.table.Table;
import dev.coppice.storage.core.error.CoppiceException;
import dev.coppice.storage.core.error.ErrorCode;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;

/** COMMENT ON. */
public final class CommentCommand {
  private CommentCommand() {}

  public static void run(Definition.Comment comment, CommandContext context) {
    Optional<View> view = context.snapshot().findView(comment.object());
    if (view.isPresent()) {
      View next = commented(view.get(), comment);
      context
          .transaction()
          .apply(new CommentView(next.name(), next.comment(), next.columnComments()));
    } else {
      Table table = context.snapshot().table(comment.object());
      context.transaction().apply(Change.redefine(table, commented(table, comment)));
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
