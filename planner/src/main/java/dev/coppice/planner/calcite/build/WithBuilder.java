package dev.coppice.planner.calcite.build;

import static dev.coppice.planner.calcite.build.TokenNodes.positionOf;
import static dev.coppice.planner.list.ShortLists.anyMatch;

import com.google.common.collect.Iterables;
import dev.coppice.planner.calcite.translate.QueryBinder;
import dev.coppice.planner.parse.grammar.CoppiceParser.ExpressionContext;
import dev.coppice.planner.parse.grammar.CoppiceParser.NamedTableContext;
import dev.coppice.planner.parse.grammar.CoppiceParser.QueryContext;
import dev.coppice.planner.parse.grammar.CoppiceParser.QueryTermContext;
import dev.coppice.planner.parse.grammar.CoppiceParser.SetOperatorContext;
import dev.coppice.planner.parse.grammar.CoppiceParser.TableContext;
import dev.coppice.planner.parse.grammar.CoppiceParser.WithContext;
import dev.coppice.planner.parse.grammar.CoppiceParser.WithItemContext;
import dev.coppice.planner.parse.grammar.ParseTrees;
import dev.coppice.planner.parse.grammar.SyntaxErrors;
import dev.coppice.planner.parse.grammar.TextLimits;
import dev.coppice.planner.parse.grammar.Tokens;
import dev.coppice.planner.resolve.TableSource;
import dev.coppice.storage.core.error.CoppiceException;
import dev.coppice.storage.core.error.ErrorCode;
import dev.coppice.storage.core.error.ProductLimit;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;
import org.apache.calcite.sql.SqlIdentifier;
import org.apache.calcite.sql.SqlLiteral;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.SqlNodeList;
import org.apache.calcite.sql.SqlWith;
import org.apache.calcite.sql.SqlWithItem;
import org.apache.calcite.sql.parser.SqlParserPos;

/**
 * Builds WITH clauses, and knows the names that they have given. A definition is bound on its own,
 * and read like a table. One that refers to an outer query is left for Calcite to inline.
 */
final class WithBuilder {
  private final QueryBinder binder;
  private final QueryBuilder queries;

  /** No source for a name that is left to Calcite. */
  private Map<String, Optional<TableSource>> names = new HashMap<>();

  WithBuilder(QueryBinder binder, QueryBuilder queries) {
    this.binder = binder;
    this.queries = queries;
  }

  /** What stands in FROM for a name, if a WITH has given it. */
  Optional<SqlNode> find(String name, SqlParserPos position) {
    return Optional.ofNullable(names.get(name))
        .map(
            rows ->
                rows.map(each -> binder.nodes().source(each, position))
                    .orElse(new SqlIdentifier(name, position)));
  }

  SqlNode around(WithContext with, Supplier<SqlNode> body) {
    return inScope(
        () -> {
          Set<String> own = new HashSet<>();
          SqlNodeList correlated = new SqlNodeList(positionOf(with));
          for (WithItemContext item : with.withItem()) {
            String name = Tokens.name(item.name());
            TextLimits.checkDepth(
                ProductLimit.WITH_QUERIES, binder.nodes().countWithQuery(), item.getStart());
            if (!own.add(name)) {
              throw SyntaxErrors.error(
                  item.getStart(), ErrorCode.NAME_TAKEN, "WITH names %s twice".formatted(name));
            }
            Optional<TableSource> rows = define(item, with.recursive != null);
            if (rows.isEmpty()) {
              correlated.add(leftToCalcite(item));
            }
            names.put(name, rows.map(each -> shared(item, each)));
          }
          return correlated.isEmpty()
              ? body.get()
              : new SqlWith(positionOf(with), correlated, body.get());
        });
  }

  private SqlNode inScope(Supplier<SqlNode> query) {
    Map<String, Optional<TableSource>> outer = names;
    names = new HashMap<>(outer);
    try {
      return query.get();
    } finally {
      names = outer;
    }
  }

  private TableSource shared(WithItemContext item, TableSource rows) {
    return item.not != null
        ? rows
        : binder.shared(Tokens.name(item.name()), rows, item.materialized == null ? 2 : 1);
  }

  private SqlNode leftToCalcite(WithItemContext item) {
    SqlParserPos position = positionOf(item);
    return new SqlWithItem(
        position,
        TokenNodes.identifier(item.name()),
        item.names() == null ? null : TokenNodes.identifiers(item.names()),
        queries.query(item.query()),
        SqlLiteral.createBoolean(false, position));
  }

  private Optional<TableSource> define(WithItemContext item, boolean saysRecursive) {
    int firstStep =
        Iterables.indexOf(
            item.query().queryTerm(), term -> mentions(term, Tokens.name(item.name())));
    // Oracle has no word for recursion, but asks for the list of columns.
    boolean isRecursive = saysRecursive ? firstStep >= 0 : firstStep > 0 && item.names() != null;
    SqlNode query = isRecursive ? null : queries.query(item.query());
    try {
      return Optional.of(query == null ? recursive(item, firstStep) : inlined(item, query));
    } catch (CoppiceException failure) {
      boolean lacksName =
          failure.code() == ErrorCode.NO_SUCH_COLUMN || failure.code() == ErrorCode.NO_SUCH_TABLE;
      boolean isNested =
          ParseTrees.around(item, ExpressionContext.class).isPresent()
              || ParseTrees.around(item, TableContext.class).isPresent();
      if (!lacksName || !isNested) {
        throw failure;
      } else if (isRecursive) {
        throw new CoppiceException(
            failure.code(),
            failure.getMessage()
                + "; a recursive WITH query cannot read the tables of a query around it",
            failure);
      }
      return Optional.empty();
    }
  }

  private TableSource inlined(WithItemContext item, SqlNode query) {
    return binder.inlined(query, Tokens.names(item.names()), positionOf(item));
  }

  private static boolean mentions(QueryTermContext term, String name) {
    return ParseTrees.find(term, NamedTableContext.class).stream()
        .map(NamedTableContext::objectName)
        .anyMatch(table -> table.qualifier == null && Tokens.name(table.last).equals(name));
  }

  private TableSource recursive(WithItemContext item, int firstStep) {
    String name = Tokens.name(item.name());
    QueryContext query = item.query();
    int end = query.queryTerm().size();
    List<SetOperatorContext> operators =
        query.setOperator().subList(Math.max(0, firstStep - 1), end - 1);
    if (firstStep == 0
        || anyMatch(operators, each -> !Tokens.word(each.word).equals("UNION"))
        || operators.stream().map(each -> each.all == null).distinct().count() > 1) {
      throw SyntaxErrors.error(
          item.getStart(),
          ErrorCode.INVALID_QUERY,
          "%s is recursive, so it must be a query that does not read it, then UNION or UNION ALL, then the one that does"
              .formatted(name));
    } else if (query.getChildCount() > 2 * end - 1) {
      throw SyntaxErrors.unsupported(
          item.getStart(), "WITH, ORDER BY or a row limit at the top of a recursive query");
    }
    return binder.recursive(
        name,
        inlined(item, queries.terms(query, 0, firstStep)),
        lastRound ->
            inScope(
                () -> {
                  names.put(name, Optional.of(lastRound));
                  return queries.terms(query, firstStep, end);
                }),
        operators.get(0).all == null);
  }
}
