package dev.coppice.engine.file;

import com.google.common.collect.Sets;
import dev.coppice.planner.plan.scan.FileRows;
import dev.coppice.storage.core.type.DataType;
import java.util.Set;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/**
 * A column as one file has it.
 *
 * @param type NULL if it has no values to tell one
 * @param guess if the file has it as text, and the type is another that holds those values
 * @param refusal why it cannot be read, if so
 */
public record FileColumn(
    String name,
    DataType type,
    @Nullable Guess guess,
    @Nullable String refusal,
    FileRows.ColumnStatistics statistics) {
  public FileColumn(String name, DataType type, @Nullable Guess guess, @Nullable String refusal) {
    this(name, type, guess, refusal, FileRows.ColumnStatistics.UNKNOWN);
  }

  /**
   * How a column writes its numbers, zero aside.
   *
   * @param currencies the signs that it has
   * @param places has the bit n if a number has n decimal places
   * @param widths has the bit n if a number has n digits before them
   * @param padded has the bit n if a number's n places end in a zero
   * @param hasZeroFraction whether a number's places are all zeros
   */
  public record Guess(
      Set<String> currencies, long places, long widths, long padded, boolean hasZeroFraction) {
    /** That of dates and of truth values. */
    public static final Guess NO_NUMBERS = ofAmounts(Set.of());

    /** For numbers that are no codes, whatever their places. */
    public static Guess ofAmounts(Set<String> currencies) {
      return new Guess(currencies, 0, 0, 0, false);
    }

    public Guess and(Guess other) {
      return new Guess(
          Set.copyOf(Sets.union(currencies, other.currencies)),
          places | other.places,
          widths | other.widths,
          padded | other.padded,
          hasZeroFraction || other.hasZeroFraction);
    }

    /** Whether the numbers are written as a bare NUMBER shows them, and not with fixed places. */
    public boolean dropsZeros() {
      return padded == 0 && Long.bitCount(places) > 1;
    }

    /** What numbers would not keep; or null. Last zeros count unless one format explains them. */
    public @Nullable String loss() {
      if (currencies.size() > 1) {
        return "the currencies " + String.join(" and ", new TreeSet<>(currencies));
      }
      boolean hasWhole = (places & 1) == 1;
      boolean isFixed = Long.bitCount(places) == 1;
      // 1.0 and 2.25, as Python and Java write them.
      boolean isFloat = padded == 1 << 1 && !hasWhole;
      // 2 and 1234.50, as people type them. Accounts such as 6100 and 6100.10 are of one width.
      boolean isTyped =
          hasWhole && Long.bitCount(places) == 2 && !hasZeroFraction && Long.bitCount(widths) > 1;
      return padded == 0 || isFixed || isFloat || isTyped
          ? null
          : "numbers with and without trailing zeros";
    }
  }

  /** A file's columns are known by these names if it has none for them. */
  public static String nameAt(int position) {
    return "COLUMN" + (position + 1);
  }
}
