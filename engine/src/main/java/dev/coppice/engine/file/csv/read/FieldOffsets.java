package dev.coppice.engine.file.csv.read;

import dev.coppice.storage.core.vector.TextBuilder;
import java.util.Arrays;
import java.util.BitSet;

/** Where fields lie in a chunk, numbered in order. It can grow, and be cut back. */
public final class FieldOffsets {
  private final Chunk chunk;
  private final int quote;

  /** The complement of the offset, for a field that is quoted. */
  private int[] starts;

  private int[] ends;
  private int size;

  /** Of the quoted fields, those that have doubled quotes within. */
  private final BitSet doubled = new BitSet();

  FieldOffsets(Chunk chunk, int quote, int expected) {
    this.chunk = chunk;
    this.quote = quote;
    starts = new int[16 + expected];
    ends = new int[starts.length];
  }

  void addQuoted(int start, int end, boolean hasDoubled) {
    doubled.set(size, hasDoubled);
    add(~start, end);
  }

  void add(int start, int end) {
    if (size == starts.length) {
      starts = Arrays.copyOf(starts, 2 * size);
      ends = Arrays.copyOf(ends, 2 * size);
    }
    starts[size] = start;
    ends[size++] = end;
  }

  int size() {
    return size;
  }

  public void cutBackTo(int count) {
    size = count;
  }

  public byte[] bytes() {
    return chunk.bytes();
  }

  /** Within any quotes, as is the end. */
  public int start(int field) {
    return starts[field] ^ (starts[field] >> 31);
  }

  public int end(int field) {
    return ends[field];
  }

  public boolean isQuoted(int field) {
    return starts[field] < 0;
  }

  /** Whether it has nothing but white space, and no quotes. */
  boolean isBlank(int field) {
    for (int at = start(field); at < end(field); at++) {
      if ((bytes()[at] & 0xFF) > ' ') {
        return false;
      }
    }
    return !isQuoted(field);
  }

  /** Leaves out the blanks at its ends, unless it is quoted. */
  void trim(int field) {
    while (!isQuoted(field) && starts[field] < ends[field] && bytes()[starts[field]] == ' ') {
      starts[field]++;
    }
    while (!isQuoted(field) && starts[field] < ends[field] && bytes()[ends[field] - 1] == ' ') {
      ends[field]--;
    }
  }

  /** Whether it is these bytes, without quotes. */
  boolean is(int field, byte[] word) {
    return !isQuoted(field)
        && Arrays.equals(bytes(), start(field), end(field), word, 0, word.length);
  }

  /** Adds its text as an entry, with doubled quotes made single. */
  public void addTo(TextBuilder texts, int field) {
    int from = start(field);
    int to = end(field);
    if (isQuoted(field) && doubled.get(field)) {
      for (int at = Chunk.find(bytes(), quote, from, to);
          at < to;
          at = Chunk.find(bytes(), quote, from, to)) {
        texts.append(bytes(), from, at + 1);
        from = at + 2;
      }
    }
    texts.append(bytes(), from, to);
    texts.endEntry();
  }

  public String text(int field) {
    String text = chunk.text(start(field), end(field));
    return isQuoted(field)
        ? text.replace(Character.toString(quote).repeat(2), Character.toString(quote))
        : text;
  }
}
