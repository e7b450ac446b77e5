package dev.coppice.planner.parse.grammar;

import java.util.Set;
import org.antlr.v4.runtime.TokenStream;

/** Tells the first word of a join from an alias, as in {@code FROM members ANTI JOIN payments}. */
final class JoinWords {
  static final String WAY_OUT = "if its first word is meant as an alias, write AS before it";

  private static final Set<String> FIRST =
      Set.of("SEMI", "ANTI", "ASOF", "POSITIONAL", "ANY", "EXCEPTION");
  private static final Set<String> SECOND = Set.of("JOIN", "INNER", "LEFT", "RIGHT", "FULL");

  private JoinWords() {}

  static boolean startJoin(TokenStream input) {
    return Keywords.of(input.LA(1)).filter(FIRST::contains).isPresent()
        && Keywords.of(input.LA(2)).filter(SECOND::contains).isPresent();
  }
}
