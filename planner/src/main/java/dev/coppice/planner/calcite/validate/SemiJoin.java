package dev.coppice.planner.calcite.validate;

import org.apache.calcite.sql.JoinType;
import org.apache.calcite.sql.SqlJoin;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.validate.JoinScope;
import org.apache.calcite.sql.validate.ListScope;
import org.apache.calcite.sql.validate.SqlValidatorNamespace;
import org.apache.calcite.sql.validate.SqlValidatorScope;
import org.jspecify.annotations.Nullable;

/** SEMI JOIN or ANTI JOIN, whose right side has no names outside its condition. */
final class SemiJoin {
  private SemiJoin() {}

  static boolean isWritten(SqlJoin join) {
    return join.getJoinType() == JoinType.LEFT_SEMI_JOIN
        || join.getJoinType() == JoinType.LEFT_ANTI_JOIN;
  }

  /** Takes a table that was just added to a scope out of those beyond the semi join it is in. */
  static void hide(SqlValidatorNamespace table, @Nullable SqlValidatorScope innermost) {
    boolean isHidden = false;
    SqlValidatorScope scope = innermost;
    while (scope instanceof ListScope tables) {
      int at = tables.getChildren().indexOf(table);
      if (isHidden && at >= 0) {
        tables.children.remove(at);
      }
      if (!(scope instanceof JoinScope joined && joined.getNode() instanceof SqlJoin join)) {
        return;
      }
      isHidden |= isWritten(join) && holds(join.getRight(), table.getEnclosingNode());
      scope = joined.getUsingScope();
    }
  }

  private static boolean holds(SqlNode from, @Nullable SqlNode table) {
    return from instanceof SqlJoin join
        ? holds(join.getLeft(), table) || holds(join.getRight(), table)
        : from.equals(table);
  }
}
