package dev.coppice.engine.kernel.text;

import static dev.coppice.storage.core.vector.LittleEndian.EACH_BYTE;
import static dev.coppice.storage.core.vector.LittleEndian.HIGH_BITS;

import dev.coppice.storage.core.vector.LittleEndian;
import dev.coppice.storage.core.vector.TextArray;
import dev.coppice.storage.core.vector.TextBuilder;
import dev.coppice.storage.core.vector.TextVector;
import org.jspecify.annotations.Nullable;

/** Changes the case of letters one by one, so that a text keeps its length in characters. */
public enum LetterCase {
  UPPER('a'),
  LOWER('A');

  private static final int LETTERS = 26;

  /** The first ASCII letter that changes. */
  private final int first;

  LetterCase(char first) {
    this.first = first;
  }

  public int of(int character) {
    return this == UPPER ? Character.toUpperCase(character) : Character.toLowerCase(character);
  }

  public Utf8 of(Utf8 text) {
    byte[] changed = inPlace(text.bytes, text.from, text.to);
    if (changed != null) {
      return new Utf8(changed, 0, text.byteCount());
    }
    int[] characters = text.toString().codePoints().map(this::of).toArray();
    return Utf8.of(new String(characters, 0, characters.length));
  }

  /** All the entries change in one go, as if they were one text. */
  public TextVector of(TextVector given) {
    TextVector text = given.compacted();
    TextArray entries = text.entries();
    byte[] changed = inPlace(entries.bytes(), 0, entries.byteCount());
    return changed == null ? rowByRow(text) : text.withEntries(entries.withBytes(changed));
  }

  private TextVector rowByRow(TextVector text) {
    TextOutput out = new TextOutput(text.size());
    for (int row = 0; row < text.size(); row++) {
      if (!text.isNull(row)) {
        of(Utf8.at(text, row)).appendTo(out);
      }
      out.endEntry();
    }
    return TextVector.plain(text.type(), out.build(), text.nulls());
  }

  /** A changed copy; null if some letter has more or fewer bytes in the other case. */
  private byte @Nullable [] inPlace(byte[] text, int from, int to) {
    int length = to - from;
    byte[] changed = new byte[length + TextBuilder.SLACK];
    System.arraycopy(text, from, changed, 0, length);
    long toFirst = EACH_BYTE * (0x80 - first);
    long pastLast = EACH_BYTE * (0x80 - first - LETTERS);
    long all = 0;
    for (int at = 0; at < length; at += Long.BYTES) {
      long word = LittleEndian.get(changed, at);
      long low = word & ~HIGH_BITS;
      // A sum has its high bit if the byte is at least the letter.
      long letters = (low + toFirst) & ~(low + pastLast) & ~word & HIGH_BITS;
      LittleEndian.set(changed, at, word ^ (letters >>> 2));
      all |= word;
    }
    return (all & HIGH_BITS) == 0 || changeBeyondAscii(changed, length) ? changed : null;
  }

  private boolean changeBeyondAscii(byte[] text, int length) {
    for (int at = 0; at < length; ) {
      long beyond = LittleEndian.get(text, at) & HIGH_BITS;
      if (beyond == 0) {
        at += Long.BYTES;
        continue;
      }
      at += Long.numberOfTrailingZeros(beyond) / Byte.SIZE;
      int end = CodePoints.endOfCharacter(text, at, length);
      int character = of(CodePoints.codePoint(text, at, end));
      if (CodePoints.byteCountOf(character) != end - at) {
        return false;
      }
      for (int unit = end - 1; unit > at; unit--, character >>= 6) {
        text[unit] = (byte) (0x80 | (character & 0x3F));
      }
      text[at] = (byte) (0xFF00 >> (end - at) | character);
      at = end;
    }
    return true;
  }
}
