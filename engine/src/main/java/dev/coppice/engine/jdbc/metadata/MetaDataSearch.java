package dev.coppice.engine.jdbc.metadata;

import java.util.Objects;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The arguments by which metadata is searched. */
final class MetaDataSearch {
  private MetaDataSearch() {}

  /** There are no catalogs. */
  static boolean isOwnCatalog(@Nullable String catalog) {
    return catalog == null || catalog.isEmpty();
  }

  /** The names that a search pattern matches: all of them, if there is no pattern. */
  static Predicate<String> like(@Nullable String pattern) {
    if (pattern == null) {
      return name -> true;
    }
    String regex =
        Pattern.compile("\\\\(.)|.", Pattern.DOTALL)
            .matcher(pattern)
            .replaceAll(
                match ->
                    switch (match.group()) {
                      case "%" -> ".*";
                      case "_" -> ".";
                      default ->
                          Matcher.quoteReplacement(
                              Pattern.quote(
                                  Objects.requireNonNullElse(match.group(1), match.group())));
                    });
    return Pattern.compile(regex, Pattern.DOTALL).asMatchPredicate();
  }
}
