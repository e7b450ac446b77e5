package dev.coppice.engine.kernel.text;

import dev.coppice.storage.core.error.CoppiceException;
import dev.coppice.storage.core.error.ErrorCode;
import dev.coppice.storage.core.vector.TextVector;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** Cuts a run of characters from each row that is not NULL. With no counts it goes to the end. */
public record Substrings(TextVector text) {
  /** Oracle's: position 0 is the first character, and a negative one counts from the end. */
  public TextSlices substr(long[] positions, long @Nullable [] counts) {
    if (anyNegative(positions)) {
      long[] skipped = new long[text.size()];
      long[] lengths = lengths();
      for (int row = 0; row < skipped.length; row++) {
        long before =
            positions[row] < 0 ? lengths[row] + positions[row] : Math.max(0, positions[row] - 1);
        skipped[row] = before < 0 ? Long.MAX_VALUE : before;
      }
      return cut(skipped, counts);
    }
    return cut(before(positions), counts);
  }

  /** The standard's: positions before the first character count, but hold nothing. */
  public TextSlices substring(long[] positions, long @Nullable [] given) {
    long[] counts = given == null ? null : Arrays.copyOf(given, text.size());
    for (int row = 0; counts != null && row < counts.length; row++) {
      if (counts[row] < 0 && !text.isNull(row)) {
        throw new CoppiceException(
            ErrorCode.INVALID_ARGUMENT,
            "SUBSTRING cannot take " + counts[row] + " characters; give 0 or more");
      } else if (positions[row] < 1) {
        counts[row] = Math.max(counts[row] + positions[row], 1) - 1;
      }
    }
    return cut(before(positions), counts);
  }

  /** A negative count is of the characters to leave out. */
  public TextSlices left(long[] given) {
    long[] counts = given;
    if (anyNegative(given)) {
      long[] lengths = lengths();
      counts = new long[text.size()];
      Arrays.setAll(counts, row -> given[row] + (given[row] < 0 ? lengths[row] : 0));
    }
    return cut(new long[text.size()], counts);
  }

  /** As {@link #left}. */
  public TextSlices right(long[] counts) {
    long[] lengths = lengths();
    long[] skipped = new long[text.size()];
    for (int row = 0; row < skipped.length; row++) {
      skipped[row] =
          counts[row] < 0 ? -Math.max(counts[row], -Long.MAX_VALUE) : lengths[row] - counts[row];
    }
    return cut(skipped, null);
  }

  /** The texts are decoded first, as they will have to be anyway. */
  private long[] lengths() {
    return TextLengths.inCharacters(text.decoded());
  }

  private boolean anyNegative(long[] numbers) {
    long signs = 0;
    for (int row = 0; row < text.size(); row++) {
      signs |= numbers[row];
    }
    return signs < 0;
  }

  private long[] before(long[] positions) {
    long[] skipped = new long[text.size()];
    for (int row = 0; row < skipped.length; row++) {
      skipped[row] = Math.max(positions[row], 1) - 1;
    }
    return skipped;
  }

  private TextSlices cut(long[] skipped, long @Nullable [] counts) {
    long mostSkipped = bound(skipped);
    long reach = counts == null ? Long.MAX_VALUE : mostSkipped + bound(counts);
    TextSlices whole = TextSlices.upTo(reach, text, text.nulls());
    TextSlices rest = mostSkipped == 0 ? whole : whole.skip(skipped);
    return counts == null ? rest : rest.first(counts);
  }

  /** The greatest of some counts, but within what a text can have. */
  private long bound(long[] counts) {
    long greatest = 0;
    for (int row = 0; row < text.size(); row++) {
      greatest = Math.max(greatest, counts[row]);
    }
    return Math.min(greatest, Integer.MAX_VALUE);
  }
}
