package dev.coppice.storage.format.fsst;

import dev.coppice.storage.core.type.DataType;
import dev.coppice.storage.core.vector.TextArray;
import dev.coppice.storage.core.vector.TextVector;
import java.util.ArrayList;
import java.util.List;

/**
 * A table of symbols, which finds the longest one that some text starts with.
 *
 * <p>That takes two look-ups, and no search or branch. Symbols of three bytes or more lie in a hash
 * table by their first three, and one whose slot is taken is refused. The next two bytes decide the
 * rest.
 */
public final class FsstEncoder {
  /** The code after which comes one byte of text. Symbols have the codes below it. */
  public static final int ESCAPE = 255;

  /** A token is a symbol's code, or this plus a byte that has no symbol. */
  static final int FIRST_LITERAL = 256;

  static final int TOKEN_BITS = 9;

  private static final int SLOT_BITS = 11;

  private final List<FsstSymbol> symbols = new ArrayList<>();
  private final long[] wordBySlot = new long[1 << SLOT_BITS];
  private final char[] matchBySlot = new char[1 << SLOT_BITS];
  private final char[] matchByPair = new char[1 << 16];

  /** Takes as many of the candidates as it can, the first first. */
  public FsstEncoder(List<FsstSymbol> candidates) {
    // A free slot compares a whole word, which must be one that never leads to it.
    wordBySlot[slotOf(0)] = 1;
    for (int unit = 0; unit < 256; unit++) {
      matchByPair[unit] = match(FIRST_LITERAL + unit, 1);
    }
    for (int at = 0; at < candidates.size() && symbols.size() < ESCAPE; at++) {
      offer(candidates.get(at));
    }
    for (int second = 1; second < 256; second++) {
      System.arraycopy(matchByPair, 0, matchByPair, second << 8, 256);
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
      matchByPair[(int) symbol.word()] = match;
    } else if (symbol.length() > 2) {
      int slot = slotOf(symbol.word());
      if (matchBySlot[slot] != 0) {
        return;
      }
      wordBySlot[slot] = symbol.word();
      matchBySlot[slot] = match;
    }
    symbols.add(symbol);
  }

  /** By code. */
  public List<FsstSymbol> symbols() {
    return symbols;
  }

  /** The codes of each entry. */
  public TextArray encode(TextArray text) {
    FsstCompressor compressor = new FsstCompressor(this, text.size(), text.byteCount());
    compressor.add(TextVector.plain(DataType.TEXT, text, null));
    return compressor.finish();
  }

  /** The token for the start of a word, and above it how many bytes it takes from the text. */
  int longestMatch(long word) {
    int slot = slotOf(word);
    int longer = matchBySlot[slot & (matchBySlot.length - 1)];
    int shorter = matchByPair[(int) word & (matchByPair.length - 1)];
    long difference =
        (word ^ wordBySlot[slot & (wordBySlot.length - 1)]) << -(Byte.SIZE * lengthOf(longer));
    int differs = (int) ((difference | -difference) >> 63);
    return longer ^ ((longer ^ shorter) & differs);
  }

  static int lengthOf(int match) {
    return match >>> TOKEN_BITS;
  }

  private static char match(int token, int length) {
    return (char) (length << TOKEN_BITS | token);
  }

  private static int slotOf(long word) {
    return (((int) word & 0xFFFFFF) * 0x9E3779B1) >>> (Integer.SIZE - SLOT_BITS);
  }
}
