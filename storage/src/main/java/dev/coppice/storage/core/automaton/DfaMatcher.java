package dev.coppice.storage.core.automaton;

import dev.coppice.storage.core.vector.CompressedText;
import dev.coppice.storage.core.vector.SymbolTable;
import dev.coppice.storage.core.vector.TextArray;
import dev.coppice.storage.core.vector.TextVector;
import dev.coppice.storage.core.work.YieldPoint;
import java.util.Arrays;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Runs a {@link Dfa} over the entries of vectors, for one thread. Compressed text is not decoded: a
 * table leads from a state and a code to the state after all the bytes of that symbol.
 *
 * <p>A state here is twice that of the automaton, plus one after an escape.
 */
public final class DfaMatcher {
  private static final int START = 2 * Dfa.START;
  private static final int FIRST_FINAL = 2 * Dfa.REJECTED;
  private static final int UNKNOWN = 2 * Dfa.UNKNOWN;
  private static final int FIRST_STATES = 16;

  /** The entries that show how much of a text must be read. */
  private static final int SAMPLE = 16;

  /** The look-ups of so many parts of the codes overlap, though each waits for the one before. */
  private static final int LANES = 4;

  /** A state that is shifted by this is {@link #START}. */
  private static final char RESTART = Character.SIZE;

  private static final byte FAILS = 0;
  private static final byte PASSES = 1;
  private static final byte UNDECIDED = 2;

  private final Dfa<?> dfa;

  /** Null while the table is for plain bytes. */
  private @Nullable SymbolTable symbols;

  /** By state and code. Its length is a power of two, so that an index is masked, not checked. */
  private char[] table = new char[0];

  /** For a text that ends in each state that the table leads to. */
  private byte[] verdicts = new byte[0];

  private int codesRead;
  private int undecided;

  public DfaMatcher(Dfa<?> dfa) {
    this.dfa = dfa;
  }

  /**
   * For each row 1 if it passes, else 0; at a NULL row either.
   *
   * @param otherwise does the same, for rows that need more states than the automaton may have
   */
  public long[] test(TextVector given, Function<TextVector, long[]> otherwise) {
    if (dfa.isFull()) {
      return otherwise.apply(given);
    }
    TextVector texts = given.compacted();
    CompressedText compressed = texts.compressed();
    prepareFor(compressed == null ? null : compressed.symbols());
    TextArray codes = compressed == null ? texts.entries() : compressed.codes();
    long[] byEntry = new long[codes.size()];
    int sampled = Math.min(SAMPLE, codes.size());
    codesRead = 0;
    undecided = 0;
    walk(codes, 0, sampled, byEntry);
    // A walk takes longer for each code, but ends as soon as the text is decided.
    if (sampled < codes.size() && 3L * codesRead > codes.start(sampled) + 3L * sampled) {
      sweep(codes, byEntry);
    } else {
      walk(codes, sampled, codes.size(), byEntry);
    }
    long[] truths = texts.byRow(byEntry);
    if (undecided > 0) {
      decide(texts, truths, otherwise);
    }
    return truths;
  }

  private static void decide(TextVector texts, long[] truths, Function<TextVector, long[]> test) {
    int[] rows = new int[texts.size()];
    int count = 0;
    for (int row = 0; row < texts.size(); row++) {
      rows[count] = row;
      count += truths[row] == UNDECIDED ? 1 : 0;
    }
    long[] decided = test.apply(texts.take(rows, count));
    for (int at = 0; at < count; at++) {
      truths[rows[at]] = decided[at];
    }
  }

  private void walk(TextArray codes, int first, int end, long[] byEntry) {
    for (int entry = first; entry < end; entry++) {
      byEntry[entry] = walk(codes.bytes(), codes.start(entry), codes.end(entry));
    }
  }

  /** Reads one text until it is decided, and fills in what the table lacks on the way. */
  private int walk(byte[] codes, int from, int to) {
    int state = START;
    int at = from;
    while (at < to) {
      int code = codes[at++] & 0xFF;
      int next = table[state << Byte.SIZE | code];
      state = next == UNKNOWN ? learn(state, code) : next;
      if (state >= FIRST_FINAL && state <= UNKNOWN) {
        break;
      }
    }
    codesRead += at - from;
    undecided += verdicts[state] & UNDECIDED;
    return verdicts[state];
  }

  /** Reads all the codes in a loop without branches, and walks only the texts that lost the way. */
  private void sweep(TextArray codes, long[] byEntry) {
    YieldPoint.passBefore(codes.byteCount() >> 6);
    char[] trace = new char[codes.byteCount() + 1];
    for (int entry = 0; entry < codes.size(); entry++) {
      trace[codes.start(entry)] = RESTART;
    }
    int lane = codes.byteCount() / LANES;
    sweep(table, codes.bytes(), lane, trace);
    Arrays.fill(trace, LANES * lane, trace.length, (char) UNKNOWN);
    for (int entry = 0; entry < codes.size(); entry++) {
      int state = codes.length(entry) == 0 ? START : trace[codes.end(entry) - 1];
      byEntry[entry] =
          state == UNKNOWN
              ? walk(codes.bytes(), codes.start(entry), codes.end(entry))
              : verdicts[state];
    }
  }

  /** Replaces the marks in the trace by the state after each code. */
  private static void sweep(char[] table, byte[] codes, int lane, char[] trace) {
    int mask = table.length - 1;
    // A lane may begin within a text.
    int first = UNKNOWN;
    int second = UNKNOWN;
    int third = UNKNOWN;
    int fourth = UNKNOWN;
    int lane2 = 2 * lane;
    int lane3 = 3 * lane;
    for (int at = 0; at < lane; at++) {
      first = table[(first >>> trace[at] << 8 | (codes[at] & 0xFF)) & mask];
      second = table[(second >>> trace[at + lane] << 8 | (codes[at + lane] & 0xFF)) & mask];
      third = table[(third >>> trace[at + lane2] << 8 | (codes[at + lane2] & 0xFF)) & mask];
      fourth = table[(fourth >>> trace[at + lane3] << 8 | (codes[at + lane3] & 0xFF)) & mask];
      trace[at] = (char) first;
      trace[at + lane] = (char) second;
      trace[at + lane2] = (char) third;
      trace[at + lane3] = (char) fourth;
    }
  }

  private int learn(int state, int code) {
    SymbolTable known = symbols;
    int next;
    if (known == null || state % 2 == 1) {
      next = 2 * dfa.next(state / 2, code);
    } else if (code == SymbolTable.ESCAPE) {
      next = state + 1;
    } else {
      int reached = state / 2;
      for (int at = 0; at < known.lengthOf(code); at++) {
        reached = dfa.next(reached, known.byteOf(code, at));
      }
      next = 2 * reached;
    }
    admit(next);
    table[state << Byte.SIZE | code] = (char) next;
    return next;
  }

  /** Gives a state its row of the table, and its verdict. */
  private void admit(int state) {
    if (state >= verdicts.length) {
      int known = table.length;
      verdicts = Arrays.copyOf(verdicts, Math.max(FIRST_STATES, 2 * Integer.highestOneBit(state)));
      table = Arrays.copyOf(table, verdicts.length << Byte.SIZE);
      Arrays.fill(table, known, table.length, (char) UNKNOWN);
    }
    int verdict = dfa.verdictOf(state / 2);
    verdicts[state] =
        verdict == Dfa.ACCEPTED ? PASSES : verdict == Dfa.REJECTED ? FAILS : UNDECIDED;
  }

  private void prepareFor(@Nullable SymbolTable wanted) {
    if (wanted == symbols && table.length > 0) {
      return;
    }
    symbols = wanted;
    Arrays.fill(table, (char) UNKNOWN);
    admit(START);
    for (int state = FIRST_FINAL; state <= UNKNOWN; state += 2) {
      admit(state);
      Arrays.fill(table, state << Byte.SIZE, (state + 1) << Byte.SIZE, (char) state);
    }
  }
}
