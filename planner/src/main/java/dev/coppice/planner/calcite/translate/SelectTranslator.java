package dev.coppice.planner.calcite.translate;

import static java.util.Objects.requireNonNullElse;

import com.google.common.collect.Iterables;
import dev.coppice.planner.calcite.node.NonScalarUse;
import dev.coppice.planner.calcite.node.SqlNodes;
import dev.coppice.planner.clause.NonScalarCall;
import dev.coppice.planner.clause.RowLimits;
import dev.coppice.planner.expression.Variable;
import dev.coppice.planner.plan.Aggregate;
import dev.coppice.planner.plan.Filter;
import dev.coppice.planner.plan.Plan;
import dev.coppice.planner.plan.Sort;
import dev.coppice.planner.plan.build.BoundRelation;
import dev.coppice.planner.plan.build.Plans;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.apache.calcite.sql.SqlCall;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.SqlNodeList;
import org.apache.calcite.sql.SqlSelect;
import org.apache.calcite.sql.SqlUtil;
import org.apache.calcite.sql.validate.SqlValidatorScope;
import org.apache.calcite.util.Litmus;

/** Translates one SELECT, clause by clause in the order in which they apply. */
final class SelectTranslator {
  /** A key of ORDER BY, by the position of its value. */
  private record OrderKey(int value, boolean descending, boolean nullsFirst) {}

  private final PlanTranslator plans;
  private final SqlSelect select;
  private final SqlValidatorScope scope;
  private final int width;

  /** The select list without its aliases, and then the keys of ORDER BY that are not in it. */
  private final List<SqlNode> values = new ArrayList<>();

  SelectTranslator(PlanTranslator plans, SqlSelect select) {
    this.plans = plans;
    this.select = select;
    scope = plans.validator().getWhereScope(select);
    select.getSelectList().forEach(item -> values.add(SqlUtil.stripAs(item)));
    width = values.size();
  }

  BoundRelation translate() {
    Plan input = new FromTranslator(plans).filtered(select);
    List<OrderKey> order = new ArrayList<>();
    for (SqlNode key : requireNonNullElse(select.getOrderList(), SqlNodeList.EMPTY)) {
      order.add(orderKey(key));
    }
    List<SqlNode> sortValues = values.subList(width, values.size());
    BoundRelation rows =
        select.isDistinct()
            ? distinct(selected(input, List.of()), sortValues)
            : selected(input, sortValues);
    plans.columns().close(scope);
    return new BoundRelation(sorted(rows, order), rows.fields().subList(0, width));
  }

  private OrderKey orderKey(SqlNode written) {
    boolean placesNulls =
        written.getKind() == SqlKind.NULLS_FIRST || written.getKind() == SqlKind.NULLS_LAST;
    SqlNode key = placesNulls ? ((SqlCall) written).operand(0) : written;
    boolean descending = key.getKind() == SqlKind.DESCENDING;
    SqlNode value =
        plans.validator().expandOrderExpr(select, descending ? ((SqlCall) key).operand(0) : key);
    int position = SqlUtil.indexOfDeep(values, value, Litmus.IGNORE);
    if (position < 0) {
      position = values.size();
      values.add(value);
    }
    return new OrderKey(
        position, descending, placesNulls ? written.getKind() == SqlKind.NULLS_FIRST : descending);
  }

  /** GROUP BY, HAVING, the select list with some more values after it, and QUALIFY. */
  private BoundRelation selected(Plan input, List<SqlNode> more) {
    List<SqlNode> items = new ArrayList<>(select.getSelectList());
    items.addAll(more);
    SqlNode qualify = select.getQualify();
    if (qualify != null) {
      items.add(qualify);
    }
    Plan groups = plans.validator().isAggregate(select) ? grouped(input, items) : input;
    BoundRelation rows = new ExpressionTranslator(plans, scope).project(groups, items);
    return qualify == null
        ? rows
        : new BoundRelation(
            new Filter(rows.plan(), Iterables.getLast(rows.fields())),
            rows.fields().subList(0, items.size() - 1));
  }

  private Plan grouped(Plan input, List<SqlNode> items) {
    AggregateTranslator grouping = new AggregateTranslator(plans, select);
    if (select.getHaving() == null) {
      return grouping.translate(input, items);
    }
    SqlNode having = plans.validator().expand(select.getHaving(), scope);
    Plan groups = grouping.translate(input, Plans.concat(items, List.of(having)));
    ExpressionTranslator clause = new ExpressionTranslator(plans, scope);
    return clause.filter(groups, clause.conjuncts(having));
  }

  /** The sort values come afterwards, or a random number would keep equal rows apart. */
  private BoundRelation distinct(BoundRelation rows, List<SqlNode> sortValues) {
    Plan unique = Aggregate.of(rows.plan(), Plans.distinct(rows.fields()), List.of());
    plans
        .columns()
        .group(
            scope,
            new ColumnScopes.Groups(values.subList(0, width), rows.fields(), Map.of(), true));
    BoundRelation sortable = new ExpressionTranslator(plans, scope).project(unique, sortValues);
    return new BoundRelation(sortable.plan(), Plans.concat(rows.fields(), sortable.fields()));
  }

  /** DISTINCT ON, ORDER BY and the row limits. */
  private Plan sorted(BoundRelation rows, List<OrderKey> order) {
    List<Sort.Key> keys = new ArrayList<>();
    List<Variable> distinctOn = new ArrayList<>();
    for (OrderKey key : order) {
      Variable column = rows.fields().get(key.value());
      if (NonScalarUse.nonScalarOf(values.get(key.value())) == NonScalarCall.Mark.DISTINCT_ON) {
        distinctOn.add(column);
      } else {
        keys.add(new Sort.Key(column, key.descending(), key.nullsFirst()));
      }
    }
    RowLimits limits = new RowLimits(plans.context());
    Plan kept =
        distinctOn.isEmpty()
            ? rows.plan()
            : limits.firstOfEach(rows.plan(), Plans.distinct(distinctOn), keys);
    SqlNodes nodes = plans.nodes();
    return limits.sorted(
        kept, keys, nodes.rowCountOf(select.getOffset()), nodes.rowCountOf(select.getFetch()));
  }
}
