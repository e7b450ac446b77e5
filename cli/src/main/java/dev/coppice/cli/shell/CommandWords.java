package dev.coppice.cli.shell;

import java.util.Collection;
import java.util.Comparator;
import java.util.Locale;
import java.util.Optional;
import java.util.function.ToIntFunction;
import java.util.stream.Stream;
import org.jline.utils.Levenshtein;

/** Matches what was typed with the words that the shell knows. */
final class CommandWords {
  private CommandWords() {}

  /** Whether a word spells a notation such as {@code LIN[ESIZE]}, whose end may be cut short. */
  static boolean spells(String word, String notation) {
    int optional = notation.indexOf('[');
    String full = inFull(notation);
    return !word.isEmpty()
        && word.length() >= (optional < 0 ? full.length() : optional)
        && full.regionMatches(true, 0, word, 0, word.length());
  }

  /** The word in full, if it spells one of the notations, which blanks set apart. */
  static Optional<String> among(String word, String notations) {
    return Stream.of(notations.replace('\n', ' ').split(" "))
        .filter(each -> spells(word, each))
        .map(CommandWords::inFull)
        .findFirst();
  }

  static String inFull(String notation) {
    return notation.replace("[", "").replace("]", "");
  }

  /** {@code "; did you mean X?"} for the nearest of the known words, or nothing if none is near. */
  static String suggestion(String word, Collection<String> known) {
    ToIntFunction<String> distance =
        each -> Levenshtein.distance(word.toUpperCase(Locale.ROOT), each.toUpperCase(Locale.ROOT));
    return known.stream()
        .filter(
            each -> !each.equals(word) && distance.applyAsInt(each) <= (word.length() > 4 ? 2 : 1))
        .min(Comparator.comparingInt(distance))
        .map("; did you mean %s?"::formatted)
        .orElse("");
  }
}
