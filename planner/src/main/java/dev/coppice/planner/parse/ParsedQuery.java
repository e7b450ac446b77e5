package dev.coppice.planner.parse;

import dev.coppice.planner.bind.scope.NameResolver;
import dev.coppice.planner.calcite.build.QueryBuilder;
import dev.coppice.planner.calcite.node.QueryNodes;
import dev.coppice.planner.calcite.node.SqlNodes;
import dev.coppice.planner.parse.grammar.CoppiceParser;
import dev.coppice.planner.parse.grammar.CoppiceParser.QueryContext;
import dev.coppice.planner.parse.grammar.StatementText;
import dev.coppice.planner.parse.grammar.Tokens;
import dev.coppice.planner.plan.PlanOptions;
import dev.coppice.planner.statement.Query;
import java.util.List;
import org.antlr.v4.runtime.ParserRuleContext;
import org.apache.calcite.sql.SqlIdentifier;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.parser.SqlParserPos;

/** The parse tree behind a {@link Query}. Calcite changes its nodes, so each plan gets new ones. */
public final class ParsedQuery implements Query {
  private final StatementText text;
  private final ParserRuleContext tree;

  /** The tree is that of a query, of an expression, or of the COPY TO of a table. */
  public ParsedQuery(StatementText text, ParserRuleContext tree) {
    this.text = text;
    this.tree = tree;
  }

  @Override
  public String statementText() {
    return text.sql();
  }

  @Override
  public String schema() {
    return text.schema();
  }

  @Override
  public boolean isFunctionEscape() {
    return tree instanceof CoppiceParser.FunctionEscapeContext;
  }

  public boolean fillsNewTable() {
    return tree.getParent() instanceof CoppiceParser.CreateTableContext;
  }

  public int parameterCount() {
    return text.parameterNames().size();
  }

  public PlanOptions withHints(PlanOptions options) {
    return text.withHints(options);
  }

  public SqlParserPos position() {
    return Tokens.position(tree);
  }

  public SqlNode toNode(SqlNodes nodes, NameResolver catalog) {
    QueryBuilder builder = new QueryBuilder(text, nodes, catalog);
    if (tree instanceof CoppiceParser.FunctionEscapeContext escape) {
      SqlNode result = QueryNodes.as(builder.expressions().visit(escape.value()), "RESULT");
      return QueryNodes.select(position(), List.of(result), null);
    } else if (tree instanceof CoppiceParser.CopyToContext copy) {
      List<SqlNode> columns =
          copy.names() == null
              ? List.of(SqlIdentifier.star(position()))
              : List.copyOf(Tokens.identifiers(copy.names()));
      return QueryNodes.select(
          position(), columns, builder.from().named(copy.objectName(), copy.partitionName(), null));
    }
    return tree instanceof QueryContext query
        ? builder.query(query)
        : builder.expressions().visit(tree);
  }

  public StatementText text() {
    return text;
  }

  public ParserRuleContext tree() {
    return tree;
  }
}
