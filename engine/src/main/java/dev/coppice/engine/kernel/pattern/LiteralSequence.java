package dev.coppice.engine.kernel.pattern;

import dev.coppice.engine.kernel.text.TextSearch;
import dev.coppice.engine.kernel.text.Utf8;
import dev.coppice.storage.core.vector.TextArray;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;

/**
 * Literals with any text between each and the next: a LIKE pattern that has {@code %} and no {@code
 * _}. The first and the last, which may be empty, are at the ends of the text. Each other one is
 * taken where it first occurs, as that leaves the most room for the rest.
 */
final class LiteralSequence {
  private final Utf8 prefix;
  private final Utf8 suffix;
  private final Utf8[] inner;

  /** There are at least two literals. */
  LiteralSequence(List<Utf8> literals) {
    prefix = literals.get(0);
    suffix = literals.get(literals.size() - 1);
    inner =
        literals.subList(1, literals.size() - 1).stream()
            .filter(literal -> !literal.isEmpty())
            .toArray(Utf8[]::new);
  }

  boolean matches(byte[] bytes, int from, int to) {
    int at = from + prefix.byteCount();
    int end = to - suffix.byteCount();
    if (at > end
        || !TextSearch.liesAt(prefix, bytes, from)
        || !TextSearch.liesAt(suffix, bytes, end)) {
      return false;
    }
    for (Utf8 literal : inner) {
      int found = TextSearch.findIn(literal, bytes, at, end);
      if (found < 0) {
        return false;
      }
      at = found + literal.byteCount();
    }
    return true;
  }

  /** Whether neither end can rule a text out, so that all of it must be searched. */
  boolean isUnanchored() {
    return prefix.isEmpty() && suffix.isEmpty() && inner.length > 0;
  }

  /**
   * For an unanchored sequence: 1 for each entry that matches, else 0. One search for the longest
   * literal runs across the entries, and only those in which it stops are looked at.
   */
  long[] searchAll(TextArray entries) {
    Utf8 longest = Arrays.stream(inner).max(Comparator.comparingInt(Utf8::byteCount)).orElseThrow();
    byte[] bytes = entries.bytes();
    long[] truths = new long[entries.size()];
    int entry = 0;
    for (int found = TextSearch.findIn(longest, bytes, 0, entries.byteCount());
        found >= 0;
        found = TextSearch.findIn(longest, bytes, entries.end(entry), entries.byteCount())) {
      while (entries.end(entry) <= found) {
        entry++;
      }
      truths[entry] = matches(bytes, entries.start(entry), entries.end(entry)) ? 1 : 0;
    }
    return truths;
  }
}
