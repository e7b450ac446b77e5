package dev.coppice.storage.core.vector;

import dev.coppice.storage.core.type.DataType;
import org.jspecify.annotations.Nullable;

/**
 * Text, as a code for each row into an array of entries. Filters and joins move only the codes, and
 * a kernel can do its work once for each entry when many rows share few of them.
 *
 * <p>Entries need not be distinct, nor all in use. Every code is valid, at NULL rows too.
 */
public final class TextVector extends Vector {
  private final TextArray entries;
  private final int[] codes;

  public TextVector(
      DataType type, TextArray entries, int[] codes, int size, boolean @Nullable [] nulls) {
    super(type, size, nulls);
    this.entries = entries;
    this.codes = codes;
  }

  /** A vector with one row for each entry. */
  public static TextVector plain(DataType type, TextArray entries, boolean @Nullable [] nulls) {
    return new TextVector(
        type, entries, RowNumbers.range(0, entries.size()), entries.size(), nulls);
  }

  public TextArray entries() {
    return entries;
  }

  public int[] codes() {
    return codes;
  }

  /** The same rows over a copy of just their text, if that is much less than all the entries. */
  @Override
  Vector compacted() {
    return entries.size() <= 2 * size() ? this : withOwnEntries();
  }

  /** The same rows over a copy of the entries that they use, in order of first use. */
  public TextVector withOwnEntries() {
    int[] used = new int[size()];
    int[] newCodes = new int[size()];
    // A hash table from old code to new, plus one.
    int[] slots = new int[4 * Integer.highestOneBit(Math.max(1, Math.min(size(), entries.size())))];
    int shift = Integer.numberOfLeadingZeros(slots.length) + 1;
    int count = 0;
    for (int row = 0; row < size(); row++) {
      int at = (codes[row] * 0x9E3779B9) >>> shift;
      while (slots[at] != 0 && used[slots[at] - 1] != codes[row]) {
        at = (at + 1) & (slots.length - 1);
      }
      if (slots[at] == 0) {
        used[count] = codes[row];
        slots[at] = ++count;
      }
      newCodes[row] = slots[at] - 1;
    }
    return new TextVector(type(), entries.take(used, count), newCodes, size(), nulls());
  }

  @Override
  Object valueAt(int row) {
    return entries.string(codes[row]);
  }

  @Override
  public TextVector take(int[] rows, int count) {
    return new TextVector(
        type(), entries, RowNumbers.take(codes, rows, count), count, takeNulls(rows, count));
  }

  @Override
  public TextVector withNulls(boolean @Nullable [] nulls) {
    return new TextVector(type(), entries, codes, size(), nulls);
  }

  @Override
  public int compare(int row, Vector other, int otherRow) {
    TextVector text = (TextVector) other;
    return entries.compare(codes[row], text.entries, text.codes[otherRow]);
  }

  /**
   * Counts only this vector's share of entries that outnumber its rows, as others hold them too.
   */
  @Override
  public long bytes() {
    long used = Math.min(size(), entries.size());
    return 5L * size() + used * (4 + entries.byteCount() / Math.max(1, entries.size()));
  }

  /** Whether a row that is not NULL ends with a blank. */
  public boolean isPadded(int row) {
    return paddingOf(codes[row]) > 0;
  }

  /** The texts as a CHAR has them: without trailing blanks. */
  public TextVector withoutPadding() {
    boolean byEntry = entries.size() < size();
    int count = byEntry ? entries.size() : size();
    int first = 0;
    while (first < count && paddingOf(byEntry ? first : codes[first]) == 0) {
      first++;
    }
    if (first == count) {
      return this;
    }
    TextBuilder trimmed = new TextBuilder(count);
    for (int at = 0; at < count; at++) {
      int entry = byEntry ? at : codes[at];
      int start = entries.start(entry);
      trimmed.append(entries.bytes(), start, start + entries.length(entry) - paddingOf(entry));
      trimmed.endEntry();
    }
    return byEntry
        ? new TextVector(type(), trimmed.build(), codes, size(), nulls())
        : plain(type(), trimmed.build(), nulls());
  }

  private int paddingOf(int entry) {
    int last = entries.start(entry) + entries.length(entry) - 1;
    int blanks = 0;
    while (blanks < entries.length(entry) && entries.bytes()[last - blanks] == ' ') {
      blanks++;
    }
    return blanks;
  }
}
