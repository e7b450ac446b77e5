package dev.coppice.engine.kernel.text;

import static dev.coppice.storage.core.vector.LittleEndian.EACH_BYTE;
import static dev.coppice.storage.core.vector.LittleEndian.HIGH_BITS;

import dev.coppice.storage.core.error.ProductLimit;
import dev.coppice.storage.core.vector.CompressedText;
import dev.coppice.storage.core.vector.LittleEndian;
import dev.coppice.storage.core.vector.TextArray;
import dev.coppice.storage.core.vector.TextBuilder;
import dev.coppice.storage.core.vector.TextVector;
import dev.coppice.storage.core.work.YieldPoint;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * For each row, some bytes of one array. Functions narrow the slices in place, each in one loop
 * over all the rows, and the bytes are copied once, when their number is known.
 */
public final class TextSlices {
  private final byte[] bytes;
  private final int[] starts;
  private final int[] ends;

  public TextSlices(byte[] bytes, int[] starts, int[] ends) {
    this.bytes = bytes;
    this.starts = starts;
    this.ends = ends;
  }

  /** Whole texts, but empty ones at the given rows. */
  public static TextSlices of(TextVector text, boolean @Nullable [] empty) {
    return of(text.entries(), text, empty);
  }

  /** The same, for a function that will keep nothing after so many characters. */
  public static TextSlices upTo(long characters, TextVector text, boolean @Nullable [] empty) {
    CompressedText compressed = text.compressed();
    boolean isShort =
        compressed != null
            && characters < compressed.expectedBytes() / 3 / Math.max(1, text.entryCount());
    return compressed != null && isShort
        ? of(compressed.starts((int) characters), text, empty)
        : of(text, empty);
  }

  private static TextSlices of(TextArray entries, TextVector text, boolean @Nullable [] empty) {
    int[] starts = new int[text.size()];
    int[] ends = new int[text.size()];
    if (entries.size() == 1) {
      Arrays.fill(ends, entries.end(0));
    } else if (text.isInOrder()) {
      System.arraycopy(entries.offsets(), 0, starts, 0, starts.length);
      System.arraycopy(entries.offsets(), 1, ends, 0, ends.length);
    } else {
      gather(entries.offsets(), text.codes(), starts, ends);
    }
    return new TextSlices(entries.bytes(), starts, ends).emptyAt(empty);
  }

  private static void gather(int[] offsets, int[] codes, int[] starts, int[] ends) {
    for (int row = 0; row < starts.length; row++) {
      starts[row] = offsets[codes[row]];
      ends[row] = offsets[codes[row] + 1];
    }
  }

  public TextSlices emptyAt(boolean @Nullable [] empty) {
    for (int row = 0; empty != null && row < starts.length; row++) {
      ends[row] -= (ends[row] - starts[row]) & -(empty[row] ? 1 : 0);
    }
    return this;
  }

  /** Drops so many characters from the start of each. */
  public TextSlices skip(long[] counts) {
    for (int row = 0; row < starts.length; row++) {
      starts[row] = CodePoints.advance(bytes, starts[row], ends[row], counts[row]);
    }
    return this;
  }

  /** Keeps so many characters at the start of each. */
  public TextSlices first(long[] counts) {
    for (int row = 0; row < starts.length; row++) {
      ends[row] = CodePoints.advance(bytes, starts[row], ends[row], counts[row]);
    }
    return this;
  }

  /** Drops an ASCII character from the start of each, as often as it is there. */
  public TextSlices trimStart(byte character) {
    for (int row = 0; row < starts.length; row++) {
      while (starts[row] < ends[row] && bytes[starts[row]] == character) {
        starts[row]++;
      }
    }
    return this;
  }

  /** The same from the end. */
  public TextSlices trimEnd(byte character) {
    for (int row = 0; row < starts.length; row++) {
      while (starts[row] < ends[row] && bytes[ends[row] - 1] == character) {
        ends[row]--;
      }
    }
    return this;
  }

  /**
   * Keeps one of the pieces between the occurrences of an ASCII character, or nothing.
   *
   * @param numbers each from 1 for the first piece
   */
  public TextSlices piece(byte delimiter, long[] numbers) {
    long delimiters = EACH_BYTE * delimiter;
    for (int row = 0; row < starts.length; row++) {
      keepPiece(row, delimiters, numbers[row] - 1);
    }
    return this;
  }

  private void keepPiece(int row, long delimiters, long skipped) {
    int start = starts[row];
    int end = ends[row];
    long left = skipped;
    for (int at = start; at < end; at += Long.BYTES) {
      long others = LittleEndian.getPadded(bytes, at) ^ delimiters;
      long found = ~(((others & ~HIGH_BITS) + ~HIGH_BITS) | others) & HIGH_BITS;
      for (; found != 0; found &= found - 1) {
        int delimiter = Math.min(end, at + (Long.numberOfTrailingZeros(found) >>> 3));
        if (left == 0) {
          starts[row] = start;
          ends[row] = delimiter;
          return;
        }
        left--;
        start = Math.min(end, delimiter + 1);
      }
    }
    starts[row] = left == 0 ? start : end;
  }

  /** An entry for each row, made of its slice of each part. The limits of TextOutput hold. */
  public static TextArray join(TextSlices... parts) {
    int size = parts[0].starts.length;
    int[] offsets = new int[size + 1];
    for (TextSlices part : parts) {
      if (addLengths(part.starts, part.ends, offsets) > ProductLimit.TEXT_BYTES.value()) {
        Arrays.stream(offsets)
            .forEach(length -> ProductLimit.TEXT_BYTES.check(Integer.toUnsignedLong(length)));
      }
    }
    long total = toOffsets(offsets);
    byte[] joined = TextOutput.allocate(size, total);
    YieldPoint.inRanges(size, (from, to) -> copy(parts, from, to, joined, offsets[from]));
    return new TextArray(joined, offsets, size);
  }

  /** Returns a number that none of the sums is above. */
  private static long addLengths(int[] starts, int[] ends, int[] sums) {
    int all = 0;
    for (int row = 0; row < starts.length; row++) {
      int sum = sums[row] + ends[row] - starts[row];
      sums[row] = sum;
      all |= sum;
    }
    return Integer.toUnsignedLong(all);
  }

  /** Replaces each length by the total of those before it, and returns that of all. */
  private static long toOffsets(int[] lengths) {
    long total = 0;
    for (int row = 0; row < lengths.length; row++) {
      int length = lengths[row];
      lengths[row] = (int) total;
      total += length;
    }
    return total;
  }

  private static void copy(TextSlices[] parts, int from, int to, byte[] joined, int offset) {
    // One part and two are by far the most common, and their arrays then stay in registers.
    TextSlices first = parts[0];
    TextSlices last = parts[parts.length - 1];
    int at = offset;
    if (parts.length == 1) {
      for (int row = from; row < to; row++) {
        at = first.copy(row, joined, at);
      }
    } else if (parts.length == 2) {
      for (int row = from; row < to; row++) {
        at = last.copy(row, joined, first.copy(row, joined, at));
      }
    } else {
      for (int row = from; row < to; row++) {
        for (TextSlices part : parts) {
          at = part.copy(row, joined, at);
        }
      }
    }
  }

  private int copy(int row, byte[] target, int at) {
    int length = ends[row] - starts[row];
    TextBuilder.copy(bytes, starts[row], length, target, at);
    return at + length;
  }
}
