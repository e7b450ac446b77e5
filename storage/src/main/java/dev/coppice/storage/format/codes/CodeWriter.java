package dev.coppice.storage.format.codes;

import dev.coppice.storage.core.work.YieldPoint;
import java.util.function.BiFunction;

/** Packs codes as they come, and in the end stores them by runs or deltas if that saves enough. */
public final class CodeWriter {
  /** An encoding is first tried on so many of {@link DeltaCodes#GROUP}s, at even distances. */
  private static final int SAMPLE_GROUPS = 8;

  // The bits of a code that must be saved, to repay slower reading. A third must be saved too.
  private static final int RUN_LENGTH_SAVING = 4;
  private static final int DELTA_SAVING = 6;

  private final int bits;
  private final int width;
  private final BitWriter writer;
  private int count;

  /** For at most so many codes, from 0 to the greatest, which is unsigned. */
  public CodeWriter(int capacity, long greatest) {
    bits = Long.SIZE - Long.numberOfLeadingZeros(greatest);
    width = Unpacking.widthFor(bits);
    writer = new BitWriter(capacity * width);
  }

  public void add(long[] codes, int length) {
    writer.add(codes, length, width);
    count += length;
  }

  public Codes finish() {
    Codes packed = packed();
    return tryDeltas(tryEncoding(RunLengthCodes::encode, RUN_LENGTH_SAVING, packed));
  }

  /** For the values of runs, which differ from their neighbours. */
  Codes finishWithoutRuns() {
    return tryDeltas(packed());
  }

  private Codes packed() {
    return new BitPackedCodes(bits, writer.finish(count * width));
  }

  private Codes tryDeltas(Codes best) {
    return tryEncoding(DeltaCodes::encode, DELTA_SAVING, best);
  }

  private Codes tryEncoding(BiFunction<Codes, Integer, Codes> encoder, int saving, Codes best) {
    int sampled = SAMPLE_GROUPS * DeltaCodes.GROUP;
    double now = 8.0 * best.bytes() / count;
    double limit = Math.min(now - saving, now * 2 / 3);
    if (count <= sampled
        || limit <= 0
        || 8.0 * encoder.apply(sample(), sampled).bytes() > limit * sampled) {
      return best;
    }
    YieldPoint.pass();
    Codes tried = encoder.apply(packed(), count);
    return 8.0 * tried.bytes() <= limit * count ? tried : best;
  }

  private Codes sample() {
    Codes all = packed();
    CodeWriter sample = new CodeWriter(SAMPLE_GROUPS * DeltaCodes.GROUP, Unpacking.mask(bits));
    long[] group = new long[DeltaCodes.GROUP];
    for (int at = 0; at < SAMPLE_GROUPS; at++) {
      all.read(count / SAMPLE_GROUPS * at, group.length, 0, 1, group);
      sample.add(group, group.length);
    }
    return sample.packed();
  }
}
