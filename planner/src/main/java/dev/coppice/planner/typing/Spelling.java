package dev.coppice.planner.typing;

import java.util.Collection;
import java.util.Comparator;
import java.util.Locale;
import java.util.function.ToIntFunction;
import org.apache.commons.text.similarity.LevenshteinDistance;

/** Guesses which name was meant. */
public final class Spelling {
  private Spelling() {}

  /** {@code "; did you mean X?"} for the nearest of the known names, or nothing if none is near. */
  public static String suggestion(String name, Collection<String> known) {
    LevenshteinDistance near =
        new LevenshteinDistance(name.length() > 4 ? 2 : name.length() > 1 ? 1 : 0);
    String wanted = name.toUpperCase(Locale.ROOT);
    ToIntFunction<String> distance = each -> near.apply(wanted, each.toUpperCase(Locale.ROOT));
    return known.stream()
        .filter(each -> !each.equals(name) && distance.applyAsInt(each) >= 0)
        .min(Comparator.comparingInt(distance).thenComparing(Comparator.naturalOrder()))
        .map(each -> each.equals(each.toUpperCase(Locale.ROOT)) ? each : '"' + each + '"')
        .map("; did you mean %s?"::formatted)
        .orElse("");
  }
}
