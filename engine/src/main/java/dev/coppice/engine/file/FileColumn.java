package dev.coppice.engine.file;

import dev.coppice.storage.type.DataType;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * A column as one file has it.
 *
 * @param type NULL if it has no values to tell one
 * @param guess if the file has it as text, and the type is another that holds those values
 * @param refusal why it cannot be read, if so
 */
public record FileColumn(
    String name, DataType type, @Nullable Guess guess, @Nullable String refusal) {
  /**
   * How a column writes its numbers, which tells whether texts that differ could become equal.
   *
   * @param currencies the signs that it has
   * @param point its decimal separator
   * @param places has the bit n if a value has n decimal places
   * @param trimmed has the bit n if a value would have n places without some of its last zeros
   */
  public record Guess(Set<String> currencies, char point, long places, long trimmed) {
    /** That of dates and of truth values. */
    public static final Guess NO_NUMBERS = new Guess(Set.of(), '.', 0, 0);
  }

  /** A file's columns are known by these names if it has none for them. */
  public static String nameAt(int position) {
    return "COLUMN" + (position + 1);
  }
}
