package dev.coppice.engine.file.csv.read;

import dev.coppice.storage.core.vector.LittleEndian;
import java.nio.charset.StandardCharsets;
import java.util.regex.Pattern;

/** The words that label a line of totals, in the languages that exports come in. */
public final class TotalsWords {
  private static final String WORDS =
      "(?:(?:grand|sub)[- ]?)?(?:totale?s?|sum)|totaal|totalt|totaux|totali|(?:gesamt|zwischen|end)?summe|(?:ins)?gesamt(?:ergebnis)?"
          + "|somme|suma|summa|soma|razem|celkem|spolu|skupaj|ukupno|kokku|yhteensä|összesen|i alt|toplam|jumlah|σύνολο|итого|всего|合计|总计|合計|総計|小计|小計|합계";
  private static final Pattern LABEL = Pattern.compile("(?iU)\\W*(?:" + WORDS + ")\\W*");
  private static final Pattern LONGER =
      Pattern.compile("(?iU)(?:.{0,40}\\W)?(?:" + WORDS + ")(?:\\W.{0,40})?");
  private static final int LONGEST = 100;

  private static final int LOWER_CASE = 0x20202020;
  private static final int TOTAL = stem("otal");
  private static final int SUMME = stem("umme");
  private static final int GESAMT = stem("esam");

  private TotalsWords() {}

  /** Whether a text is such a word and nothing else but punctuation. */
  public static boolean matches(String text) {
    return LABEL.matcher(text).matches();
  }

  /** A cheap test of both ends of a field, for the commonest of the words in either case. */
  public static boolean mayOccurIn(byte[] bytes, int from, int to) {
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
  public static boolean occurIn(String text) {
    return text.length() <= LONGEST && LONGER.matcher(text).matches();
  }
}
