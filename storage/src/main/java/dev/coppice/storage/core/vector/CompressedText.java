package dev.coppice.storage.core.vector;

import static dev.coppice.storage.core.vector.LittleEndian.EACH_BYTE;
import static dev.coppice.storage.core.vector.LittleEndian.HIGH_BITS;

import dev.coppice.storage.core.work.YieldPoint;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * Texts as FSST left them, which can be measured and matched without being decoded.
 *
 * <p>The loops run across the texts, since a loop for each would mostly end with a wrong guess of
 * the processor. They note a running total after each code, and pick the texts' ends from those.
 */
public final class CompressedText {
  /** The codes whose totals are noted at a time. */
  private static final int BLOCK = 512;

  private static final int BLOCKS_BETWEEN_YIELDS = 2048;

  private final TextArray codes;
  private final SymbolTable symbols;
  private volatile @Nullable TextArray decoded;

  public CompressedText(TextArray codes, SymbolTable symbols) {
    this.codes = codes;
    this.symbols = symbols;
  }

  public TextArray codes() {
    return codes;
  }

  public SymbolTable symbols() {
    return symbols;
  }

  /** About how long the texts are in all. */
  public long expectedBytes() {
    return (long) (codes.byteCount() * symbols.expansion);
  }

  boolean isDecoded() {
    return decoded != null;
  }

  /** The texts. All callers get the same array. */
  TextArray decoded() {
    TextArray known = decoded;
    if (known != null) {
      return known;
    }
    // Not under the lock, since a thread may be paused while it decodes.
    Decoder decoder = new Decoder();
    int[] ends = totals(decoder);
    synchronized (this) {
      known = decoded;
      if (known == null) {
        known = new TextArray(decoder.text, ends, codes.size());
        decoded = known;
      }
      return known;
    }
  }

  /** For each text, and then for the end, the bytes of all before it. */
  public int[] byteOffsets() {
    return totals((from, to, totals) -> add(symbols.lengths, from, to, totals));
  }

  /** For each text, and then for the end, the characters of all before it. */
  public int[] characterOffsets() {
    return totals((from, to, totals) -> add(symbols.characters, from, to, totals));
  }

  /** Each text's first characters, whole, and perhaps some bytes after them. */
  public TextArray starts(int characters) {
    byte[] from = codes.bytes();
    long[] words = symbols.words;
    byte[] lengths = symbols.lengths;
    byte[] begun = symbols.characters;
    int[] ends = new int[codes.size() + 1];
    byte[] text = new byte[Math.toIntExact((long) codes.size() * (characters + Long.BYTES))];
    int end = 0;
    for (int entry = 0; entry < codes.size(); entry++) {
      int escape = 0;
      int count = 0;
      for (int at = codes.start(entry), to = codes.end(entry); at < to; at++) {
        int code = (from[at] & 0xFF) | escape;
        if (end > text.length - Long.BYTES) {
          text = Arrays.copyOf(text, 2 * text.length);
        }
        LittleEndian.set(text, end, words[code]);
        end += lengths[code];
        count += begun[code];
        escape = SymbolTable.escapeAfter(code, escape);
        // A symbol may end within a character, unless its last byte is ASCII.
        if (count > characters || (count == characters && end > 0 && text[end - 1] >= 0)) {
          break;
        }
      }
      ends[entry + 1] = end;
    }
    return new TextArray(text, ends, codes.size());
  }

  /** Goes on from {@code totals[0]}, and notes the total after each code of a block. */
  private interface BlockLoop {
    void run(int from, int to, int[] totals);
  }

  private int[] totals(BlockLoop loop) {
    int[] ends = new int[codes.size() + 1];
    int[] totals = new int[Math.min(BLOCK, codes.byteCount()) + 1];
    int entry = 0;
    for (int from = 0; from < codes.byteCount(); from += BLOCK) {
      if (from / BLOCK % BLOCKS_BETWEEN_YIELDS == BLOCKS_BETWEEN_YIELDS - 1) {
        YieldPoint.pass();
      }
      int to = Math.min(codes.byteCount(), from + BLOCK);
      loop.run(from, to, totals);
      for (; entry < codes.size() && codes.end(entry) <= to; entry++) {
        ends[entry + 1] = totals[codes.end(entry) - from];
      }
      totals[0] = totals[to - from];
    }
    return ends;
  }

  private void add(byte[] amounts, int from, int to, int[] totals) {
    if (hasEscape(from, to)) {
      add(codes.bytes(), from, to - from, escapeAt(from), amounts, totals);
    } else {
      add(codes.bytes(), from, to - from, amounts, totals);
    }
  }

  // Each loop comes twice, as minding escapes makes it a third slower, and most blocks have none.
  // A mask changes no index, but spares the check of it.

  private static void add(byte[] codes, int from, int count, byte[] amounts, int[] totals) {
    int total = totals[0];
    for (int at = 0; at < count; at++) {
      total += amounts[codes[from + at] & 0xFF & (amounts.length - 1)];
      totals[at + 1] = total;
    }
  }

  private static void add(
      byte[] codes, int from, int count, int escape, byte[] amounts, int[] totals) {
    int total = totals[0];
    for (int at = 0; at < count; at++) {
      int code = codes[from + at] & 0xFF;
      total += amounts[(code | escape) & (amounts.length - 1)];
      totals[at + 1] = total;
      escape = SymbolTable.escapeAfter(code, escape);
    }
  }

  private static void decode(
      byte[] codes, int from, int count, SymbolTable symbols, byte[] text, int[] totals) {
    long[] words = symbols.words;
    byte[] lengths = symbols.lengths;
    int end = totals[0];
    for (int at = 0; at < count; at++) {
      int code = codes[from + at] & 0xFF;
      LittleEndian.set(text, end, words[code & (words.length - 1)]);
      end += lengths[code & (lengths.length - 1)];
      totals[at + 1] = end;
    }
  }

  private static void decode(
      byte[] codes,
      int from,
      int count,
      int escape,
      SymbolTable symbols,
      byte[] text,
      int[] totals) {
    long[] words = symbols.words;
    byte[] lengths = symbols.lengths;
    int end = totals[0];
    for (int at = 0; at < count; at++) {
      int code = codes[from + at] & 0xFF;
      LittleEndian.set(text, end, words[(code | escape) & (words.length - 1)]);
      end += lengths[(code | escape) & (lengths.length - 1)];
      totals[at + 1] = end;
      escape = SymbolTable.escapeAfter(code, escape);
    }
  }

  /** Whether the block may have an escape, or follow one. */
  private boolean hasEscape(int from, int to) {
    byte[] bytes = codes.bytes();
    long carries = 0;
    for (int at = Math.max(0, from - 1); at < to; at += Long.BYTES) {
      long word = LittleEndian.getPadded(bytes, at);
      carries |= (~word - EACH_BYTE) & word;
    }
    return (carries & HIGH_BITS) != 0;
  }

  private int escapeAt(int offset) {
    int first = offset;
    while (first > 0 && codes.bytes()[first - 1] == (byte) SymbolTable.ESCAPE) {
      first--;
    }
    return (offset - first) % 2 * SymbolTable.ESCAPED;
  }

  /** Stores a whole word for each symbol; the next one overwrites what is too much. */
  private final class Decoder implements BlockLoop {
    private byte[] text =
        new byte[capacityFor(expectedBytes() * 33 / 32, Math.min(BLOCK, codes.byteCount()))];

    private static int capacityFor(long bytes, int moreCodes) {
      return (int) Math.min(bytes + (long) Long.BYTES * moreCodes, Integer.MAX_VALUE - 16);
    }

    @Override
    public void run(int from, int to, int[] totals) {
      if (text.length < capacityFor(totals[0], to - from)) {
        text = Arrays.copyOf(text, capacityFor(totals[0] * 3L / 2, to - from));
      }
      if (hasEscape(from, to)) {
        decode(codes.bytes(), from, to - from, escapeAt(from), symbols, text, totals);
      } else {
        decode(codes.bytes(), from, to - from, symbols, text, totals);
      }
    }
  }
}
