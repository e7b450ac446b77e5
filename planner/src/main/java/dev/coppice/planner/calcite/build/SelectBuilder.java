package dev.coppice.planner.calcite.build;

import static dev.coppice.planner.calcite.build.TokenNodes.positionOf;
import static dev.coppice.planner.list.ShortLists.anyMatch;
import static dev.coppice.planner.list.ShortLists.mapList;

import com.google.common.collect.Iterables;
import com.google.common.primitives.Ints;
import dev.coppice.planner.budget.PlanningBudget;
import dev.coppice.planner.calcite.node.NonScalarUse;
import dev.coppice.planner.calcite.node.Positions;
import dev.coppice.planner.calcite.node.QueryNodes;
import dev.coppice.planner.calcite.node.SqlNodes;
import dev.coppice.planner.clause.NonScalarCall;
import dev.coppice.planner.expression.Literal;
import dev.coppice.planner.parse.grammar.CoppiceParser.ExpressionContext;
import dev.coppice.planner.parse.grammar.CoppiceParser.ReferenceContext;
import dev.coppice.planner.parse.grammar.CoppiceParser.SelectContext;
import dev.coppice.planner.parse.grammar.CoppiceParser.SelectItemContext;
import dev.coppice.planner.parse.grammar.ParseTrees;
import dev.coppice.planner.parse.grammar.SyntaxErrors;
import dev.coppice.planner.parse.grammar.TextLimits;
import dev.coppice.planner.parse.grammar.Tokens;
import dev.coppice.storage.core.error.ErrorCode;
import dev.coppice.storage.core.error.ProductLimit;
import java.util.ArrayList;
import java.util.List;
import java.util.OptionalInt;
import org.antlr.v4.runtime.ParserRuleContext;
import org.antlr.v4.runtime.tree.ParseTree;
import org.apache.calcite.sql.SqlCall;
import org.apache.calcite.sql.SqlIdentifier;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.SqlLiteral;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.SqlNodeList;
import org.apache.calcite.sql.SqlSelect;
import org.apache.calcite.sql.SqlSelectKeyword;
import org.apache.calcite.sql.SqlUtil;
import org.apache.calcite.sql.parser.SqlParserPos;
import org.jspecify.annotations.Nullable;

/** Builds one SELECT, up to its ORDER BY. */
record SelectBuilder(SqlNodes nodes, ExpressionBuilder expressions, FromBuilder from) {

  SqlNode select(SelectContext context) {
    SqlParserPos position = positionOf(context);
    TextLimits.check(ProductLimit.COLUMNS, context.selectItem().size(), context.getStart());
    PlanningBudget.add(1, 0);
    List<SqlNode> items = mapList(context.selectItem(), this::selectItem);
    SqlNode tables =
        context.connectBy == null ? from.tables(context.joinedTable()) : from.levels(context);
    SqlSelect select = QueryNodes.select(position, items, tables);
    if (context.distinct != null && context.distinctOn == null) {
      select.setOperand(0, SqlNodeList.of(SqlSelectKeyword.DISTINCT.symbol(position)));
    }
    if (context.where != null) {
      select.setWhere(expressions.condition(context.where));
    }
    if (context.groupByAll != null) {
      select.setGroupBy(ungrouped(items, positionOf(context.groupByAll)));
    } else if (!context.groupKey().isEmpty()) {
      select.setGroupBy(new GroupByBuilder(nodes, this, context).build());
    }
    SqlNodeList keys = select.getGroup();
    if (keys != null && keys.isEmpty()) {
      keys.add(new SqlNodeList(position));
    }
    if (context.having != null) {
      select.setHaving(expressions.condition(context.having));
    }
    if (context.qualify != null) {
      select.setQualify(expressions.condition(context.qualify));
    }
    return select;
  }

  private SqlNode selectItem(SelectItemContext item) {
    if (item.star != null) {
      SqlParserPos position = positionOf(item);
      return item.objectName() == null
          ? SqlIdentifier.star(position)
          : SqlIdentifier.star(
              List.of(Tokens.name(item.objectName().last), ""),
              position,
              List.of(position, position));
    }
    SqlNode value = expressions.visit(item.expression());
    if (item.name() != null) {
      return QueryNodes.as(value, Tokens.name(item.name()));
    } else if (value instanceof SqlIdentifier) {
      return value;
    }
    return QueryNodes.as(
        value,
        ParseTrees.unwrapped(item.expression()) instanceof ReferenceContext reference
            ? Tokens.name(Iterables.getLast(reference.name()))
            : Tokens.words(item.expression()));
  }

  /** The keys of GROUP BY ALL: the items that read columns, and have no aggregate or window. */
  private static SqlNodeList ungrouped(List<SqlNode> items, SqlParserPos position) {
    SqlNodeList keys = new SqlNodeList(position);
    for (int at = 0; at < items.size(); at++) {
      SqlNode item = items.get(at);
      if (item instanceof SqlIdentifier name && name.isStar()) {
        throw Positions.of(position)
            .error(ErrorCode.UNSUPPORTED, "GROUP BY ALL with * is not supported; list the columns");
      }
      SqlNode value = SqlUtil.stripAs(item);
      if (SqlNodes.constantOf(value).isEmpty() && !readsOtherRows(value)) {
        keys.add(ordinal(at + 1, position));
      }
    }
    return keys;
  }

  static boolean readsOtherRows(SqlNode value) {
    NonScalarCall nonScalar = NonScalarUse.nonScalarOf(value);
    return nonScalar instanceof NonScalarCall.Aggregation
        || nonScalar instanceof NonScalarCall.Over
        || (value instanceof SqlCall call
            && call.getKind() != SqlKind.SCALAR_QUERY
            && anyMatch(call.getOperandList(), SelectBuilder::readsOtherRows));
  }

  /** The keys of DISTINCT ON, marked to stand among those of ORDER BY. */
  List<SqlNode> distinctOn(@Nullable SelectContext select) {
    List<SqlNode> keys = new ArrayList<>();
    if (select != null && select.distinctOn != null) {
      for (ExpressionContext key : select.distinctOn.expression()) {
        SqlNode value = keyOrItem(aliased(key, select), select);
        keys.add(nodes.nonScalar(NonScalarCall.Mark.DISTINCT_ON, positionOf(key), List.of(value)));
      }
    }
    return keys;
  }

  /** The expression that a key names by its alias, or else the key. */
  private static ParseTree aliased(ExpressionContext key, SelectContext select) {
    if (ParseTrees.unwrapped(key) instanceof ReferenceContext reference
        && reference.getChildCount() == 1) {
      String name = Tokens.name(reference.name(0));
      for (SelectItemContext item : select.selectItem()) {
        if (item.name() != null && Tokens.name(item.name()).equals(name)) {
          return item.expression();
        }
      }
    }
    return key;
  }

  SqlNode keyOrOrdinal(ParseTree context) {
    SqlNode key = expressions.visit(context);
    OptionalInt ordinal = ordinalOf(key);
    return ordinal.isPresent() ? ordinal(ordinal.getAsInt(), key.getParserPosition()) : key;
  }

  /** A key that Calcite will not see at the top of its clause, and so not take for an ordinal. */
  SqlNode keyOrItem(ParseTree context, SelectContext select) {
    SqlNode key = expressions.visit(context);
    OptionalInt ordinal =
        context.getParent() instanceof SelectItemContext ? OptionalInt.empty() : ordinalOf(key);
    List<SelectItemContext> items = select.selectItem();
    if (ordinal.isPresent()) {
      int at = ordinal.getAsInt();
      if (at < 1
          || at > items.size()
          || anyMatch(items.subList(0, at), item -> item.star != null)) {
        throw SyntaxErrors.error(
            ((ParserRuleContext) context).getStart(),
            ErrorCode.INVALID_QUERY,
            "the select list has no expression at this position");
      }
      key = expressions.visit(items.get(at - 1).expression());
    }
    return key;
  }

  private static OptionalInt ordinalOf(SqlNode key) {
    return SqlNodes.constantOf(key).orElse(null) instanceof Literal literal
            && literal.value() instanceof Long ordinal
        ? OptionalInt.of(Ints.saturatedCast(ordinal))
        : OptionalInt.empty();
  }

  /** Calcite takes a negative number for a constant, and zero for an ordinal out of range. */
  private static SqlNode ordinal(int ordinal, SqlParserPos position) {
    return SqlLiteral.createExactNumeric(Integer.toString(Math.max(0, ordinal)), position);
  }
}
