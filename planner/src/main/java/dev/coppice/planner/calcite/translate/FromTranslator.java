package dev.coppice.planner.calcite.translate;

import static dev.coppice.planner.list.ShortLists.noneMatch;

import dev.coppice.planner.clause.JoinPlanner;
import dev.coppice.planner.clause.OuterJoinMarks;
import dev.coppice.planner.expression.Expression;
import dev.coppice.planner.expression.Literal;
import dev.coppice.planner.plan.Plan;
import dev.coppice.planner.plan.ValueRows;
import dev.coppice.planner.plan.build.BoundRelation;
import dev.coppice.planner.plan.build.Plans;
import dev.coppice.planner.plan.join.JoinKind;
import dev.coppice.planner.statement.SourcePosition;
import java.util.List;
import org.apache.calcite.sql.SqlJoin;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.SqlSelect;
import org.apache.calcite.sql.SqlUtil;

/** Translates FROM, and WHERE with it, as {@code (+)} there decides how the tables are joined. */
record FromTranslator(PlanTranslator plans) {
  Plan filtered(SqlSelect select) {
    SqlNode from = select.getFrom();
    List<Plan> tables =
        from == null ? List.of(new ValueRows(List.of(), List.of(List.of()))) : tablesOf(from);
    SqlNode where = select.getWhere();
    if (where == null) {
      return product(tables);
    }
    ExpressionTranslator clause =
        new ExpressionTranslator(plans, plans.validator().getWhereScope(select));
    List<Expression> terms = clause.conjuncts(where);
    if (noneMatch(clause.deferred().values(), OuterJoinMarks::isMark)) {
      return clause.filter(product(tables), terms);
    }
    OuterJoinMarks marks = new OuterJoinMarks(tables, terms, clause.deferred());
    return clause.filter(marks.joined(), marks.rest());
  }

  /** The tables between the commas. One that reads those before it is already joined to them. */
  private List<Plan> tablesOf(SqlNode from) {
    if (!(from instanceof SqlJoin join)) {
      BoundRelation rows = plans.translate(from);
      plans.columns().addTable(from, rows.fields());
      return List.of(rows.plan());
    }
    List<Plan> left = tablesOf(join.getLeft());
    int earlier = plans.columns().mentionCount();
    Plan right = product(tablesOf(join.getRight()));
    SourcePosition lateral =
        SqlUtil.stripAs(join.getRight()).getKind() == SqlKind.LATERAL
            ? plans.columns().firstMentionOf(product(left), earlier).orElse(null)
            : null;
    if (lateral == null) {
      return join.getCondition() == null
          ? Plans.concat(left, List.of(right))
          : List.of(join(join, product(left), right, false));
    } else if (join.getJoinType().generatesNullsOnLeft()) {
      throw lateral.unsupported(
          "a LATERAL subquery that reads the left side of a RIGHT or FULL JOIN");
    }
    return List.of(lateral.locate(() -> join(join, product(left), right, true)));
  }

  private static Plan product(List<Plan> tables) {
    Plan all = tables.get(0);
    for (Plan next : tables.subList(1, tables.size())) {
      all = Plans.join(JoinKind.INNER, all, next, Literal.TRUE, null);
    }
    return all;
  }

  private Plan join(SqlJoin join, Plan left, Plan right, boolean isLateral) {
    SqlNode on = join.getCondition();
    JoinKind kind =
        switch (join.getJoinType()) {
          case COMMA, CROSS -> JoinKind.INNER;
          case LEFT_SEMI_JOIN -> JoinKind.LEFT_SEMI;
          case LEFT_ANTI_JOIN -> JoinKind.LEFT_ANTI;
          default -> JoinKind.valueOf(join.getJoinType().name());
        };
    ExpressionTranslator clause =
        new ExpressionTranslator(plans, plans.validator().getJoinScope(join));
    Expression condition = on == null ? Literal.TRUE : clause.translate(on);
    return clause.deferred().isEmpty() && !isLateral
        ? Plans.join(kind, left, right, condition, null)
        : new JoinPlanner(clause.deferred(), plans.context()).join(kind, left, right, condition);
  }
}
