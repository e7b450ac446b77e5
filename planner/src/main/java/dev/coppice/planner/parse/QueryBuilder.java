package dev.coppice.planner.parse;

import com.google.common.collect.Sets;
import com.google.common.primitives.Ints;
import dev.coppice.planner.expression.Expression;
import dev.coppice.planner.expression.Literal;
import dev.coppice.planner.parse.CoppiceParser.ExpressionContext;
import dev.coppice.planner.parse.CoppiceParser.GroupKeyContext;
import dev.coppice.planner.parse.CoppiceParser.LimitContext;
import dev.coppice.planner.parse.CoppiceParser.QueryContext;
import dev.coppice.planner.parse.CoppiceParser.QueryTermContext;
import dev.coppice.planner.parse.CoppiceParser.SelectContext;
import dev.coppice.planner.parse.CoppiceParser.SelectItemContext;
import dev.coppice.planner.parse.CoppiceParser.SetOperatorContext;
import dev.coppice.planner.parse.CoppiceParser.SortKeyContext;
import dev.coppice.planner.parse.CoppiceParser.ValueContext;
import dev.coppice.planner.parse.CoppiceParser.ValuesContext;
import dev.coppice.planner.parse.CoppiceParser.WithItemContext;
import dev.coppice.planner.tree.Catalog;
import dev.coppice.planner.tree.Nodes;
import dev.coppice.planner.tree.Positions;
import dev.coppice.planner.tree.QueryNodes;
import dev.coppice.storage.error.ErrorCode;
import dev.coppice.storage.type.DataType;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.apache.calcite.sql.SqlIdentifier;
import org.apache.calcite.sql.SqlLiteral;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.SqlNodeList;
import org.apache.calcite.sql.SqlOrderBy;
import org.apache.calcite.sql.SqlSelect;
import org.apache.calcite.sql.SqlSelectKeyword;
import org.apache.calcite.sql.SqlWith;
import org.apache.calcite.sql.SqlWithItem;
import org.apache.calcite.sql.fun.SqlStdOperatorTable;
import org.apache.calcite.sql.parser.SqlParserPos;
import org.jspecify.annotations.Nullable;

/** Turns the parse tree of a query into Calcite's nodes. */
final class QueryBuilder {
  private final Nodes nodes;
  private final ExpressionBuilder expressions;
  private final FromBuilder from;

  QueryBuilder(StatementText text, Nodes nodes, Catalog catalog) {
    this.nodes = nodes;
    expressions = new ExpressionBuilder(text, nodes, this::query);
    from = new FromBuilder(nodes, catalog, expressions, this::query);
  }

  ExpressionBuilder expressions() {
    return expressions;
  }

  FromBuilder from() {
    return from;
  }

  SqlNode query(QueryContext query) {
    if (query.with() == null) {
      return ordered(query);
    }
    Set<String> outerNames = from.queryNames();
    Set<String> ownNames = new HashSet<>();
    SqlNodeList items = new SqlNodeList(Tokens.position(query));
    for (WithItemContext item : query.with().withItem()) {
      SqlIdentifier name = Tokens.identifier(item.name());
      if (!ownNames.add(name.getSimple())) {
        throw SyntaxErrors.error(
            item.getStart(),
            ErrorCode.NAME_TAKEN,
            "WITH names %s twice".formatted(name.getSimple()));
      }
      SqlNodeList columns = item.names() == null ? null : Tokens.identifiers(item.names());
      SqlLiteral recursive = SqlLiteral.createBoolean(false, SqlParserPos.ZERO);
      items.add(
          new SqlWithItem(Tokens.position(item), name, columns, query(item.query()), recursive));
      from.setQueryNames(Sets.union(outerNames, ownNames).immutableCopy());
    }
    SqlNode body = ordered(query);
    from.setQueryNames(outerNames);
    return new SqlWith(Tokens.position(query), items, body);
  }

  private SqlNode ordered(QueryContext query) {
    SqlNode body = union(query);
    SqlNode offset = query.offset() == null ? null : rowCount(query.offset().value(), "OFFSET");
    SqlNode limit = query.limit() == null ? null : limit(query.limit());
    if (query.sortKey().isEmpty() && offset == null && limit == null) {
      return body;
    }
    SqlParserPos position = Tokens.position(query);
    SqlNodeList keys =
        new SqlNodeList(query.sortKey().stream().map(this::sortKey).toList(), position);
    return new SqlOrderBy(position, body, keys, offset, limit);
  }

  private SqlNode union(QueryContext query) {
    List<QueryTermContext> terms = query.queryTerm();
    List<SetOperatorContext> operators = query.setOperator();
    // The last UNION removes the duplicates of all that comes before it.
    int lastDistinct = -1;
    for (int at = 0; at < operators.size(); at++) {
      lastDistinct = operators.get(at).all == null ? at : lastDistinct;
    }
    List<SqlNode> pending = new ArrayList<>(List.of(term(terms.get(0))));
    for (int at = 0; at < operators.size(); at++) {
      SqlNode next = term(terms.get(at + 1));
      if (at == lastDistinct) {
        SqlNode before = QueryNodes.unionAll(pending);
        pending = new ArrayList<>();
        next =
            SqlStdOperatorTable.UNION.createCall(Tokens.position(operators.get(at)), before, next);
      }
      pending.add(next);
    }
    return QueryNodes.unionAll(pending);
  }

  private SqlNode term(QueryTermContext term) {
    if (term.select() != null) {
      return select(term.select());
    }
    return term.values() != null
        ? QueryNodes.values(rows(term.values()), nodes)
        : query(term.query());
  }

  List<SqlNodeList> rows(ValuesContext values) {
    return values.row().stream()
        .map(row -> new SqlNodeList(expressions.list(row.expressions()), Tokens.position(row)))
        .toList();
  }

  private SqlNode select(SelectContext context) {
    SqlParserPos position = Tokens.position(context);
    List<SqlNode> items = context.selectItem().stream().map(this::selectItem).toList();
    SqlSelect select = QueryNodes.select(position, items, from.tables(context.joinedTable()));
    if (context.distinct != null) {
      select.setOperand(0, SqlNodeList.of(SqlSelectKeyword.DISTINCT.symbol(position)));
    }
    if (context.where != null) {
      select.setWhere(expressions.condition(context.where));
    }
    if (!context.groupKey().isEmpty()) {
      select.setGroupBy(
          new SqlNodeList(context.groupKey().stream().map(this::groupKey).toList(), position));
    }
    if (context.having != null) {
      select.setHaving(expressions.condition(context.having));
    }
    return select;
  }

  private SqlNode selectItem(SelectItemContext item) {
    if (item.star != null) {
      SqlParserPos position = Tokens.position(item);
      return item.objectName() == null
          ? SqlIdentifier.star(position)
          : SqlIdentifier.star(
              List.of(Tokens.objectName(item.objectName()), ""),
              position,
              List.of(position, position));
    }
    SqlNode value = expressions.visit(item.expression());
    if (item.name() != null) {
      return QueryNodes.as(value, Tokens.name(item.name()));
    } else if (value instanceof SqlIdentifier) {
      return value;
    }
    return QueryNodes.as(value, Tokens.words(item.expression()));
  }

  private SqlNode groupKey(GroupKeyContext key) {
    return key.expression() == null
        ? new SqlNodeList(Tokens.position(key))
        : keyOrOrdinal(key.expression());
  }

  private SqlNode sortKey(SortKeyContext context) {
    SqlParserPos position = Tokens.position(context);
    SqlNode key = keyOrOrdinal(context.expression());
    if (context.descending != null) {
      key = SqlStdOperatorTable.DESC.createCall(position, key);
    }
    if (context.first != null) {
      return SqlStdOperatorTable.NULLS_FIRST.createCall(position, key);
    }
    return context.last != null ? SqlStdOperatorTable.NULLS_LAST.createCall(position, key) : key;
  }

  private SqlNode keyOrOrdinal(ExpressionContext context) {
    SqlNode key = expressions.visit(context);
    if (Nodes.constantOf(key).orElse(null) instanceof Literal literal
        && literal.value() instanceof Long ordinal) {
      // Calcite takes a negative number for a constant, and zero for an ordinal out of range.
      int position = Math.max(0, Ints.saturatedCast(ordinal));
      return SqlLiteral.createExactNumeric(Integer.toString(position), Tokens.position(context));
    }
    return key;
  }

  private @Nullable SqlNode limit(LimitContext limit) {
    if (limit.value() != null) {
      return rowCount(limit.value(), Tokens.word(limit.getStart()));
    }
    return limit.all != null
        ? null
        : nodes.rowCount(new Literal(1L, DataType.BIGINT), Tokens.position(limit));
  }

  private SqlNode rowCount(ValueContext context, String clause) {
    SqlParserPos position = Tokens.position(context);
    Expression given = expressions.constant(context, clause);
    Expression count = Positions.at(position, () -> nodes.typing().wholeNumber(given, clause));
    if (count instanceof Literal literal && literal.value() instanceof Long rows && rows < 0) {
      throw Positions.error(position, ErrorCode.INVALID_ARGUMENT, clause + " cannot be negative");
    }
    return nodes.rowCount(count, position);
  }
}
