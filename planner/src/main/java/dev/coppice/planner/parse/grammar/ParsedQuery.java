package dev.coppice.planner.parse.grammar;

import dev.coppice.planner.statement.Query;
import dev.coppice.planner.statement.SourcePosition;
import org.antlr.v4.runtime.ParserRuleContext;

/**
 * The parse tree behind a {@link Query}.
 *
 * @param tree that of a query, an expression or a whole statement
 */
public record ParsedQuery(StatementText text, ParserRuleContext tree) implements Query {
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

  public SourcePosition position() {
    return Tokens.position(tree);
  }
}
