package dev.coppice.planner.parse;

import dev.coppice.planner.parse.CoppiceParser.NameContext;
import dev.coppice.planner.parse.CoppiceParser.NamesContext;
import dev.coppice.planner.parse.CoppiceParser.ObjectNameContext;
import dev.coppice.storage.error.ErrorCode;
import java.util.List;
import java.util.Locale;
import org.antlr.v4.runtime.ParserRuleContext;
import org.antlr.v4.runtime.Token;
import org.antlr.v4.runtime.misc.Interval;
import org.antlr.v4.runtime.tree.TerminalNode;
import org.apache.calcite.sql.SqlIdentifier;
import org.apache.calcite.sql.SqlNodeList;
import org.apache.calcite.sql.parser.SqlParserPos;
import org.jspecify.annotations.Nullable;

/** Reads names, strings and positions off the parse tree. */
final class Tokens {
  static final String SCHEMA = "MAIN";

  private Tokens() {}

  static SqlParserPos position(Token token) {
    return new SqlParserPos(token.getLine(), token.getCharPositionInLine() + 1);
  }

  static SqlParserPos position(ParserRuleContext context) {
    return position(context.getStart());
  }

  static String word(Token token) {
    return token.getText().toUpperCase(Locale.ROOT);
  }

  /** The text in upper case, with one blank for each run of them. */
  static String words(ParserRuleContext context) {
    return source(context).replaceAll("\\s+", " ").toUpperCase(Locale.ROOT);
  }

  private static String source(ParserRuleContext context) {
    Token start = context.getStart();
    return start
        .getInputStream()
        .getText(Interval.of(start.getStartIndex(), context.getStop().getStopIndex()));
  }

  static String string(TerminalNode literal) {
    String text = literal.getText();
    return text.substring(text.indexOf('\'') + 1, text.length() - 1).replace("''", "'");
  }

  static String name(NameContext name) {
    if (name.QUOTED_NAME() == null) {
      return word(name.getStart());
    }
    String quoted = name.getText();
    if (quoted.length() == 2) {
      throw SyntaxErrors.error(name.getStart(), ErrorCode.SYNTAX, "a quoted name cannot be empty");
    }
    return quoted.substring(1, quoted.length() - 1).replace("\"\"", "\"");
  }

  static List<String> names(@Nullable NamesContext names) {
    return names == null ? List.of() : names.name().stream().map(Tokens::name).toList();
  }

  /** The name of a table or an index, which can only be in the one schema. */
  static String objectName(ObjectNameContext object) {
    if (object.qualifier != null && !name(object.qualifier).equals(SCHEMA)) {
      throw SyntaxErrors.error(
          object.getStart(),
          ErrorCode.NO_SUCH_TABLE,
          "there is no schema %s; everything is in %s".formatted(name(object.qualifier), SCHEMA));
    }
    return name(object.last);
  }

  static SqlIdentifier identifier(NameContext name) {
    return new SqlIdentifier(name(name), position(name));
  }

  static SqlNodeList identifiers(NamesContext names) {
    return new SqlNodeList(names.name().stream().map(Tokens::identifier).toList(), position(names));
  }
}
