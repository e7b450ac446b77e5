package dev.coppice.planner.calcite.build;

import static dev.coppice.planner.calcite.build.TokenNodes.positionOf;
import static dev.coppice.planner.list.ShortLists.mapList;

import com.google.common.primitives.Booleans;
import dev.coppice.planner.budget.PlanningBudget;
import dev.coppice.planner.calcite.node.QueryNodes;
import dev.coppice.planner.calcite.node.SqlNodes;
import dev.coppice.planner.calcite.translate.QueryBinder;
import dev.coppice.planner.clause.RowLimits.RowCount;
import dev.coppice.planner.expression.Expression;
import dev.coppice.planner.expression.Literal;
import dev.coppice.planner.parse.grammar.CoppiceParser.CopyToContext;
import dev.coppice.planner.parse.grammar.CoppiceParser.FunctionEscapeContext;
import dev.coppice.planner.parse.grammar.CoppiceParser.LimitContext;
import dev.coppice.planner.parse.grammar.CoppiceParser.OffsetContext;
import dev.coppice.planner.parse.grammar.CoppiceParser.QueryContext;
import dev.coppice.planner.parse.grammar.CoppiceParser.QueryTermContext;
import dev.coppice.planner.parse.grammar.CoppiceParser.SelectContext;
import dev.coppice.planner.parse.grammar.CoppiceParser.SetOperatorContext;
import dev.coppice.planner.parse.grammar.CoppiceParser.SortKeyContext;
import dev.coppice.planner.parse.grammar.CoppiceParser.ValueContext;
import dev.coppice.planner.parse.grammar.CoppiceParser.ValuesContext;
import dev.coppice.planner.parse.grammar.ParsedQuery;
import dev.coppice.planner.parse.grammar.StatementText;
import dev.coppice.planner.parse.grammar.SyntaxErrors;
import dev.coppice.planner.parse.grammar.TextLimits;
import dev.coppice.planner.parse.grammar.Tokens;
import dev.coppice.planner.statement.SourcePosition;
import dev.coppice.storage.core.error.ErrorCode;
import dev.coppice.storage.core.error.ProductLimit;
import dev.coppice.storage.core.type.DataType;
import java.util.ArrayList;
import java.util.List;
import org.antlr.v4.runtime.ParserRuleContext;
import org.apache.calcite.sql.SqlIdentifier;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.SqlNodeList;
import org.apache.calcite.sql.SqlOperator;
import org.apache.calcite.sql.SqlOrderBy;
import org.apache.calcite.sql.SqlSelect;
import org.apache.calcite.sql.fun.SqlStdOperatorTable;
import org.apache.calcite.sql.parser.SqlParserPos;
import org.jspecify.annotations.Nullable;

/** Turns the parse tree of a query into Calcite's nodes. */
public final class QueryBuilder {
  private final SqlNodes nodes;
  private final ExpressionBuilder expressions;
  private final WithBuilder with;
  private final FromBuilder from;
  private final SelectBuilder selects;

  /** The nodes of a query or an expression. Calcite changes them, so each plan gets new ones. */
  public static SqlNode build(ParsedQuery parsed, QueryBinder binder) {
    return new QueryBuilder(parsed.text(), new ViewExpander(binder)).build(parsed.tree());
  }

  QueryBuilder(StatementText text, ViewExpander views) {
    nodes = views.binder().nodes();
    expressions = new ExpressionBuilder(text, nodes, views.catalog(), this);
    with = new WithBuilder(views.binder(), this);
    from = new FromBuilder(text, views, with, this);
    selects = new SelectBuilder(nodes, expressions, from);
  }

  SqlNode build(ParserRuleContext tree) {
    SqlParserPos position = positionOf(tree);
    if (tree instanceof FunctionEscapeContext escape) {
      SqlNode result = QueryNodes.as(expressions.visit(escape.value()), "RESULT");
      return QueryNodes.select(position, List.of(result), null);
    } else if (tree instanceof CopyToContext copy) {
      List<SqlNode> columns =
          copy.names() == null
              ? List.of(SqlIdentifier.star(position))
              : TokenNodes.identifiers(copy.names());
      return QueryNodes.select(
          position, columns, from.named(copy.objectName(), copy.partitionName(), null));
    }
    return tree instanceof QueryContext query ? query(query) : expressions.visit(tree);
  }

  ExpressionBuilder expressions() {
    return expressions;
  }

  FromBuilder from() {
    return from;
  }

  SqlNode query(QueryContext query) {
    return query.with() == null ? ordered(query) : with.around(query.with(), () -> ordered(query));
  }

  private SqlNode ordered(QueryContext query) {
    SelectContext only = query.queryTerm().size() == 1 ? query.queryTerm(0).select() : null;
    SqlNode body = only == null ? terms(query, 0, query.queryTerm().size()) : selects.select(only);
    List<SqlNode> keys = new ArrayList<>();
    if (query.orderBy() != null) {
      query.orderBy().sortKey().forEach(key -> keys.add(sortKey(key)));
    }
    keys.addAll(selects.distinctOn(only));
    SqlNode offset = query.offset() == null ? null : offset(query.offset());
    SqlNode limit = query.limit() == null ? null : limit(query.limit(), query.orderBy() != null);

    return orderBy(body, keys, offset, limit);
  }

  private static SqlNode orderBy(
      SqlNode body, List<SqlNode> keys, @Nullable SqlNode offset, @Nullable SqlNode limit) {
    SqlParserPos position = body.getParserPosition();
    if (keys.isEmpty() && offset == null && limit == null) {
      return body;
    }
    if (!(body instanceof SqlSelect)) {
      QueryNodes.makeNamesUnique(body);
    }
    SqlNode rows =
        body instanceof SqlOrderBy
            ? QueryNodes.selectAll(position, QueryNodes.as(body, "the query"))
            : body;
    return new SqlOrderBy(position, rows, new SqlNodeList(keys, position), offset, limit);
  }

  /** Some of a query's terms. INTERSECT binds tighter than the other operators. */
  SqlNode terms(QueryContext query, int first, int end) {
    // The context finds its nth child by counting.
    List<QueryTermContext> written = query.queryTerm();
    List<SetOperatorContext> between = query.setOperator();
    TextLimits.check(ProductLimit.SET_BRANCHES, written.size(), query.getStart());
    PlanningBudget.descend(between.size());
    List<SqlNode> terms = new ArrayList<>(List.of(term(written.get(first))));
    List<SetOperatorContext> operators = new ArrayList<>();
    for (int at = first + 1; at < end; at++) {
      SetOperatorContext operator = between.get(at - 1);
      SqlNode next = term(written.get(at));
      if (Tokens.word(operator.word).equals("INTERSECT")) {
        next = combine(operator, terms.remove(terms.size() - 1), next);
      } else {
        operators.add(operator);
      }
      terms.add(next);
    }
    boolean[] asUnionAll = asUnionAll(operators);
    int steps = between.size() - Booleans.countTrue(asUnionAll);
    TextLimits.check(ProductLimit.PLAN_DEPTH, steps, query.getStart());
    List<SqlNode> pending = new ArrayList<>(terms.subList(0, 1));
    for (int at = 0; at < operators.size(); at++) {
      SqlNode next = terms.get(at + 1);
      if (!asUnionAll[at]) {
        next = combine(operators.get(at), QueryNodes.unionAll(pending), next);
        pending = new ArrayList<>();
      }
      pending.add(next);
    }
    return QueryNodes.unionAll(pending);
  }

  /** In a run of UNIONs, the last that removes duplicates does so for all those before it. */
  private static boolean[] asUnionAll(List<SetOperatorContext> operators) {
    boolean[] asUnionAll = new boolean[operators.size()];
    boolean removedLater = false;
    for (int at = operators.size() - 1; at >= 0; at--) {
      boolean isUnion = Tokens.word(operators.get(at).word).equals("UNION");
      boolean keepsAll = operators.get(at).all != null;
      asUnionAll[at] = isUnion && (keepsAll || removedLater);
      removedLater = isUnion && (removedLater || !keepsAll);
    }
    return asUnionAll;
  }

  private static SqlNode combine(SetOperatorContext context, SqlNode left, SqlNode right) {
    boolean all = context.all != null;
    SqlOperator operator =
        switch (Tokens.word(context.word)) {
          case "UNION" -> SqlStdOperatorTable.UNION;
          case "INTERSECT" ->
              all ? SqlStdOperatorTable.INTERSECT_ALL : SqlStdOperatorTable.INTERSECT;
          default -> all ? SqlStdOperatorTable.EXCEPT_ALL : SqlStdOperatorTable.EXCEPT;
        };
    return operator.createCall(positionOf(context), left, right);
  }

  private SqlNode term(QueryTermContext term) {
    if (term.select() != null) {
      return orderBy(selects.select(term.select()), selects.distinctOn(term.select()), null, null);
    }
    return term.values() != null
        ? QueryNodes.values(rows(term.values()), nodes)
        : query(term.query());
  }

  private List<SqlNodeList> rows(ValuesContext values) {
    return mapList(
        values.row(), row -> new SqlNodeList(expressions.list(row.expressions()), positionOf(row)));
  }

  private SqlNode sortKey(SortKeyContext context) {
    SqlParserPos position = positionOf(context);
    SqlNode key = selects.keyOrOrdinal(context.expression());
    if (context.descending != null) {
      key = SqlStdOperatorTable.DESC.createCall(position, key);
    }
    if (context.first != null) {
      return SqlStdOperatorTable.NULLS_FIRST.createCall(position, key);
    }
    return context.last != null ? SqlStdOperatorTable.NULLS_LAST.createCall(position, key) : key;
  }

  private SqlNode offset(OffsetContext offset) {
    return nodes.rowCount(
        new RowCount(count(offset.value(), "OFFSET"), false, false), positionOf(offset));
  }

  private @Nullable SqlNode limit(LimitContext limit, boolean isOrdered) {
    if (limit.all != null) {
      return null;
    } else if (limit.ties != null && !isOrdered) {
      throw SyntaxErrors.error(limit.ties, ErrorCode.INVALID_QUERY, "WITH TIES needs an ORDER BY");
    }
    Expression count = Literal.bigint(1);
    if (limit.value() != null) {
      count =
          limit.percent == null
              ? count(limit.value(), Tokens.word(limit.getStart()))
              : percentage(limit.value());
    }
    return nodes.rowCount(
        new RowCount(count, limit.percent != null, limit.ties != null), positionOf(limit));
  }

  private Expression percentage(ValueContext context) {
    List<Expression> numbers =
        List.of(expressions.constant(context, "PERCENT"), new Literal(null, DataType.NUMBER));
    return Tokens.position(context).locate(() -> nodes.typing().unify(numbers)).operands().get(0);
  }

  private Expression count(ValueContext context, String clause) {
    SourcePosition position = Tokens.position(context);
    Expression given = expressions.constant(context, clause);
    Expression count = position.locate(() -> nodes.typing().count(given, clause));
    if (count instanceof Literal literal && literal.value() instanceof Long rows && rows < 0) {
      throw position.error(ErrorCode.INVALID_ARGUMENT, clause + " cannot be negative");
    }
    return count;
  }
}
