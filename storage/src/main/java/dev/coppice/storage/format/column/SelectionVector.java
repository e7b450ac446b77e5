package dev.coppice.storage.format.column;

import dev.coppice.storage.core.vector.LittleEndian;
import dev.coppice.storage.format.codes.Codes;
import dev.coppice.storage.format.codes.Lanes;
import java.util.Arrays;
import java.util.List;
import java.util.function.IntPredicate;

/**
 * Some rows of a segment, ascending, and room to work on them. It belongs to one thread.
 *
 * <p>The rows start out as a run, which can be read from the file in bulk. Tests that judge many
 * rows at once leave a bit for each row of the run. Only when something needs single rows are they
 * spelled out as a list.
 */
public final class SelectionVector {
  /** The most rows that a scan tests at once: a whole number of the mask's words. */
  public static final int CHUNK_ROWS = 2048;

  /** What listing a row and then testing its code costs; see {@link RowFilter#cost}. */
  private static final double COST_WHEN_LISTED = 2.5;

  /** Rows that are on average no further apart share their cache lines. */
  private static final int NEAR = 16;

  /** Rows are spelled out this many at a time, past the end if need be, to spare wrong guesses. */
  private static final int STRIDE = 4;

  private enum Form {
    RUN,
    MASKED_RUN,
    LIST
  }

  private final int capacity;
  private Form form = Form.LIST;
  private int size;
  private int runStart;
  private int runLength;
  private final long[] mask;
  private final byte[] flags;

  /** Its length is a power of two, so that a kernel can mask an index in place of checking it. */
  private int[] rows;

  private int[] codes;
  private final Lanes lanes;

  public SelectionVector(int capacity) {
    this(capacity, new Lanes());
  }

  private SelectionVector(int capacity, Lanes lanes) {
    this.capacity = capacity;
    this.lanes = lanes;
    rows = new int[0];
    mask = new long[(capacity + 63) / 64];
    flags = new byte[capacity / 8];
    codes = rows;
  }

  public static SelectionVector ofRun(int first, int count) {
    SelectionVector run = new SelectionVector(count);
    run.setRun(first, count);
    return run;
  }

  /** The run from the first row to the last, only to be read. */
  SelectionVector span() {
    SelectionVector run = new SelectionVector(0, lanes);
    run.setRun(row(0), row(size - 1) - row(0) + 1);
    return run;
  }

  public int size() {
    return size;
  }

  public boolean isRun() {
    return form == Form.RUN;
  }

  public int row(int position) {
    return isRun() ? runStart + position : listed()[position];
  }

  public void setRun(int first, int count) {
    form = Form.RUN;
    runStart = first;
    runLength = count;
    size = count;
  }

  public void setListed(int[] source, int from, int count) {
    System.arraycopy(source, from, room(), 0, count);
    keepFirst(count);
  }

  /**
   * Takes the rows whose bit is set, for as far as there is room. The capacity must be of whole
   * words.
   *
   * @param from the first row of a word
   * @param to the first row of a word, or one after which no bit is set
   * @return the row to go on from
   */
  public int setMarked(long[] marks, int from, int to) {
    int word = from / 64;
    int ahead = from + capacity <= to ? count(marks, word, mask.length) : 0;
    if (ahead > capacity / NEAR) {
      setRun(from, capacity);
      System.arraycopy(marks, word, mask, 0, mask.length);
      setMask();
      return from + capacity;
    }
    int[] target = room();
    int end = (to + 63) / 64;
    int count = 0;
    if (ahead > mask.length) {
      for (; word < end && count <= capacity - 64; word++) {
        count = spellOutFew(marks[word], 64 * word, target, count);
      }
      keepFirst(count);
      return 64 * word;
    }
    for (; word < end; word += 64) {
      long filled = filledWords(marks, word, Math.min(64, end - word));
      for (; filled != 0; filled &= filled - 1) {
        int at = word + Long.numberOfTrailingZeros(filled);
        if (count > capacity - 64) {
          keepFirst(count);
          return 64 * at;
        }
        count = spellOutFew(marks[at], 64 * at, target, count);
      }
    }
    keepFirst(count);
    return 64 * end;
  }

  /** Like {@link #spellOut}, for a word that seldom has more rows than a stride. */
  private static int spellOutFew(long bits, int firstRow, int[] target, int at) {
    int end = at + Long.bitCount(bits);
    for (int step = 0; step < STRIDE; step++) {
      target[(at + step) & (target.length - 1)] = firstRow + Long.numberOfTrailingZeros(bits);
      bits &= bits - 1;
    }
    for (at += STRIDE; bits != 0; bits &= bits - 1) {
      target[at++] = firstRow + Long.numberOfTrailingZeros(bits);
    }
    return end;
  }

  /**
   * A bit for each word that has any. With few rows, a branch for each would often be misguessed.
   */
  private static long filledWords(long[] words, int from, int length) {
    long filled = 0;
    for (int at = 0; at < length; at++) {
      long word = words[from + at];
      filled |= ((word | -word) >>> 63) << at;
    }
    return filled;
  }

  public void clear() {
    keepFirst(0);
  }

  /** Adds rows that come after all those here. */
  public void addAll(SelectionVector later) {
    if (size == 0 && later.isRun()) {
      setRun(later.runStart, later.size);
    } else if (later.size > 0) {
      later.writeTo(listed(), size);
      size += later.size;
    }
  }

  /** Keeps the rows at the positions that pass. */
  public void keepPositions(IntPredicate passes) {
    int[] all = listed();
    int kept = 0;
    for (int position = 0; position < size; position++) {
      boolean keep = passes.test(position);
      all[kept] = all[position];
      kept += keep ? 1 : 0;
    }
    size = kept;
  }

  /**
   * Keeps the rows that pass any of some filters.
   *
   * @param scratch at least as large as this
   */
  public void keepPassingAny(List<RowFilter> filters, SelectionVector scratch) {
    boolean byMask = hasMask();
    int first = byMask ? runStart : row(0);
    long[] passed = new long[byMask ? runLength / 64 : (row(size - 1) - first) / 64 + 1];
    for (RowFilter filter : filters) {
      scratch.clear();
      if (byMask) {
        scratch.setRun(runStart, runLength);
      } else {
        scratch.addAll(this);
      }
      filter.narrow(scratch);
      scratch.mark(passed, first, byMask);
    }
    if (byMask) {
      Arrays.setAll(passed, word -> passed[word] & maskAt(word));
      System.arraycopy(passed, 0, mask, 0, passed.length);
      setMask();
    } else {
      int[] all = listed();
      keepPositions(at -> (passed[(all[at] - first) >>> 6] >>> (all[at] - first) & 1) != 0);
    }
  }

  /** Sets a bit for each row, counting from the given one. */
  private void mark(long[] marks, int first, boolean isWholeRun) {
    if (isWholeRun && form != Form.LIST) {
      Arrays.setAll(marks, word -> marks[word] | maskAt(word));
      return;
    }
    int[] all = rowNumbers();
    for (int at = 0; at < size; at++) {
      marks[(all[at] - first) >>> 6] |= 1L << (all[at] - first);
    }
  }

  /** Keeps the rows whose bit is clear. */
  public void keepUnmarked(long[] marks) {
    if (!hasMask() || runStart % 64 != 0) {
      int[] all = listed();
      keepPositions(at -> (marks[all[at] >>> 6] >>> all[at] & 1) == 0);
      return;
    }
    for (int word = 0; word < runLength / 64; word++) {
      mask[word] = maskAt(word) & ~marks[runStart / 64 + word];
    }
    setMask();
  }

  /** Whether the rows are those of a run, of whole words, with or without a mask. */
  boolean hasMask() {
    return form != Form.LIST && runStart % 8 == 0 && runLength % 64 == 0;
  }

  /**
   * Whether it costs less to work on all of the run than to list the rows and gather their codes.
   */
  boolean suitsMask(double costPerRow, Codes codes) {
    return hasMask() && size * (COST_WHEN_LISTED + codes.gatherCost()) > runLength * costPerRow;
  }

  int runStart() {
    return runStart;
  }

  /** A bit for each row of the run, for a kernel to fill before it calls {@link #keepFlagged}. */
  byte[] flags() {
    return flags;
  }

  /** The flags, set for the rows that are here. The rows must {@link #hasMask have a mask}. */
  byte[] maskAsFlags() {
    for (int word = 0; word < runLength / 64; word++) {
      LittleEndian.set(flags, 8 * word, maskAt(word));
    }
    return flags;
  }

  int flagBytes() {
    return runLength / 8;
  }

  void keepFlagged() {
    for (int word = 0; word < runLength / 64; word++) {
      mask[word] = maskAt(word) & LittleEndian.get(flags, 8 * word);
    }
    setMask();
  }

  /** The rows spelled out, for a kernel to move up before it calls {@link #keepFirst}. */
  int[] listed() {
    rowNumbers();
    form = Form.LIST;
    return rows;
  }

  /** The rows spelled out, only to be read. A run stays one. */
  int[] rowNumbers() {
    if (form != Form.LIST) {
      writeTo(room(), 0);
      form = isRun() ? Form.RUN : Form.LIST;
    }
    return room();
  }

  /** Made when first needed, as a run that is only read needs none, and may be of any length. */
  private int[] room() {
    int needed = Math.max(capacity, size) + Long.SIZE;
    rows = rows.length >= needed ? rows : new int[Integer.highestOneBit(2 * needed - 1)];
    return rows;
  }

  void keepFirst(int count) {
    form = Form.LIST;
    size = count;
  }

  int[] codeScratch() {
    codes = codes.length > 0 ? codes : new int[capacity];
    return codes;
  }

  Lanes lanes() {
    return lanes;
  }

  private long maskAt(int word) {
    return isRun() ? -1L : mask[word];
  }

  private void setMask() {
    size = count(mask, 0, runLength / 64);
    form = size == runLength ? Form.RUN : Form.MASKED_RUN;
  }

  private void writeTo(int[] target, int at) {
    switch (form) {
      case LIST -> System.arraycopy(rows, 0, target, at, size);
      case MASKED_RUN -> spellOutMask(target, at);
      case RUN -> {
        for (int position = 0; position < size; position++) {
          target[at + position] = runStart + position;
        }
      }
    }
  }

  private void spellOutMask(int[] target, int at) {
    double mean = 64.0 * size / runLength;
    int usualMost = (int) Math.min(64, mean + Math.sqrt(mean));
    for (int word = 0; word < runLength / 64; word++) {
      at = spellOut(mask[word], runStart + 64 * word, usualMost, target, at);
    }
  }

  /**
   * Writes the rows of a word, and returns where they end. It fills at least {@code least} places,
   * so that the loop runs as many times for most words.
   */
  private static int spellOut(long bits, int firstRow, int least, int[] target, int at) {
    int end = at + Long.bitCount(bits);
    int stop = Math.max(end, at + least);
    do {
      for (int step = 0; step < STRIDE; step++) {
        target[at + step] = firstRow + Long.numberOfTrailingZeros(bits);
        bits &= bits - 1;
      }
      at += STRIDE;
    } while (at < stop);
    return end;
  }

  private static int count(long[] words, int from, int length) {
    int count = 0;
    for (int word = from; word < from + length; word++) {
      count += Long.bitCount(words[word]);
    }
    return count;
  }
}
