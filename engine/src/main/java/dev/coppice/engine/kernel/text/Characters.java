package dev.coppice.engine.kernel.text;

import dev.coppice.storage.core.vector.LittleEndian;
import dev.coppice.storage.core.vector.RowNumbers;
import dev.coppice.storage.core.vector.TextArray;
import dev.coppice.storage.core.vector.TextBuilder;
import dev.coppice.storage.core.vector.TextVector;

/** Moves and replaces the single characters of all entries. */
public final class Characters {
  private Characters() {}

  public static TextVector reversed(TextVector texts) {
    TextVector text = texts.compacted();
    TextArray entries = text.entries();
    boolean isAscii = entries.isAscii();
    byte[] reversed = new byte[entries.byteCount() + TextBuilder.SLACK];
    for (int entry = 0; entry < entries.size(); entry++) {
      reverse(entries.bytes(), entries.start(entry), entries.end(entry), isAscii, reversed);
    }
    return text.withEntries(entries.withBytes(reversed));
  }

  private static void reverse(byte[] given, int from, int to, boolean isAscii, byte[] out) {
    int at = from;
    int end = to;
    // The last word may take in bytes before the text, which land where the next will be written.
    for (; isAscii && end > from && end >= Long.BYTES; at += Long.BYTES, end -= Long.BYTES) {
      LittleEndian.set(out, at, Long.reverseBytes(LittleEndian.get(given, end - Long.BYTES)));
    }
    for (int start = end - 1; start >= from; start--) {
      if (start == from || CodePoints.startsCharacter(given[start])) {
        for (int unit = start; unit < end; unit++) {
          out[at++] = given[unit];
        }
        end = start;
      }
    }
  }

  /** The targets and their replacements are ASCII, so other characters pass byte by byte. */
  public static TextVector translated(TextVector texts, Utf8 targets, Utf8 replacements) {
    int dropped = -1;
    int[] table = RowNumbers.range(0, 256);
    for (int at = targets.byteCount() - 1; at >= 0; at--) {
      table[targets.bytes()[targets.from() + at]] =
          at < replacements.byteCount() ? replacements.bytes()[replacements.from() + at] : dropped;
    }
    TextVector text = texts.compacted();
    TextArray entries = text.entries();
    byte[] given = entries.bytes();
    byte[] changed = new byte[entries.byteCount() + TextBuilder.SLACK];
    int[] ends = new int[entries.size() + 1];
    int end = 0;
    for (int entry = 0; entry < entries.size(); entry++) {
      for (int at = entries.start(entry), to = entries.end(entry); at < to; at++) {
        int unit = table[given[at] & 0xFF];
        changed[end] = (byte) unit;
        end += unit == dropped ? 0 : 1;
      }
      ends[entry + 1] = end;
    }
    return text.withEntries(new TextArray(changed, ends, entries.size()));
  }
}
