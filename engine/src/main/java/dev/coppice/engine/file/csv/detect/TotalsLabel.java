package dev.coppice.engine.file.csv.detect;

import dev.coppice.engine.file.csv.read.TotalsWords;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/** How a row's words mark it as one of totals, from the weakest sign to the strongest. */
enum TotalsLabel {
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

  private static final Pattern ALL = Pattern.compile("(?iU)(?:over)?all(?:\\W.{0,40})?");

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
        if (TotalsWords.matches(value)) {
          label = PLAIN;
          standsOut |= before.matches("\\d[-/.\\d]*");
        } else if (label == NONE
            && words <= 2
            && (TotalsWords.occurIn(value) || ALL.matcher(value).matches())) {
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
}
