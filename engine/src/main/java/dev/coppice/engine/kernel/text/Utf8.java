package dev.coppice.engine.kernel.text;

import dev.coppice.storage.core.type.Values;
import dev.coppice.storage.core.vector.TextArray;
import dev.coppice.storage.core.vector.TextBuilder;
import dev.coppice.storage.core.vector.TextVector;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;

/** A view of one text's bytes. Counts are in characters, which are code points. */
public final class Utf8 {
  public static final Utf8 EMPTY = of("");

  final byte[] bytes;
  final int from;
  final int to;

  Utf8(byte[] bytes, int from, int to) {
    this.bytes = bytes;
    this.from = from;
    this.to = to;
  }

  public static Utf8 of(String text) {
    return of(text.getBytes(StandardCharsets.UTF_8));
  }

  public static Utf8 of(byte[] bytes) {
    return new Utf8(bytes, 0, bytes.length);
  }

  public static Utf8 at(TextVector text, int row) {
    TextArray entries = text.entries();
    int entry = text.codes()[row];
    return new Utf8(entries.bytes(), entries.start(entry), entries.end(entry));
  }

  /** The array that holds it, among other things. */
  public byte[] bytes() {
    return bytes;
  }

  public int from() {
    return from;
  }

  public int to() {
    return to;
  }

  /** The text between two offsets of the same array. */
  public Utf8 between(int start, int end) {
    return new Utf8(bytes, start, end);
  }

  /** A copy that is quicker to look for, as whole words of it can be read. */
  public Utf8 withSlack() {
    return new Utf8(Arrays.copyOfRange(bytes, from, to + Long.BYTES), 0, byteCount());
  }

  public boolean isEmpty() {
    return from == to;
  }

  public int byteCount() {
    return to - from;
  }

  public int length() {
    return CodePoints.count(bytes, from, to);
  }

  /** The first characters, or all if there are fewer. */
  public Utf8 first(long count) {
    return new Utf8(bytes, from, CodePoints.advance(bytes, from, to, count));
  }

  /** The first characters that fit so many bytes. */
  public Utf8 firstBytes(long count) {
    int end = from + (int) Math.min(count, to - from);
    while (end < to && !CodePoints.startsCharacter(bytes[end])) {
      end--;
    }
    return new Utf8(bytes, from, end);
  }

  /** All but the first characters. */
  public Utf8 skip(long count) {
    return new Utf8(bytes, CodePoints.advance(bytes, from, to, count), to);
  }

  public void appendTo(TextBuilder out) {
    out.append(bytes, from, to);
  }

  public void appendTo(TextOutput out) {
    out.append(bytes, from, to);
  }

  @Override
  public String toString() {
    return new String(bytes, from, to - from, StandardCharsets.UTF_8);
  }

  /** The text in quotes for a message, cut short if it is long. */
  public String quoted() {
    Utf8 start = first(100);
    return Values.toSql(start.to < to ? start + "..." : toString());
  }
}
