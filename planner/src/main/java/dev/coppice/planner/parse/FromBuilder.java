package dev.coppice.planner.parse;

import dev.coppice.planner.expression.Expression;
import dev.coppice.planner.parse.CoppiceParser.AliasContext;
import dev.coppice.planner.parse.CoppiceParser.DerivedTableContext;
import dev.coppice.planner.parse.CoppiceParser.ExpressionContext;
import dev.coppice.planner.parse.CoppiceParser.JoinContext;
import dev.coppice.planner.parse.CoppiceParser.JoinedTableContext;
import dev.coppice.planner.parse.CoppiceParser.NamedTableContext;
import dev.coppice.planner.parse.CoppiceParser.NestedJoinContext;
import dev.coppice.planner.parse.CoppiceParser.QueryContext;
import dev.coppice.planner.parse.CoppiceParser.TableFunctionContext;
import dev.coppice.planner.tree.Catalog;
import dev.coppice.planner.tree.Nodes;
import dev.coppice.planner.tree.Positions;
import dev.coppice.planner.tree.Source;
import dev.coppice.storage.error.ErrorCode;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.antlr.v4.runtime.Token;
import org.apache.calcite.sql.JoinConditionType;
import org.apache.calcite.sql.JoinType;
import org.apache.calcite.sql.SqlIdentifier;
import org.apache.calcite.sql.SqlJoin;
import org.apache.calcite.sql.SqlLiteral;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.fun.SqlStdOperatorTable;
import org.apache.calcite.sql.parser.SqlParserPos;
import org.jspecify.annotations.Nullable;

/** Turns the parse tree of a FROM clause into Calcite's nodes. */
final class FromBuilder extends CoppiceBaseVisitor<SqlNode> {
  private final Nodes nodes;
  private final Catalog catalog;
  private final ExpressionBuilder expressions;
  private final Function<QueryContext, SqlNode> queries;
  private Set<String> queryNames = Set.of();

  FromBuilder(
      Nodes nodes,
      Catalog catalog,
      ExpressionBuilder expressions,
      Function<QueryContext, SqlNode> queries) {
    this.nodes = nodes;
    this.catalog = catalog;
    this.expressions = expressions;
    this.queries = queries;
  }

  /** The names that WITH has given, which hide those of tables. */
  Set<String> queryNames() {
    return queryNames;
  }

  void setQueryNames(Set<String> names) {
    queryNames = names;
  }

  @Nullable SqlNode tables(List<JoinedTableContext> tables) {
    return tables.stream()
        .map(this::visit)
        .reduce(
            (left, right) -> join(left, false, JoinType.COMMA, right, JoinConditionType.NONE, null))
        .orElse(null);
  }

  @Override
  public SqlNode visitJoinedTable(JoinedTableContext context) {
    SqlNode left = visit(context.table());
    for (JoinContext join : context.join()) {
      SqlNode right = visit(join.table());
      JoinType type = typeOf(join);
      if (join.expression() != null) {
        left =
            join(
                left,
                false,
                type,
                right,
                JoinConditionType.ON,
                expressions.condition(join.expression()));
      } else if (join.names() != null) {
        left =
            join(
                left,
                false,
                type,
                right,
                JoinConditionType.USING,
                Tokens.identifiers(join.names()));
      } else {
        left = join(left, join.natural != null, type, right, JoinConditionType.NONE, null);
      }
    }
    return left;
  }

  private static JoinType typeOf(JoinContext join) {
    if (join.cross != null) {
      return JoinType.CROSS;
    }
    Token side = join.joinKind().side;
    return side == null ? JoinType.INNER : JoinType.valueOf(Tokens.word(side));
  }

  private static SqlNode join(
      SqlNode left,
      boolean natural,
      JoinType type,
      SqlNode right,
      JoinConditionType conditionType,
      @Nullable SqlNode condition) {
    SqlParserPos position = right.getParserPosition();
    return new SqlJoin(
        position,
        left,
        SqlLiteral.createBoolean(natural, position),
        type.symbol(position),
        right,
        conditionType.symbol(position),
        condition);
  }

  @Override
  public SqlNode visitNamedTable(NamedTableContext table) {
    SqlParserPos position = Tokens.position(table);
    String name = Tokens.objectName(table.objectName());
    String alias = aliasOr(table.alias(), name);
    String partition =
        table.partitionName() == null ? null : Tokens.name(table.partitionName().name());
    if (table.objectName().qualifier == null && queryNames.contains(name)) {
      if (partition != null) {
        throw Positions.error(
            position,
            ErrorCode.NOT_PARTITIONED,
            name + " is a WITH query, so it has no partitions");
      }
      return aliased(new SqlIdentifier(name, position), alias, table.alias());
    }
    Source source = Positions.at(position, () -> catalog.table(name, partition, alias));
    return aliased(nodes.source(source, position), alias, table.alias());
  }

  @Override
  public SqlNode visitTableFunction(TableFunctionContext function) {
    SqlParserPos position = Tokens.position(function);
    String name =
        function.objectName().name().stream().map(Tokens::name).collect(Collectors.joining("."));
    String alias = aliasOr(function.alias(), Tokens.name(function.objectName().last));
    List<ExpressionContext> given =
        function.expressions() == null ? List.of() : function.expressions().expression();
    List<Expression> arguments =
        given.stream().map(each -> expressions.constant(each, "an argument of " + name)).toList();
    Source source = Positions.at(position, () -> catalog.function(name, arguments, alias));
    return aliased(nodes.source(source, position), alias, function.alias());
  }

  @Override
  public SqlNode visitDerivedTable(DerivedTableContext table) {
    SqlParserPos position = Tokens.position(table);
    String unnamed =
        "the subquery at %s:%s".formatted(position.getLineNum(), position.getColumnNum());
    return aliased(queries.apply(table.query()), aliasOr(table.alias(), unnamed), table.alias());
  }

  @Override
  public SqlNode visitNestedJoin(NestedJoinContext nested) {
    return visit(nested.joinedTable());
  }

  private static String aliasOr(@Nullable AliasContext alias, String otherwise) {
    return alias == null ? otherwise : Tokens.name(alias.name());
  }

  private static SqlNode aliased(SqlNode table, String name, @Nullable AliasContext alias) {
    List<SqlNode> operands =
        new ArrayList<>(List.of(table, new SqlIdentifier(name, table.getParserPosition())));
    if (alias != null && alias.names() != null) {
      operands.addAll(Tokens.identifiers(alias.names()));
    }
    return SqlStdOperatorTable.AS.createCall(table.getParserPosition(), operands);
  }
}
