package dev.coppice.planner.parse;

import static java.util.Objects.requireNonNull;

import dev.coppice.planner.plan.PlanOptions;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.antlr.v4.runtime.Token;

/** What belongs to a statement as a whole: its text, its bind variables and its hints. */
final class StatementText {
  private static final Set<String> HINTED_WORDS = Set.of("SELECT", "INSERT");

  private final String sql;
  private final List<String> parameterNames = new ArrayList<>();
  private final Map<Token, Integer> parameterIndexes = new HashMap<>();
  private final List<String> hints = new ArrayList<>();

  StatementText(String sql, List<Token> tokens) {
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

  String sql() {
    return sql;
  }

  List<String> parameterNames() {
    return List.copyOf(parameterNames);
  }

  int indexOf(Token parameter) {
    return requireNonNull(parameterIndexes.get(parameter));
  }

  PlanOptions withHints(PlanOptions options) {
    return Hints.apply(String.join(" ", hints), options);
  }
}
