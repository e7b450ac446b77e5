package dev.coppice.engine.file.csv.detect;

import dev.coppice.storage.core.vector.LittleEndian;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/** How a row's words mark it as one of totals, from the weakest sign to the strongest. */
public enum TotalsLabel {
  NONE,
  /** It has some words of the row above and a gap for the others, as the subtotal of a ROLLUP. */
  FEWER_WORDS,
  /** It has only numbers and starts with a gap, unlike the row above. */
  BLANK,
  /** As "Total North" or "All shops", but also "Total Fitness". */
  AMONG_WORDS,
  /** As "Total", which is the name of a company too. */
  PLAIN,
  /** It has that and no other word, where the row above has more, or has a number or a date. */
  ALONE;

  private static final String WORDS =
      "(?:(?:grand|sub)[- ]?)?(?:totale?s?|sum)|totaal|totalt|totaux|totali|(?:gesamt|zwischen|end)?summe|(?:ins)?gesamt(?:ergebnis)?"
          + "|somme|suma|summa|soma|razem|celkem|spolu|skupaj|ukupno|kokku|yhteensä|összesen|i alt|toplam|jumlah|σύνολο|итого|всего|合计|总计|合計|総計|小计|小計|합계";
  private static final Pattern LABEL = Pattern.compile("(?iU)\\W*(?:" + WORDS + ")\\W*");
  private static final Pattern LONGER =
      Pattern.compile("(?iU)(?:.{0,40}\\W)?(?:" + WORDS + ")(?:\\W.{0,40})?");
  private static final Pattern ALL = Pattern.compile("(?iU)(?:over)?all(?:\\W.{0,40})?");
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
    boolean repeatsWords = true;
    for (int field = 0; field < row.size(); field++) {
      String value = row.get(field);
      String before = above.isEmpty() ? "" : above.get(field);
      if (value.isEmpty()) {
        standsOut |= ColumnSums.isWord(before);
      } else if (ColumnSums.isWord(value)) {
        words++;
        repeatsWords &= value.equals(before);
        if (LABEL.matcher(value).matches()) {
          label = PLAIN;
          standsOut |= before.matches("\\d[-/.\\d]*");
        } else if (label == NONE && words <= 2 && (isIn(value) || ALL.matcher(value).matches())) {
          label = AMONG_WORDS;
        }
      }
    }
    if (isLacking(row) && !above.isEmpty() && !above.get(0).isEmpty()) {
      return BLANK;
    } else if (label == NONE) {
      return standsOut && repeatsWords ? FEWER_WORDS : NONE;
    }
    boolean isAlone = label == PLAIN && words == 1 && standsOut && serialIn(row, above) < 0;
    return isAlone ? ALONE : label;
  }

  /** Whether a row has only numbers and starts with a gap, as a grand total without a label. */
  static boolean isLacking(List<String> row) {
    return row.get(0).isEmpty() && row.stream().noneMatch(ColumnSums::isWord);
  }

  /**
   * The field in which a row carries on the numbering of the one above, or -1. A row's only number
   * is taken for an amount.
   */
  static int serialIn(List<String> row, List<String> above) {
    int[] numbers =
        IntStream.range(0, above.size()).filter(at -> ColumnSums.isNumber(row.get(at))).toArray();
    boolean countsOn =
        numbers.length > 1
            && row.get(numbers[0]).matches("\\d+")
            && ColumnSums.sizeOf(row.get(numbers[0]))
                == ColumnSums.sizeOf(above.get(numbers[0])) + 1;
    return countsOn ? numbers[0] : -1;
  }

  /** A quick look at both ends of a field, for the commonest of the words in either case. */
  public static boolean mayBeIn(byte[] bytes, int from, int to) {
    if (to - from < 5 || (bytes[to - 1] >= '0' && bytes[to - 1] <= '9' && bytes[from] <= '9')) {
      return false;
    }
    return isStemAt(bytes, from + 1)
        || isStemAt(bytes, to - 4)
        || isStemAt(bytes, to - 5)
        || (to - from > 8 && isStemAt(bytes, from + 4));
  }

  private static boolean isStemAt(byte[] bytes, int at) {
    int letters = (int) LittleEndian.getPadded(bytes, at) | LOWER_CASE;
    return letters == TOTAL || letters == SUMME || letters == GESAMT;
  }

  private static int stem(String letters) {
    return (int) LittleEndian.getPadded(letters.getBytes(StandardCharsets.US_ASCII), 0);
  }

  /** Whether a short text has such a word. */
  public static boolean isIn(String text) {
    return text.length() <= LONGEST && LONGER.matcher(text).matches();
  }
}
