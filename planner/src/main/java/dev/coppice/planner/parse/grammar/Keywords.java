package dev.coppice.planner.parse.grammar;

import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.antlr.v4.runtime.TokenStream;

/** The keywords of the grammar. */
public final class Keywords {
  public static final Set<String> ALL =
      IntStream.rangeClosed(1, CoppiceLexer.VOCABULARY.getMaxTokenType())
          .mapToObj(Keywords::of)
          .flatMap(Optional::stream)
          .collect(Collectors.toUnmodifiableSet());

  static final String ALIAS_ADVICE = "if its first word is meant as an alias, write AS before it";

  private static final Set<String> FIRST_OF_JOIN =
      Set.of("SEMI", "ANTI", "ASOF", "POSITIONAL", "ANY", "EXCEPTION");
  private static final Set<String> SECOND_OF_JOIN =
      Set.of("JOIN", "INNER", "LEFT", "RIGHT", "FULL");

  private Keywords() {}

  /** The word of a type of token, if it is one. */
  public static Optional<String> of(int type) {
    return Optional.ofNullable(CoppiceLexer.VOCABULARY.getLiteralName(type))
        .map(quoted -> quoted.substring(1, quoted.length() - 1))
        .filter(word -> Character.isLetter(word.charAt(0)));
  }

  /**
   * Tells the first word of a join from an alias, as in {@code FROM members ANTI JOIN payments}.
   */
  static boolean startJoin(TokenStream input) {
    return of(input.LA(1)).filter(FIRST_OF_JOIN::contains).isPresent()
        && of(input.LA(2)).filter(SECOND_OF_JOIN::contains).isPresent();
  }
}
