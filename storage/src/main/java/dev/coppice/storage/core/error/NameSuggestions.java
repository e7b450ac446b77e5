package dev.coppice.storage.core.error;

import java.util.Arrays;
import java.util.Collection;
import java.util.Comparator;
import java.util.Locale;
import java.util.function.ToIntFunction;
import org.apache.commons.text.similarity.LevenshteinDistance;

/** Guesses which name was meant. */
public final class NameSuggestions {
  private NameSuggestions() {}

  /** {@code "; did you mean X?"} for the nearest of the known names, or nothing if none is near. */
  public static String suggestion(String name, Collection<String> known) {
    LevenshteinDistance near =
        new LevenshteinDistance(name.length() > 4 ? 2 : name.length() > 1 ? 1 : 0);
    String wanted = name.toUpperCase(Locale.ROOT);
    ToIntFunction<String> distance =
        each -> {
          String other = each.toUpperCase(Locale.ROOT);
          return differBySwap(wanted, other) ? 1 : 2 * near.apply(wanted, other);
        };
    return known.stream()
        .filter(each -> !each.equals(name) && distance.applyAsInt(each) >= 0)
        .min(Comparator.comparingInt(distance).thenComparing(Comparator.naturalOrder()))
        .map(each -> each.equals(each.toUpperCase(Locale.ROOT)) ? each : '"' + each + '"')
        .map("; did you mean %s?"::formatted)
        .orElse("");
  }

  /** Two neighbours in the wrong order are the likeliest slip, though two edits. */
  private static boolean differBySwap(String one, String other) {
    int at = Arrays.mismatch(one.toCharArray(), other.toCharArray());
    return at >= 0
        && at + 1 < one.length()
        && other.equals(
            one.substring(0, at) + one.charAt(at + 1) + one.charAt(at) + one.substring(at + 2));
  }
}
