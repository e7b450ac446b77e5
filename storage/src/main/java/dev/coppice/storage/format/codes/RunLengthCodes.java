package dev.coppice.storage.format.codes;

import dev.coppice.storage.core.set.Bits;
import dev.coppice.storage.core.vector.LittleEndian;
import dev.coppice.storage.format.arrow.ArrowColumn;
import dev.coppice.storage.format.arrow.ColumnEncoding;
import dev.coppice.storage.format.arrow.ColumnPart;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.LongBuffer;

/**
 * Codes that repeat in neighbouring rows, each run's code stored once. For every 32 rows there is a
 * long: a bit for each row that starts a run, and in the upper half the count of earlier runs. So a
 * row's run is found without a search.
 */
final class RunLengthCodes extends Codes {
  private static final int GROUP = 32;

  private final ByteBuffer startBytes;
  private final LongBuffer starts;
  private final Codes values;
  private final double runsPerRow;

  RunLengthCodes(ByteBuffer starts, Codes values) {
    super(values.bits());
    this.startBytes = starts;
    this.starts = starts.asReadOnlyBuffer().order(ByteOrder.LITTLE_ENDIAN).asLongBuffer();
    this.values = values;
    int rows = GROUP * this.starts.limit();
    this.runsPerRow = (runOf(rows - 1) + 1.0) / rows;
  }

  static Codes encode(Codes plain, int count) {
    ByteBuffer starts = ArrowColumn.allocate(Long.BYTES * ((count + GROUP - 1) / GROUP));
    CodeWriter values = new CodeWriter(count, Unpacking.mask(plain.bits()));
    long[] group = new long[GROUP];
    long runs = 0;
    long last = 0;
    for (int first = 0; first < count; first += GROUP) {
      int size = Math.min(GROUP, count - first);
      plain.read(first, size, 0, 1, group);
      last = first == 0 ? ~group[0] : last;
      long bits = 0;
      int kept = 0;
      for (int i = 0; i < size; i++) {
        long code = group[i];
        long isNew = ((code ^ last) | -(code ^ last)) >>> 63;
        group[kept] = code;
        kept += (int) isNew;
        bits |= isNew << i;
        last = code;
      }
      starts.putLong(runs << 32 | bits);
      values.add(group, kept);
      runs += kept;
    }
    return new RunLengthCodes(starts.flip(), values.finishWithoutRuns());
  }

  @Override
  public void addTo(ArrowColumn.Builder column) {
    values.addTo(
        column.encoding(ColumnEncoding.RUN_LENGTH).part(ColumnPart.RUN_STARTS, startBytes));
  }

  @Override
  int bytes() {
    return startBytes.limit() + values.bytes();
  }

  @Override
  public int laneBytes() {
    return values.laneBytes();
  }

  @Override
  public void gather(int[] rows, int count, int[] codes) {
    values.gather(runsOf(rows, count, codes), count, codes);
  }

  @Override
  public void gather(int[] rows, int count, long base, long factor, long[] into) {
    values.gather(runsOf(rows, count, new int[count]), count, base, factor, into);
  }

  private int[] runsOf(int[] rows, int count, int[] runs) {
    for (int i = 0; i < count; i++) {
      runs[i] = runOf(rows[i]);
    }
    return runs;
  }

  private int runOf(int row) {
    long group = starts.get(row >>> 5);
    return (int) (group >>> 32) + Bits.count((int) group << ~row) - 1;
  }

  /** Writes 32 bytes for each run, however short, as the next overwrites what is too much. */
  @Override
  byte[] unpack(int first, int count, Lanes lanes) {
    int laneBytes = laneBytes();
    byte[] room = lanes.room(count + GROUP, laneBytes);
    if (count == 0) {
      return room;
    }
    int end = first + count;
    int firstRun = runOf(first);
    byte[] codes = values.unpack(firstRun, runOf(end - 1) - firstRun + 1, lanes.nested());
    long mask = Unpacking.mask(8 * laneBytes);
    long ones = Lanes.ones(laneBytes);
    int run = 0;
    int from = first;
    for (int row = first / GROUP * GROUP; row < end; row += GROUP) {
      int bits = (int) starts.get(row / GROUP) & (row <= first ? -2 << first : -1);
      for (bits &= end - row < GROUP ? ~(-1 << end) : -1; bits != 0; bits &= bits - 1) {
        int to = row + Integer.numberOfTrailingZeros(bits);
        long word = (LittleEndian.get(codes, laneBytes * run++) & mask) * ones;
        fill(room, (from - first) * laneBytes, (to - first) * laneBytes, word);
        from = to;
      }
    }
    long word = (LittleEndian.get(codes, laneBytes * run) & mask) * ones;
    fill(room, (from - first) * laneBytes, count * laneBytes, word);
    return room;
  }

  private static void fill(byte[] lanes, int from, int to, long word) {
    do {
      LittleEndian.set(lanes, from, word);
      LittleEndian.set(lanes, from + 8, word);
      LittleEndian.set(lanes, from + 16, word);
      LittleEndian.set(lanes, from + 24, word);
      from += 32;
    } while (from < to);
  }

  @Override
  double unpackCost() {
    return 0.1 + runsPerRow * (2 + values.unpackCost());
  }

  /** Tests each run once. */
  @Override
  public void flag(CodeTest test, int first, int count, Lanes lanes, byte[] flags) {
    if (first % Long.SIZE != 0 || count == 0) {
      super.flag(test, first, count, lanes, flags);
      return;
    }
    int firstRun = runOf(first);
    int runs = runOf(first + count - 1) - firstRun + 1;
    byte[] ofRuns = lanes.flags(runs);
    test.flag(values.unpack(firstRun, runs, lanes.nested()), laneBytes(), (runs + 7) / 8, ofRuns);
    spread(ofRuns, firstRun, first / GROUP, count / Long.SIZE, flags);
  }

  /** Gives each row the flag of its run: a bit where the flag changes, and then a running XOR. */
  private void spread(byte[] ofRuns, int firstRun, int firstGroup, int words, byte[] flags) {
    for (int word = 0; word < words; word++) {
      long low = flagsOf(starts.get(firstGroup + 2 * word), ofRuns, firstRun);
      long high = flagsOf(starts.get(firstGroup + 2 * word + 1), ofRuns, firstRun);
      LittleEndian.set(flags, 8 * word, low | high << 32);
    }
  }

  private static long flagsOf(long group, byte[] ofRuns, int firstRun) {
    // The first row counts as a start, whether or not its run began earlier.
    int run = (int) (group >>> 32) + ((int) group & 1) - 1 - firstRun;
    int passes = (int) (LittleEndian.get(ofRuns, run >>> 3) >>> (run & 7));
    int bits = Bits.deposit(passes ^ passes << 1, (int) group | 1);
    bits ^= bits << 1;
    bits ^= bits << 2;
    bits ^= bits << 4;
    bits ^= bits << 8;
    return Integer.toUnsignedLong(bits ^ bits << 16);
  }

  @Override
  public double gatherCost() {
    return 1.5 + values.gatherCost();
  }

  @Override
  public double flagCost(CodeTest test) {
    return 0.2 + runsPerRow * values.flagCost(test);
  }
}
