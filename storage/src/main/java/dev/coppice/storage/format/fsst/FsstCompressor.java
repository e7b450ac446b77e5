package dev.coppice.storage.format.fsst;

import dev.coppice.storage.core.vector.LittleEndian;
import dev.coppice.storage.core.vector.TextArray;
import dev.coppice.storage.core.vector.TextVector;
import dev.coppice.storage.core.work.YieldPoint;
import java.util.Arrays;

/**
 * Turns rows of text into the codes of a table of symbols.
 *
 * <p>Each match must wait for the length of the one before it. So rows are gathered into four
 * lanes, which the processor works on at once. A byte that UTF-8 never has follows each row. No
 * symbol reaches past it, and the loops need not know where rows end.
 */
public final class FsstCompressor {
  private static final int LANES = 4;
  private static final int LANE_BYTES = 4096;
  private static final int END_OF_ROW = 0xFF;

  /** For each token: two bytes to write, above them how many count, and then 1 if it ends a row. */
  private static final int[] OUTPUTS = new int[1 << FsstEncoder.TOKEN_BITS];

  static {
    for (int unit = 0; unit < 256; unit++) {
      OUTPUTS[unit] = 1 << 16 | unit;
      OUTPUTS[FsstEncoder.FIRST_LITERAL + unit] = 2 << 16 | unit << 8 | FsstEncoder.ESCAPE;
    }
    OUTPUTS[FsstEncoder.FIRST_LITERAL + END_OF_ROW] = 1 << 24;
  }

  private final FsstEncoder encoder;

  /** The rows that wait, lane after lane. */
  private byte[] text = new byte[(LANES + 1) * LANE_BYTES];

  private final int[] laneStarts = new int[LANES + 1];
  private int fullLanes;
  private int filled;
  private int rowsAdded;

  /** For each step that the lanes took together, their matches in 16 bits each. */
  private final long[] steps = new long[LANE_BYTES];

  /** The same for a lane that goes on alone. */
  private final long[] lastSteps = new long[256];

  private final int[] ends;
  private byte[] codes;
  private int rowsDone;
  private int byteCount;

  /** For so many rows, whose codes are likely to fit in so many bytes. */
  public FsstCompressor(FsstEncoder encoder, int rowCount, int expectedBytes) {
    this.encoder = encoder;
    this.ends = new int[rowCount + 1];
    this.codes = new byte[expectedBytes + 2 * text.length];
  }

  /** A NULL gets no codes. */
  public void add(TextVector rows) {
    TextArray entries = rows.entries();
    for (int row = 0; row < rows.size(); row++) {
      int entry = rows.codes()[row];
      int length = rows.isNull(row) ? 0 : entries.length(entry);
      if (length >= text.length - filled - Long.BYTES) {
        text = Arrays.copyOf(text, filled + length + LANES * LANE_BYTES);
      }
      System.arraycopy(entries.bytes(), entries.start(entry), text, filled, length);
      filled += length;
      text[filled++] = (byte) END_OF_ROW;
      rowsAdded++;
      if (filled - laneStarts[fullLanes] >= LANE_BYTES) {
        laneStarts[++fullLanes] = filled;
        if (fullLanes == LANES) {
          compress();
        }
      }
    }
  }

  /** The size of the codes so far, without those of the last few rows. */
  public int byteCount() {
    return byteCount;
  }

  /** The codes of each row. */
  public TextArray finish() {
    Arrays.fill(laneStarts, fullLanes + 1, LANES + 1, filled);
    compress();
    return new TextArray(codes, ends, rowsDone);
  }

  private void compress() {
    YieldPoint.pass();
    long room = byteCount + 2L * filled + Long.BYTES;
    if (room > codes.length) {
      codes = Arrays.copyOf(codes, Math.toIntExact(room + byteCount / 4));
    }
    int[] reached = Arrays.copyOf(laneStarts, LANES);
    int taken = 0;
    for (int more; (more = safeSteps(reached, taken)) > 0; taken += more) {
      stepTogether(reached, taken, taken + more);
    }
    for (int lane = 0; lane < LANES; lane++) {
      write(steps, taken, Character.SIZE * lane);
      finishAlone(reached[lane], laneStarts[lane + 1]);
    }
    if (rowsDone != rowsAdded) {
      throw new IllegalStateException("text that is not UTF-8");
    }
    fullLanes = 0;
    filled = 0;
  }

  /** How many steps no lane can take past its end. */
  private int safeSteps(int[] reached, int taken) {
    int safe = steps.length - taken;
    for (int lane = 0; lane < LANES; lane++) {
      safe = Math.min(safe, (laneStarts[lane + 1] - reached[lane]) / FsstSymbol.MAX_LENGTH);
    }
    return safe;
  }

  private void stepTogether(int[] reached, int from, int to) {
    FsstEncoder table = encoder;
    byte[] bytes = text;
    long[] matches = steps;
    int a = reached[0];
    int b = reached[1];
    int c = reached[2];
    int d = reached[3];
    for (int step = from; step < to; step++) {
      int first = table.longestMatch(LittleEndian.get(bytes, a));
      int second = table.longestMatch(LittleEndian.get(bytes, b));
      int third = table.longestMatch(LittleEndian.get(bytes, c));
      int fourth = table.longestMatch(LittleEndian.get(bytes, d));
      a += FsstEncoder.lengthOf(first);
      b += FsstEncoder.lengthOf(second);
      c += FsstEncoder.lengthOf(third);
      d += FsstEncoder.lengthOf(fourth);
      matches[step] = (long) (fourth << 16 | third) << 32 | (second << 16 | first);
    }
    reached[0] = a;
    reached[1] = b;
    reached[2] = c;
    reached[3] = d;
  }

  private void finishAlone(int from, int to) {
    for (int at = from; at < to; ) {
      int count = 0;
      while (at < to && count < lastSteps.length) {
        int match = encoder.longestMatch(LittleEndian.get(text, at));
        lastSteps[count++] = match;
        at += FsstEncoder.lengthOf(match);
      }
      write(lastSteps, count, 0);
    }
  }

  /** Writes the codes of the matches that lie at a bit of each long. */
  private void write(long[] matches, int count, int shift) {
    byte[] target = codes;
    int[] rowEnds = ends;
    int end = byteCount;
    int row = rowsDone;
    for (int step = 0; step < count; step++) {
      int output = OUTPUTS[(int) (matches[step] >>> shift) & (OUTPUTS.length - 1)];
      LittleEndian.set(target, end, output);
      end += (output >>> 16) & 0xFF;
      rowEnds[row + 1] = end;
      row += output >>> 24;
    }
    byteCount = end;
    rowsDone = row;
  }
}
