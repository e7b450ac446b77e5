package dev.coppice.planner.calcite.build;

import dev.coppice.planner.calcite.node.Positions;
import dev.coppice.planner.parse.grammar.CoppiceParser.NameContext;
import dev.coppice.planner.parse.grammar.CoppiceParser.NamesContext;
import dev.coppice.planner.parse.grammar.Tokens;
import org.antlr.v4.runtime.ParserRuleContext;
import org.antlr.v4.runtime.Token;
import org.apache.calcite.sql.SqlIdentifier;
import org.apache.calcite.sql.SqlNodeList;
import org.apache.calcite.sql.parser.SqlParserPos;

/** Turns names and positions of the parse tree into Calcite's. */
final class TokenNodes {
  private TokenNodes() {}

  static SqlParserPos positionOf(Token token) {
    return Positions.toCalcite(Tokens.position(token));
  }

  static SqlParserPos positionOf(ParserRuleContext context) {
    return positionOf(context.getStart());
  }

  static SqlIdentifier identifier(NameContext name) {
    return new SqlIdentifier(Tokens.name(name), positionOf(name));
  }

  static SqlNodeList identifiers(NamesContext names) {
    return new SqlNodeList(
        names.name().stream().map(TokenNodes::identifier).toList(), positionOf(names));
  }
}
