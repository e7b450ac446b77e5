package dev.coppice.engine.file.csv;

import dev.coppice.storage.vector.Words;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.regex.Pattern;

/** How a row's words mark it as one of totals, from the weakest sign to the strongest. */
enum TotalsLabel {
  NONE,
  /** It has only numbers and starts with a gap, unlike the row above. */
  BLANK,
  /** As "Total North", or "Total Fitness". */
  AMONG_WORDS,
  /** As "Total", which is the name of a company too. */
  PLAIN,
  /** It has that and no other word, where the row above has more, or has a number or a date. */
  ALONE;

  private static final String WORDS =
      "(?:(?:grand|sub)[- ]?)?(?:totale?s?|sum)|totaal|totalt|totaux|totali|(?:gesamt|zwischen|end)?summe|(?:ins)?gesamt(?:ergebnis)?"
          + "|somme|suma|summa|soma|razem|celkem|toplam|итого|всего|合计|总计|合計|総計|小计|小計|합계";
  private static final Pattern LABEL = Pattern.compile("(?iU)\\W*(?:" + WORDS + ")\\W*");
  private static final Pattern LONGER =
      Pattern.compile("(?iU)(?:.{0,40}\\W)?(?:" + WORDS + ")(?:\\W.{0,40})?");
  private static final int LONGEST = 100;

  private static final int LOWER_CASE = 0x20202020;
  private static final int TOTAL = stem("otal");
  private static final int SUMME = stem("umme");
  private static final int GESAMT = stem("esam");

  /** The row above is empty for the first. */
  static TotalsLabel of(List<String> row, List<String> above) {
    TotalsLabel label = NONE;
    int words = 0;
    boolean standsOut = false;
    for (int field = 0; field < row.size(); field++) {
      String value = row.get(field);
      String before = above.isEmpty() ? "" : above.get(field);
      if (value.isEmpty()) {
        standsOut |= Sums.isWord(before);
      } else if (Sums.isWord(value)) {
        words++;
        if (LABEL.matcher(value).matches()) {
          label = PLAIN;
          standsOut |= before.matches("\\d[-/.\\d]*");
        } else if (label == NONE && words <= 2 && isIn(value)) {
          label = AMONG_WORDS;
        }
      }
    }
    if (words == 0) {
      return row.get(0).isEmpty() && !above.isEmpty() && !above.get(0).isEmpty() ? BLANK : NONE;
    }
    return label == PLAIN && words == 1 && standsOut ? ALONE : label;
  }

  /** A quick look at both ends of a field, for the commonest of the words in either case. */
  static boolean mayBeIn(byte[] bytes, int from, int to) {
    if (to - from < 5 || (bytes[to - 1] >= '0' && bytes[to - 1] <= '9' && bytes[from] <= '9')) {
      return false;
    }
    return isStemAt(bytes, from + 1)
        || isStemAt(bytes, to - 4)
        || isStemAt(bytes, to - 5)
        || (to - from > 8 && isStemAt(bytes, from + 4));
  }

  private static boolean isStemAt(byte[] bytes, int at) {
    int letters = (int) Words.getPadded(bytes, at) | LOWER_CASE;
    return letters == TOTAL || letters == SUMME || letters == GESAMT;
  }

  private static int stem(String letters) {
    return (int) Words.getPadded(letters.getBytes(StandardCharsets.US_ASCII), 0);
  }

  /** Whether a short text has such a word. */
  static boolean isIn(String text) {
    return text.length() <= LONGEST && LONGER.matcher(text).matches();
  }
}
