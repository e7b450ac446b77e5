package dev.coppice.storage.core.vector;

import dev.coppice.storage.core.error.CoppiceException;
import dev.coppice.storage.core.error.ErrorCode;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;

/** Grows a {@link TextArray}. An entry is added whole, or appended in pieces and then ended. */
public final class TextBuilder {
  /** With so many bytes to spare after their texts, arrays are copied from and to by words. */
  public static final int SLACK = 16;

  private static final int MAX_BYTES = Integer.MAX_VALUE - 16;

  private byte[] bytes;
  private int[] offsets;
  private int size;
  private int used;

  public TextBuilder(int expectedEntries) {
    bytes = new byte[2 * SLACK + 8 * Math.min(expectedEntries, 1 << 20)];
    offsets = new int[expectedEntries + 2];
  }

  /** A builder that need not grow for this much text. */
  public TextBuilder(int entries, long textBytes) {
    bytes = new byte[0];
    offsets = new int[entries + 2];
    grow(textBytes + SLACK);
  }

  public int size() {
    return size;
  }

  /** Makes room for so many bytes more. */
  public void reserve(long more) {
    if (used + more + SLACK > bytes.length) {
      grow(used + more + SLACK);
    }
  }

  public void add(String string) {
    byte[] encoded = string.getBytes(StandardCharsets.UTF_8);
    append(encoded, 0, encoded.length);
    endEntry();
  }

  public void add(TextArray source, int entry) {
    append(source.bytes(), source.start(entry), source.end(entry));
    endEntry();
  }

  public void append(byte[] source, int from, int to) {
    int length = to - from;
    if (length > bytes.length - used) {
      grow((long) used + length);
    }
    copy(source, from, length, bytes, used);
    used += length;
  }

  /**
   * Copies bytes to the end of what an array holds so far, and may spoil the {@link #SLACK} after
   * them. Whole words cost less than a call of the general copy.
   */
  public static void copy(byte[] source, int from, int length, byte[] target, int at) {
    if (length <= 16 && from <= source.length - 16 && at <= target.length - 16) {
      LittleEndian.set(target, at, LittleEndian.get(source, from));
      LittleEndian.set(target, at + 8, LittleEndian.get(source, from + 8));
    } else {
      System.arraycopy(source, from, target, at, length);
    }
  }

  /** Appends some of the bytes that it has again. */
  public void appendOwn(int from, int to) {
    append(bytes, from, to);
  }

  public int byteCount() {
    return used;
  }

  /** Where the entry that is not yet ended begins. */
  public int entryStart() {
    return offsets[size];
  }

  public void endEntry() {
    if (size + 1 == offsets.length) {
      offsets = Arrays.copyOf(offsets, 2 * offsets.length);
    }
    offsets[++size] = used;
  }

  /** Whether an entry added earlier equals one of another array. */
  public boolean matches(int entry, TextArray other, int otherEntry) {
    return Arrays.equals(
        bytes,
        offsets[entry],
        offsets[entry + 1],
        other.bytes(),
        other.start(otherEntry),
        other.end(otherEntry));
  }

  /** Orders an entry added earlier and one of another array. */
  public int compare(int entry, TextArray other, int otherEntry) {
    return TextArray.compare(
        bytes,
        offsets[entry],
        offsets[entry + 1],
        other.bytes(),
        other.start(otherEntry),
        other.end(otherEntry));
  }

  /** The heap that the builder holds. */
  public long bytes() {
    return bytes.length + 4L * offsets.length;
  }

  /** The entries so far. Adding more does not disturb the result. */
  public TextArray build() {
    return new TextArray(bytes, offsets, size);
  }

  private void grow(long needed) {
    if (needed > MAX_BYTES) {
      throw new CoppiceException(
          ErrorCode.LIMIT_EXCEEDED,
          "one column of an intermediate result holds over 2 GB of text; select fewer rows");
    }
    bytes = Arrays.copyOf(bytes, (int) Math.min(MAX_BYTES, Math.max(needed, 2L * bytes.length)));
  }
}
