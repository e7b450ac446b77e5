package dev.coppice.storage.catalog.segment;

import com.dynatrace.hash4j.distinctcount.UltraLogLog;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Arrays;
import java.util.List;
import java.util.function.IntToLongFunction;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * A count of distinct values that can be merged with others. A few values are listed by 32-bit
 * tokens of their hashes, and so counted exactly; more are estimated to about 2%.
 */
public final class DistinctSketch {
  private static final int MOST_LISTED = 256;
  private static final int MOST_LISTED_IN_UNION = 2048;
  private static final int PRECISION = 11;

  /** A register knows its longest run of leading zeros, and the next two. */
  private static final int BITS_KEPT = 3;

  /** Fewer values get a sketch of half the size, as small segments may be many. */
  private static final int FEW_VALUES = 4096;

  /** An UltraLogLog's registers or, if the length is odd, a zero and then the sorted tokens. */
  private final byte[] state;

  /** A sketch from what {@link #toBytes} returned. */
  public DistinctSketch(byte[] state) {
    this.state = state.clone();
  }

  /** The sketch of the values that have these 64-bit hashes. */
  public static DistinctSketch ofHashes(int count, IntToLongFunction hashes) {
    return ofHashes(count, hashes, count);
  }

  /** The same for values that stand for so many rows, of which repeats have been left out. */
  public static DistinctSketch ofHashes(int count, IntToLongFunction hashes, int rowCount) {
    Builder sketch = new Builder(rowCount);
    for (int at = 0; at < count; at++) {
      sketch.add(hashes.applyAsLong(at));
    }
    return sketch.build();
  }

  /** Makes a sketch from the hashes of values, which may repeat. */
  public static final class Builder {
    private final int precision;
    private final TokenSet listed;

    /**
     * For each register, the highest set bits that its hashes have had after its index. That is all
     * that an UltraLogLog takes from a hash, and is quicker to note than to add to its packed form.
     */
    private long @Nullable [] seen;

    /** For the values of at most so many rows. */
    public Builder(int rowCount) {
      this.precision = rowCount < FEW_VALUES ? PRECISION - 1 : PRECISION;
      this.listed = new TokenSet(Math.min(rowCount, MOST_LISTED));
    }

    public void add(long hash) {
      if (seen == null && listed.add(UltraLogLog.computeToken(hash))) {
        return;
      } else if (seen == null) {
        seen = new long[1 << precision];
      }
      seen[(int) (hash >>> -precision)] |= Long.highestOneBit(hash << precision | 1);
    }

    public DistinctSketch build() {
      if (seen == null) {
        return ofTokens(listed);
      }
      UltraLogLog registers = UltraLogLog.create(precision);
      listed.sorted().forEach(registers::addToken);
      for (int index = 0; index < seen.length; index++) {
        long bits = seen[index];
        for (int kept = 0; kept < BITS_KEPT && bits != 0; kept++, bits &= bits - 1) {
          registers.add((long) index << -precision | Long.lowestOneBit(bits) >>> precision);
        }
      }
      return new DistinctSketch(registers.getState());
    }
  }

  /** It is as precise as the least precise of them. */
  public static DistinctSketch union(List<DistinctSketch> sketches) {
    if (sketches.size() == 1) {
      return sketches.get(0);
    }
    if (sketches.stream().allMatch(DistinctSketch::isExact)) {
      TokenSet listed = new TokenSet(MOST_LISTED_IN_UNION);
      if (sketches.stream().allMatch(sketch -> sketch.tokens().allMatch(listed::add))) {
        return ofTokens(listed);
      }
    }
    UltraLogLog union =
        UltraLogLog.create(
            sketches.stream().mapToInt(DistinctSketch::precision).min().orElseThrow());
    for (DistinctSketch sketch : sketches) {
      if (sketch.isExact()) {
        sketch.tokens().forEach(union::addToken);
      } else {
        union.add(UltraLogLog.wrap(sketch.state));
      }
    }
    return new DistinctSketch(union.getState());
  }

  private static DistinctSketch ofTokens(TokenSet tokens) {
    ByteBuffer state = ByteBuffer.allocate(1 + Integer.BYTES * tokens.size()).put((byte) 0);
    tokens.sorted().forEach(state.order(ByteOrder.LITTLE_ENDIAN)::putInt);
    return new DistinctSketch(state.array());
  }

  private boolean isExact() {
    return state.length % 2 == 1;
  }

  private int precision() {
    return isExact() ? PRECISION : Integer.numberOfTrailingZeros(state.length);
  }

  private int tokenCount() {
    return state.length / Integer.BYTES;
  }

  private IntStream tokens() {
    ByteBuffer bytes = ByteBuffer.wrap(state).order(ByteOrder.LITTLE_ENDIAN);
    return IntStream.range(0, tokenCount()).map(at -> bytes.getInt(1 + Integer.BYTES * at));
  }

  public double estimate() {
    return isExact() ? tokenCount() : UltraLogLog.wrap(state).getDistinctCountEstimate();
  }

  public byte[] toBytes() {
    return state.clone();
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof DistinctSketch sketch && Arrays.equals(state, sketch.state);
  }

  @Override
  public int hashCode() {
    return Arrays.hashCode(state);
  }
}
