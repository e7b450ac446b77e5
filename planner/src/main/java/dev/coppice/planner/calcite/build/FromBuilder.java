package dev.coppice.planner.calcite.build;

import static dev.coppice.planner.calcite.build.TokenNodes.positionOf;
import static dev.coppice.planner.list.ShortLists.allMatch;
import static dev.coppice.planner.list.ShortLists.anyMatch;
import static dev.coppice.planner.list.ShortLists.mapList;

import dev.coppice.planner.calcite.node.Positions;
import dev.coppice.planner.calcite.node.QueryNodes;
import dev.coppice.planner.calcite.node.SqlNodes;
import dev.coppice.planner.expression.Comparison;
import dev.coppice.planner.expression.Expression;
import dev.coppice.planner.expression.Literal;
import dev.coppice.planner.function.StandardFunction;
import dev.coppice.planner.parse.ddl.OptionBuilder;
import dev.coppice.planner.parse.ddl.PartitionBuilder;
import dev.coppice.planner.parse.grammar.CoppiceBaseVisitor;
import dev.coppice.planner.parse.grammar.CoppiceParser.AliasContext;
import dev.coppice.planner.parse.grammar.CoppiceParser.ComparisonContext;
import dev.coppice.planner.parse.grammar.CoppiceParser.DerivedTableContext;
import dev.coppice.planner.parse.grammar.CoppiceParser.ExpressionContext;
import dev.coppice.planner.parse.grammar.CoppiceParser.FileTableContext;
import dev.coppice.planner.parse.grammar.CoppiceParser.JoinContext;
import dev.coppice.planner.parse.grammar.CoppiceParser.JoinedTableContext;
import dev.coppice.planner.parse.grammar.CoppiceParser.NamedTableContext;
import dev.coppice.planner.parse.grammar.CoppiceParser.NestedJoinContext;
import dev.coppice.planner.parse.grammar.CoppiceParser.ObjectNameContext;
import dev.coppice.planner.parse.grammar.CoppiceParser.PartitionNameContext;
import dev.coppice.planner.parse.grammar.CoppiceParser.PredicateContext;
import dev.coppice.planner.parse.grammar.CoppiceParser.SelectContext;
import dev.coppice.planner.parse.grammar.CoppiceParser.TableContext;
import dev.coppice.planner.parse.grammar.CoppiceParser.TableFunctionContext;
import dev.coppice.planner.parse.grammar.ParseTrees;
import dev.coppice.planner.parse.grammar.StatementText;
import dev.coppice.planner.parse.grammar.SyntaxErrors;
import dev.coppice.planner.parse.grammar.TextLimits;
import dev.coppice.planner.parse.grammar.Tokens;
import dev.coppice.planner.resolve.NameResolver;
import dev.coppice.planner.resolve.TableSource;
import dev.coppice.planner.statement.FileReference;
import dev.coppice.planner.statement.PartitionName;
import dev.coppice.planner.typing.ScalarSyntax;
import dev.coppice.planner.typing.ScalarSyntax.SpecialForm;
import dev.coppice.planner.typing.TypeChecker;
import dev.coppice.storage.core.error.ErrorCode;
import dev.coppice.storage.core.error.ProductLimit;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import org.antlr.v4.runtime.Token;
import org.apache.calcite.sql.JoinType;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.fun.SqlStdOperatorTable;
import org.apache.calcite.sql.parser.SqlParserPos;
import org.jspecify.annotations.Nullable;

/** Turns the parse tree of a FROM clause into Calcite's nodes. */
final class FromBuilder extends CoppiceBaseVisitor<SqlNode> {
  private final StatementText text;
  private final ViewExpander views;
  private final SqlNodes nodes;
  private final NameResolver catalog;
  private final ExpressionBuilder expressions;
  private final WithBuilder with;
  private final QueryBuilder queries;

  FromBuilder(StatementText text, ViewExpander views, WithBuilder with, QueryBuilder queries) {
    this.text = text;
    this.views = views;
    nodes = views.binder().nodes();
    catalog = views.catalog();
    expressions = queries.expressions();
    this.with = with;
    this.queries = queries;
  }

  @Nullable SqlNode tables(List<JoinedTableContext> tables) {
    if (!tables.isEmpty()) {
      int count = 0;
      for (JoinedTableContext each : tables) {
        count += countTables(each);
      }
      TextLimits.checkDepth(ProductLimit.JOINED_TABLES, count, tables.get(0).getStart());
    }
    SqlNode all = null;
    for (JoinedTableContext each : tables) {
      if (all == null) {
        all = visit(each);
      } else if (continuesList(each)) {
        all = joinedTo(QueryNodes.product(all, visit(each.table())), each.join());
      } else {
        all = QueryNodes.product(all, visit(each));
      }
    }
    return all;
  }

  private static int countTables(JoinedTableContext tables) {
    return countTables(tables.table(), tables.join());
  }

  private static int countTables(@Nullable TableContext first, List<JoinContext> joins) {
    int count = first instanceof NestedJoinContext nested ? countTables(nested.joinedTable()) : 1;
    for (JoinContext join : joins) {
      count += countTables(join.table(), join.join());
    }
    return count;
  }

  /**
   * Calcite lets c see a in {@code a, b JOIN LATERAL c} only if that is read as {@code (a, b) JOIN
   * c}. The same goes for b in {@code a, LATERAL b JOIN c}.
   */
  private static boolean continuesList(JoinedTableContext table) {
    return (isLateral(table.table()) || anyMatch(table.join(), join -> isLateral(join.table())))
        && allMatch(
            table.join(),
            join ->
                join.apply != null
                    || join.cross != null
                    || (join.expression() != null && !typeOf(join).generatesNullsOnLeft()));
  }

  private static boolean isLateral(@Nullable TableContext table) {
    return table instanceof DerivedTableContext query
        && (query.lateral != null
            || (query.getParent() instanceof JoinContext join && join.apply != null));
  }

  /** {@code FROM dual CONNECT BY LEVEL <= n}, which has one row even if n is less. */
  SqlNode levels(SelectContext select) {
    if (select.joinedTable().size() != 1
        || !(select.joinedTable(0).table() instanceof NamedTableContext table)
        || !select.joinedTable(0).join().isEmpty()
        || !Tokens.name(table.objectName().last).equals("DUAL")
        || anyMatch(select.selectItem(), item -> item.star != null)
        || !(ParseTrees.unwrapped(select.connectBy) instanceof PredicateContext predicate)
        || predicate.getChildCount() != 2
        || !(predicate.test(0) instanceof ComparisonContext test)
        || !(Tokens.words(predicate.value()) + test.comparator().getText())
            .matches("(LEVEL|ROWNUM)<=?")) {
      throw SyntaxErrors.unsupported(
          select.connectBy.getStart(), "CONNECT BY, other than LEVEL <= n over DUAL,");
    }
    SqlParserPos position = positionOf(select.connectBy);
    Expression bound = expressions.constant(test.value(), "the bound of LEVEL");
    TableSource levels =
        Positions.of(position).locate(() -> series(bound, test.comparator().getText().equals("<")));
    return QueryNodes.product(visit(table), QueryNodes.as(nodes.source(levels, position), "LEVEL"));
  }

  private TableSource series(Expression bound, boolean excludesBound) {
    TypeChecker typing = nodes.typing();
    Expression one = Literal.of(1L);
    Expression whole = typing.wholeNumber(bound, "the bound of LEVEL");
    Expression last =
        excludesBound
            ? new ScalarSyntax.Library(StandardFunction.MINUS).apply(typing, List.of(whole, one))
            : whole;
    Expression isMore = typing.compare(Comparison.Operator.GREATER, last, one);
    return catalog.function(
        "GENERATE_SERIES",
        List.of(one, SpecialForm.SEARCHED_CASE.apply(typing, List.of(isMore, last, one))),
        "LEVEL");
  }

  @Override
  public SqlNode visitJoinedTable(JoinedTableContext context) {
    return joinedTo(visit(context.table()), context.join());
  }

  private SqlNode joinedTo(SqlNode first, List<JoinContext> joins) {
    SqlNode left = first;
    for (JoinContext join : joins) {
      left = join.table() == null ? pivoted(left, join) : joined(left, join);
    }
    return left;
  }

  private SqlNode pivoted(SqlNode input, JoinContext clause) {
    SqlParserPos position = positionOf(clause);
    PivotBuilder builder = new PivotBuilder(views.binder(), expressions, input, position);
    AliasContext alias = clause.pivot() == null ? clause.unpivot().alias() : clause.pivot().alias();
    SqlNode query =
        clause.pivot() == null ? builder.unpivot(clause.unpivot()) : builder.pivot(clause.pivot());
    return aliased(query, aliasOr(alias, unnamed(position)), alias);
  }

  private SqlNode joined(SqlNode left, JoinContext join) {
    SqlNode right = joinedTo(visit(join.table()), join.join());
    if (join.apply != null) {
      JoinType type = Tokens.word(join.apply).equals("CROSS") ? JoinType.INNER : JoinType.LEFT;
      SqlNode always = nodes.constant(Literal.TRUE, positionOf(join));
      return QueryNodes.join(left, false, type, right, always);
    }
    SqlNode using = join.names() == null ? null : TokenNodes.identifiers(join.names());
    SqlNode condition =
        join.expression() == null ? using : expressions.condition(join.expression());
    return QueryNodes.join(left, join.natural != null, typeOf(join), right, condition);
  }

  private static JoinType typeOf(JoinContext join) {
    if (join.cross != null) {
      return JoinType.CROSS;
    }
    Token filter = join.joinKind().filter;
    if (filter != null) {
      return Tokens.word(filter).equals("SEMI") ? JoinType.LEFT_SEMI_JOIN : JoinType.LEFT_ANTI_JOIN;
    }
    Token side = join.joinKind().side;
    return side == null ? JoinType.INNER : JoinType.valueOf(Tokens.word(side));
  }

  @Override
  public SqlNode visitNamedTable(NamedTableContext table) {
    return named(table.objectName(), table.partitionName(), table.alias());
  }

  SqlNode named(
      ObjectNameContext table,
      @Nullable PartitionNameContext clause,
      @Nullable AliasContext given) {
    SqlParserPos position = positionOf(table);
    String name = Tokens.name(table.last);
    String key = text.keyOf(table);
    String alias = aliasOr(given, name);
    PartitionName partition = new PartitionBuilder(text).name(clause);
    Optional<SqlNode> query =
        with.find(name, position)
            .filter(found -> table.qualifier == null)
            .or(() -> views.find(key, position));
    if (query.isPresent() && partition != null) {
      throw Positions.of(position)
          .error(
              ErrorCode.NOT_PARTITIONED,
              name
                  + " is a query or a view, so it has no partitions to name; filter its rows with WHERE");
    }
    SqlNode rows =
        query.orElseGet(() -> nodes.source(position, () -> catalog.table(key, partition, alias)));
    return aliased(rows, alias, given);
  }

  @Override
  public SqlNode visitFileTable(FileTableContext table) {
    FileReference file = OptionBuilder.fileOf(text, table);
    String alias =
        table.name() == null ? aliasOr(table.alias(), file.path()) : Tokens.name(table.name());
    SqlNode rows = nodes.source(positionOf(table), () -> catalog.file(file, alias));
    return aliased(rows, alias, table.alias());
  }

  @Override
  public SqlNode visitTableFunction(TableFunctionContext function) {

    String name =
        function.objectName().name().stream().map(Tokens::name).collect(Collectors.joining("."));
    String alias = aliasOr(function.alias(), Tokens.name(function.objectName().last));
    List<ExpressionContext> given =
        function.expressions() == null ? List.of() : function.expressions().expression();
    List<Expression> arguments =
        mapList(given, each -> expressions.constant(each, "an argument of " + name));
    SqlNode rows =
        nodes.source(positionOf(function), () -> catalog.function(name, arguments, alias));
    return aliased(rows, alias, function.alias());
  }

  @Override
  public SqlNode visitDerivedTable(DerivedTableContext table) {
    SqlParserPos position = positionOf(table);
    SqlNode query = queries.query(table.query());

    return aliased(
        isLateral(table) ? SqlStdOperatorTable.LATERAL.createCall(position, query) : query,
        aliasOr(table.alias(), unnamed(position)),
        table.alias());
  }

  private static String unnamed(SqlParserPos position) {
    return "the subquery at %s:%s".formatted(position.getLineNum(), position.getColumnNum());
  }

  @Override
  public SqlNode visitNestedJoin(NestedJoinContext nested) {
    if (nested.escape != null && !Tokens.word(nested.escape).equals("OJ")) {
      throw SyntaxErrors.error(
          nested.escape, ErrorCode.SYNTAX, "the only escape for tables is {oj ...}");
    }
    return visit(nested.joinedTable());
  }

  private static String aliasOr(@Nullable AliasContext alias, String otherwise) {
    return alias == null ? otherwise : Tokens.name(alias.name());
  }

  private static SqlNode aliased(SqlNode table, String name, @Nullable AliasContext alias) {
    return QueryNodes.as(
        table,
        name,
        alias == null || alias.names() == null ? List.of() : TokenNodes.identifiers(alias.names()));
  }
}
