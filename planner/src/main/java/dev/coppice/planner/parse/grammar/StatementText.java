package dev.coppice.planner.parse.grammar;

import static java.util.Objects.requireNonNull;

import dev.coppice.planner.parse.grammar.CoppiceParser.ObjectNameContext;
import dev.coppice.planner.plan.PlanOptions;
import dev.coppice.storage.catalog.table.QualifiedNames;
import dev.coppice.storage.core.error.ErrorCode;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.antlr.v4.runtime.ParserRuleContext;
import org.antlr.v4.runtime.Token;

/**
 * What belongs to a statement as a whole: its text, its schema, its bind variables and its hints.
 */
public final class StatementText {
  private static final Set<String> HINTED_WORDS =
      Set.of("SELECT", "INSERT", "UPDATE", "DELETE", "MERGE");

  private final String sql;
  private final String schema;
  private final List<Token> tokens;
  private final List<String> parameterNames = new ArrayList<>();
  private final Map<Token, Integer> parameterIndexes = new HashMap<>();
  private final List<String> hints = new ArrayList<>();

  public StatementText(String sql, String schema, List<Token> tokens) {
    this.schema = schema;
    this.tokens = tokens;
    this.sql = sql;
    Map<String, Integer> named = new HashMap<>();
    for (int at = 0; at < tokens.size(); at++) {
      Token token = tokens.get(at);
      if (token.getType() == CoppiceLexer.PARAMETER) {
        String name = Tokens.word(token).replace(":", "");
        Integer earlier = name.equals("?") ? null : named.putIfAbsent(name, parameterNames.size());
        parameterIndexes.put(token, earlier == null ? parameterNames.size() : earlier);
        if (earlier == null) {
          parameterNames.add(name);
        }
      } else if (token.getType() == CoppiceLexer.HINT
          && at > 0
          && HINTED_WORDS.contains(Tokens.word(tokens.get(at - 1)))) {
        hints.add(token.getText());
      }
    }
  }

  public String sql() {
    return sql;
  }

  /** The schema of the names that give none. */
  public String schema() {
    return schema;
  }

  /** The catalog's key of a table, index, view or sequence. */
  public String keyOf(ObjectNameContext object) {
    return QualifiedNames.key(
        object.qualifier == null ? schema : Tokens.name(object.qualifier),
        Tokens.name(object.last));
  }

  /** The key of an object that must share the schema of another, as an index does its table's. */
  public String keyBeside(String other, ObjectNameContext object) {
    String key = inSchemaOf(other).keyOf(object);
    if (!QualifiedNames.schemaOf(key).equals(QualifiedNames.schemaOf(other))) {
      throw SyntaxErrors.error(
          object.getStart(),
          ErrorCode.INVALID_DEFINITION,
          "%s must be in the same schema as %s; leave the schema out".formatted(key, other));
    }
    return key;
  }

  /** The same text, read in the schema of an object. */
  public StatementText inSchemaOf(String object) {
    return new StatementText(sql, QualifiedNames.schemaOf(object), tokens);
  }

  /** The text of a part that the catalog is to keep, and that so outlives any bound value. */
  public String storedText(ParserRuleContext part) {
    Token start = part.getStart();
    for (Token token : tokens.subList(start.getTokenIndex(), part.getStop().getTokenIndex() + 1)) {
      if (token.getType() == CoppiceLexer.PARAMETER) {
        throw SyntaxErrors.error(
            token,
            ErrorCode.INVALID_DEFINITION,
            "a view, a default or a check cannot have a bind variable; write the value out");
      }
    }
    return Tokens.source(part);
  }

  public List<String> parameterNames() {
    return List.copyOf(parameterNames);
  }

  public int indexOf(Token parameter) {
    return requireNonNull(parameterIndexes.get(parameter));
  }

  public PlanOptions withHints(PlanOptions options) {
    return hints.isEmpty() ? options : Hints.apply(String.join(" ", hints), options);
  }
}
