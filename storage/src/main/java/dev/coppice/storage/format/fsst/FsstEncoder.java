package dev.coppice.storage.format.fsst;

import dev.coppice.storage.core.type.DataType;
import dev.coppice.storage.core.vector.LittleEndian;
import dev.coppice.storage.core.vector.TextArray;
import dev.coppice.storage.core.vector.TextVector;
import dev.coppice.storage.core.work.YieldPoint;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;

/**
 * Turns text into the codes of a table of symbols, taking the longest symbol at each step.
 *
 * <p>A step is two look-ups and no search. Symbols of three bytes or more lie in a hash table by
 * their first three, and one whose slot is taken is refused. The next two bytes decide the rest.
 */
public final class FsstEncoder {
  /** The code after which comes one byte of text. Symbols have the codes below it. */
  public static final int ESCAPE = 255;

  private static final int SLOT_BITS = 11;
  private static final char ESCAPED_BYTE = match(ESCAPE, 1);

  private final List<FsstSymbol> symbols = new ArrayList<>();
  private final long[] wordBySlot = new long[1 << SLOT_BITS];
  private final long[] maskBySlot = new long[1 << SLOT_BITS];
  private final char[] matchBySlot = new char[1 << SLOT_BITS];
  private final char[] matchByPair = new char[1 << 16];
  private final char[] matchByByte = new char[1 << 8];

  /** Takes as many of the candidates as it can, the first first. */
  public FsstEncoder(List<FsstSymbol> candidates) {
    // No word is 1 under the empty mask of a free slot.
    Arrays.fill(wordBySlot, 1);
    Arrays.fill(matchByByte, ESCAPED_BYTE);
    for (int at = 0; at < candidates.size() && symbols.size() < ESCAPE; at++) {
      offer(candidates.get(at));
    }
    for (int second = 0; second < 256; second++) {
      System.arraycopy(matchByByte, 0, matchByPair, second << 8, 256);
    }
    for (int code = 0; code < symbols.size(); code++) {
      if (symbols.get(code).length() == 2) {
        matchByPair[(int) symbols.get(code).word()] = match(code, 2);
      }
    }
  }

  private void offer(FsstSymbol symbol) {
    char match = match(symbols.size(), symbol.length());
    if (symbol.length() == 1) {
      matchByByte[(int) symbol.word()] = match;
    } else if (symbol.length() > 2) {
      int slot = slotOf(symbol.word());
      if (maskBySlot[slot] != 0) {
        return;
      }
      wordBySlot[slot] = symbol.word();
      maskBySlot[slot] = symbol.mask();
      matchBySlot[slot] = match;
    }
    symbols.add(symbol);
  }

  /** By code. */
  public List<FsstSymbol> symbols() {
    return symbols;
  }

  /** The codes of each entry, if all fit in a number of bytes. */
  public Optional<TextArray> encode(TextArray text, int capacity) {
    byte[] codes = new byte[capacity];
    int[] ends = new int[text.size() + 1];
    return encode(TextVector.plain(DataType.TEXT, text, null), codes, ends, 0)
        ? Optional.of(new TextArray(codes, ends, text.size()))
        : Optional.empty();
  }

  /**
   * Adds the codes of some rows to those of so many earlier ones, and tells whether they fit.
   *
   * @param ends where the codes of each row end, after a first 0
   */
  public boolean encode(TextVector rows, byte[] codes, int[] ends, int earlier) {
    YieldPoint.pass();
    TextArray text = rows.entries();
    int end = ends[earlier];
    for (int row = 0; row < rows.size() && end >= 0; row++) {
      YieldPoint.passAt(row);
      if (!rows.isNull(row)) {
        int entry = rows.codes()[row];
        end = encode(text.bytes(), text.start(entry), text.end(entry), codes, end);
      }
      ends[earlier + row + 1] = end;
    }
    return end >= 0;
  }

  /** Writes codes at an offset, and returns where they end, or -1 if the array is too short. */
  private int encode(byte[] text, int from, int to, byte[] codes, int offset) {
    int end = offset;
    for (int at = from; at < to; ) {
      if (end + 1 >= codes.length) {
        return -1;
      }
      long word = LittleEndian.getPadded(text, at);
      int match = longestMatch(word, to - at);
      int code = match & 0xFF;
      codes[end] = (byte) code;
      codes[end + 1] = (byte) word;
      end += code == ESCAPE ? 2 : 1;
      at += match >>> 8;
    }
    return end;
  }

  private int longestMatch(long word, int bytesLeft) {
    int slot = slotOf(word);
    int longer = matchBySlot[slot];
    int shorter = matchByPair[(int) word & 0xFFFF];
    int match = (word & maskBySlot[slot]) == wordBySlot[slot] ? longer : shorter;
    if (match >>> 8 <= bytesLeft) {
      return match;
    }
    return bytesLeft > 1 ? shorter : matchByByte[(int) word & 0xFF];
  }

  /** A code, and above it how many bytes it takes from the text. */
  private static char match(int code, int length) {
    return (char) (length << 8 | code);
  }

  private static int slotOf(long word) {
    return (((int) word & 0xFFFFFF) * 0x9E3779B1) >>> (Integer.SIZE - SLOT_BITS);
  }
}
