package dev.coppice.planner.parse.grammar;

import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** The words that the grammar spells out. */
public final class Keywords {
  public static final Set<String> ALL =
      IntStream.rangeClosed(1, CoppiceLexer.VOCABULARY.getMaxTokenType())
          .mapToObj(Keywords::of)
          .flatMap(Optional::stream)
          .collect(Collectors.toUnmodifiableSet());

  private Keywords() {}

  /** The word of a type of token, if it is one. */
  public static Optional<String> of(int type) {
    return Optional.ofNullable(CoppiceLexer.VOCABULARY.getLiteralName(type))
        .map(quoted -> quoted.substring(1, quoted.length() - 1))
        .filter(word -> Character.isLetter(word.charAt(0)));
  }
}
