package dev.coppice.engine.file.csv;

import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;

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

  /** A quick look through a long text, for the commonest of the words. */
  static boolean mayBeIn(String text) {
    return Stream.of("otal", "OTAL", "umme").anyMatch(text::contains);
  }

  /** Whether a short text has such a word. */
  static boolean isIn(String text) {
    return text.length() <= LONGEST && LONGER.matcher(text).matches();
  }
}
