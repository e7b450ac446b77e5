package dev.coppice.planner.calcite.validate;

import dev.coppice.planner.calcite.node.NonScalarUse;
import dev.coppice.planner.calcite.node.SqlNodes;
import dev.coppice.planner.clause.NonScalarCall;
import dev.coppice.planner.plan.join.JoinKind;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import org.apache.calcite.sql.JoinType;
import org.apache.calcite.sql.SqlJoin;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.parser.SqlParserPos;
import org.apache.calcite.sql.validate.JoinScope;
import org.apache.calcite.sql.validate.ListScope;
import org.apache.calcite.sql.validate.SqlValidatorNamespace;
import org.apache.calcite.sql.validate.SqlValidatorScope;
import org.jspecify.annotations.Nullable;

/**
 * SEMI JOIN or ANTI JOIN. Calcite is shown an inner join with a marked condition, outside which the
 * right side has no names.
 */
public final class SemiJoin {
  private static final int TYPE_OPERAND = 2;
  private static final int CONDITION_OPERAND = 5;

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

  /** For one that has its ON. */
  static void mark(SqlJoin join, SqlNodes nodes) {
    SqlParserPos position = join.getParserPosition();
    NonScalarCall mark =
        join.getJoinType() == JoinType.LEFT_SEMI_JOIN
            ? NonScalarCall.Mark.SEMI
            : NonScalarCall.Mark.ANTI;
    join.setOperand(TYPE_OPERAND, JoinType.INNER.symbol(position));
    join.setOperand(
        CONDITION_OPERAND,
        nodes.nonScalar(mark, position, List.of(Objects.requireNonNull(join.getCondition()))));
  }

  public static Optional<JoinKind> kindOf(SqlNode on) {
    NonScalarCall mark = NonScalarUse.nonScalarOf(on);
    return mark == NonScalarCall.Mark.SEMI
        ? Optional.of(JoinKind.LEFT_SEMI)
        : mark == NonScalarCall.Mark.ANTI ? Optional.of(JoinKind.LEFT_ANTI) : Optional.empty();
  }
}
