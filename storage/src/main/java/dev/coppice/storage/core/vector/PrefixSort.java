package dev.coppice.storage.core.vector;

import dev.coppice.storage.core.vector.NormalizedKeys.Bits;
import dev.coppice.storage.core.vector.NormalizedKeys.Bytes;
import dev.coppice.storage.core.vector.NormalizedKeys.Field;
import dev.coppice.storage.core.work.YieldPoint;
import java.util.ArrayDeque;
import java.util.Deque;

/**
 * One stable sort of rows. Each row is a word: a prefix of its normalized key, and below that its
 * number. The words are sorted as plain longs, and those that tie get the next bits of their keys.
 */
final class PrefixSort {
  /** With this many bits more than it takes to number some rows, no further key is packed. */
  private static final int SPARE_BITS = 12;

  /** For how many of a prefix's bytes a text has. */
  private static final int LENGTH_BITS = 3;

  /** Words whose keys are alike up to some bits, or bytes, into a field. */
  private record Tie(int from, int to, int field, int offset) {}

  private final NormalizedKeys keys;
  private final long[] words;
  private final int rowBits;
  private final int rowMask;
  private final int keyBits;
  private final RadixSort radix;
  private final Deque<Tie> ties = new ArrayDeque<>();

  PrefixSort(NormalizedKeys keys, int size) {
    this.keys = keys;
    words = new long[size];
    rowBits = LongVector.bitsOf(size - 1L);
    rowMask = (int) ((1L << rowBits) - 1);
    keyBits = Long.SIZE - 1 - rowBits;
    radix = new RadixSort(words, rowBits);
  }

  int[] rows() {
    for (int row = 0; row < words.length; row++) {
      words[row] = row;
    }
    ties.push(new Tie(0, words.length, 0, 0));
    for (int work = 0; !ties.isEmpty(); ) {
      Tie tie = ties.pop();
      work += tie.to - tie.from;
      if (work >= 1 << 14) {
        YieldPoint.pass();
        work = 0;
      }
      Field field = keys.field(tie.field);
      if (field instanceof Bytes bytes) {
        sortByBytes(tie, bytes);
      } else if (field != null) {
        sortByBits(tie);
      }
    }
    int[] rows = new int[words.length];
    for (int at = 0; at < rows.length; at++) {
      rows[at] = rowAt(at);
    }
    return rows;
  }

  private int rowAt(int at) {
    return (int) words[at] & rowMask;
  }

  private void sortByBits(Tie tie) {
    int enough = Math.min(keyBits, LongVector.bitsOf(tie.to - tie.from) + SPARE_BITS);
    int field = tie.field;
    int offset = tie.offset;
    int used = 0;
    while (used < enough && keys.field(field) instanceof Bits bits) {
      int taken = Math.min(bits.width() - offset, keyBits - used);
      offset += taken;
      append(tie.from, tie.to, used == 0 ? 0 : ~rowMask, bits, bits.width() - offset, taken);
      used += taken;
      if (offset == bits.width()) {
        field++;
        offset = 0;
      }
    }
    radix.sort(tie.from, tie.to);
    if (!keys.endsBefore(field)) {
      pushTies(tie.from, tie.to, field, offset);
    }
  }

  /** Puts some bits of a field after those of each word's prefix that a mask keeps. */
  private void append(int from, int to, long kept, Bits bits, int shift, int taken) {
    YieldPoint.passBefore(to - from);
    long[] values = bits.values();
    long flip = bits.flip();
    long least = bits.least();
    long mask = (1L << taken) - 1;
    for (int at = from; at < to; at++) {
      int row = rowAt(at);
      long more = (((values[row] ^ flip) - least) >>> shift) & mask;
      words[at] = (words[at] & kept) << taken | more << rowBits | row;
    }
  }

  private void sortByBytes(Tie tie, Bytes bytes) {
    TextVector text = bytes.text();
    int depth = text.isNull(rowAt(tie.from)) ? -1 : firstDifference(tie, text);
    if (depth < 0) {
      ties.push(new Tie(tie.from, tie.to, tie.field + 1, 0));
      return;
    }
    TextArray entries = text.entries();
    int[] codes = text.codes();
    int width = (keyBits - LENGTH_BITS) / Byte.SIZE;
    long flip = bytes.descending() ? (1L << (Byte.SIZE * width + LENGTH_BITS)) - 1 : 0;
    for (int at = tie.from; at < tie.to; at++) {
      YieldPoint.passAt(at);
      int row = rowAt(at);
      int start = entries.start(codes[row]) + depth;
      int present = Math.min(width, entries.end(codes[row]) - start);
      long word = LittleEndian.getPadded(entries.bytes(), start);
      long prefix = Long.reverseBytes(word & ((1L << (Byte.SIZE * present)) - 1));
      long key = (prefix >>> (Long.SIZE - Byte.SIZE * width)) << LENGTH_BITS | present;
      words[at] = (key ^ flip) << rowBits | row;
    }
    radix.sort(tie.from, tie.to);
    pushTies(tie.from, tie.to, tie.field, depth + width);
  }

  /** Where the texts of a tie first differ, or -1 if they are equal. */
  private int firstDifference(Tie tie, TextVector text) {
    TextArray entries = text.entries();
    byte[] bytes = entries.bytes();
    int first = text.codes()[rowAt(tie.from)];
    int length = entries.length(first);
    if (length < tie.offset) {
      return -1;
    }
    int common = Integer.MAX_VALUE;
    for (int at = tie.from + 1; at < tie.to && common > tie.offset; at++) {
      YieldPoint.passAt(at);
      int other = text.codes()[rowAt(at)];
      int end = Math.min(common, Math.min(length, entries.length(other)));
      int alike = other == first ? end : tie.offset;
      for (long differing = 0; differing == 0 && alike < end; ) {
        differing =
            LittleEndian.getPadded(bytes, entries.start(first) + alike)
                ^ LittleEndian.getPadded(bytes, entries.start(other) + alike);
        alike += Long.numberOfTrailingZeros(differing) / Byte.SIZE;
      }
      if (alike < length || entries.length(other) != length) {
        common = Math.min(alike, end);
      }
    }
    return common == Integer.MAX_VALUE ? -1 : common;
  }

  private void pushTies(int from, int to, int field, int offset) {
    for (int at = from + 1; at < to; at++) {
      if ((words[at - 1] ^ words[at]) <= rowMask) {
        int first = at - 1;
        while (at < to && (words[first] ^ words[at]) <= rowMask) {
          at++;
        }
        ties.push(new Tie(first, at, field, offset));
      }
    }
  }
}
