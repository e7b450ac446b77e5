package dev.coppice.storage.core.vector;

import static java.util.Objects.requireNonNull;

import dev.coppice.storage.core.type.DataType;
import org.jspecify.annotations.Nullable;

/**
 * Text, as a code for each row into an array of entries. Filters and joins move only the codes, and
 * a kernel can do its work once for each entry when many rows share few of them.
 *
 * <p>Entries need not be distinct, nor all in use. Every code is valid, at NULL rows too.
 *
 * <p>Entries that were stored compressed stay so until {@link #entries} is first called. So those
 * of rows that a filter or a join drops are never decoded.
 */
public final class TextVector extends Vector {
  private static final int[] FULL_BATCH = RowNumbers.range(0, Batch.TARGET_SIZE);

  private final int[] codes;

  // One is always set. Threads may race to go from the second to the first; see decode.
  private @Nullable TextArray entries;
  private @Nullable CompressedText compressed;

  public TextVector(
      DataType type, TextArray entries, int[] codes, int size, boolean @Nullable [] nulls) {
    super(type, size, nulls);
    this.entries = entries;
    this.codes = codes;
  }

  public TextVector(
      DataType type, CompressedText entries, int[] codes, int size, boolean @Nullable [] nulls) {
    super(type, size, nulls);
    this.compressed = entries;
    this.codes = codes;
  }

  /** A vector with one row for each entry. */
  public static TextVector plain(DataType type, TextArray entries, boolean @Nullable [] nulls) {
    return new TextVector(type, entries, inOrder(entries.size()), entries.size(), nulls);
  }

  /** The codes of rows that have an entry each. */
  public static int[] inOrder(int size) {
    return size == FULL_BATCH.length ? FULL_BATCH : RowNumbers.range(0, size);
  }

  public TextArray entries() {
    TextArray known = entries;
    return known != null ? known : decode();
  }

  private TextArray decode() {
    CompressedText source = compressed;
    TextArray decoded = source == null ? null : source.decoded();
    synchronized (this) {
      if (decoded != null) {
        entries = decoded;
        compressed = null;
      }
      return requireNonNull(entries);
    }
  }

  /** The same rows, for a reader that would rather not work on compressed entries. */
  public TextVector decoded() {
    return withEntries(entries());
  }

  /** The same codes and NULLs over other entries, one for each of its own. */
  public TextVector withEntries(TextArray others) {
    return new TextVector(type(), others, codes, size(), nulls());
  }

  /** The entries as they were stored, unless they are decoded already. */
  public @Nullable CompressedText compressed() {
    CompressedText source = compressed;
    return source == null || source.isDecoded() ? null : source;
  }

  /** How many entries there are, for which none is decoded. */
  public int entryCount() {
    CompressedText source = compressed;
    return (source == null ? entries() : source.codes()).size();
  }

  public int[] codes() {
    return codes;
  }

  /** Other rows over the same entries. */
  public TextVector withCodes(int[] others, int size, boolean @Nullable [] nulls) {
    CompressedText source = compressed;
    return source == null
        ? new TextVector(type(), entries(), others, size, nulls)
        : new TextVector(type(), source, others, size, nulls);
  }

  /** Whether each row is known to have the entry of its own number. */
  public boolean isInOrder() {
    return codes == FULL_BATCH;
  }

  /** Each row's value, given one for each entry. The result may be the same array. */
  public long[] byRow(long[] byEntry) {
    return isInOrder() ? byEntry : RowNumbers.take(byEntry, codes, size());
  }

  /** The same rows over a copy of just their text, if that is much less than all the entries. */
  @Override
  public TextVector compacted() {
    return entryCount() <= 2 * size() ? this : withOwnEntries();
  }

  /** The same rows over a copy of the entries that they use, in order of first use. */
  public TextVector withOwnEntries() {
    int[] used = new int[size()];
    int[] newCodes = new int[size()];
    // A hash table from old code to new, plus one.
    int[] slots =
        new int[4 * Integer.highestOneBit(Math.max(1, Math.min(size(), entries().size())))];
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
    return new TextVector(type(), entries().take(used, count), newCodes, size(), nulls());
  }

  @Override
  Object valueAt(int row) {
    return entries().string(codes[row]);
  }

  @Override
  public TextVector take(int[] rows, int count) {
    int[] taken = RowNumbers.take(codes, rows, count);
    CompressedText source = compressed();
    if (source != null && isSmallPart(source.codes(), rows, taken)) {
      CompressedText part = new CompressedText(source.codes().take(taken, count), source.symbols());
      return new TextVector(type(), part, inOrder(count), count, takeNulls(rows, count));
    }
    return withCodes(taken, count, takeNulls(rows, count));
  }

  /** Whether some rows, of which none repeats, have at most half of the bytes. */
  private static boolean isSmallPart(TextArray all, int[] rows, int[] entries) {
    long left = all.byteCount() / 2;
    for (int at = 0; at < entries.length; at++) {
      left -= all.length(entries[at]);
      if (left < 0 || (at > 0 && rows[at] <= rows[at - 1])) {
        return false;
      }
    }
    return true;
  }

  @Override
  public TextVector withNulls(boolean @Nullable [] nulls) {
    return withCodes(codes, size(), nulls);
  }

  @Override
  public int compare(int row, Vector other, int otherRow) {
    TextVector text = (TextVector) other;
    return entries().compare(codes[row], text.entries(), text.codes[otherRow]);
  }

  /**
   * Counts only this vector's share of entries that outnumber its rows, as others hold them too.
   */
  @Override
  public long bytes() {
    long used = Math.min(size(), entries().size());
    return 5L * size() + used * (4 + entries().byteCount() / Math.max(1, entries().size()));
  }

  /** Whether a row that is not NULL ends with a blank. */
  public boolean isPadded(int row) {
    return paddingOf(codes[row]) > 0;
  }

  /** The texts as a CHAR has them: without trailing blanks. */
  public TextVector withoutPadding() {
    boolean byEntry = entries().size() < size();
    int count = byEntry ? entries().size() : size();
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
      int start = entries().start(entry);
      trimmed.append(entries().bytes(), start, start + entries().length(entry) - paddingOf(entry));
      trimmed.endEntry();
    }
    return byEntry ? withEntries(trimmed.build()) : plain(type(), trimmed.build(), nulls());
  }

  private int paddingOf(int entry) {
    int last = entries().start(entry) + entries().length(entry) - 1;
    int blanks = 0;
    while (blanks < entries().length(entry) && entries().bytes()[last - blanks] == ' ') {
      blanks++;
    }
    return blanks;
  }
}
