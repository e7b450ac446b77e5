package dev.coppice.storage.catalog;

import com.dynatrace.hash4j.distinctcount.UltraLogLog;
import java.util.Arrays;
import java.util.function.IntToLongFunction;
import org.jspecify.annotations.Nullable;

/** An estimate of a number of distinct values, good to about 5%, that can be merged with others. */
public final class DistinctSketch {
  private static final int PRECISION = 8;

  private final byte[] state;

  /** A sketch from what {@link #toBytes} returned. */
  public DistinctSketch(byte[] state) {
    this.state = state.clone();
  }

  /** The sketch of the values that have these 64-bit hashes. */
  public static DistinctSketch ofHashes(int count, IntToLongFunction hashes) {
    UltraLogLog sketch = UltraLogLog.create(PRECISION);
    for (int i = 0; i < count; i++) {
      sketch.add(hashes.applyAsLong(i));
    }
    return new DistinctSketch(sketch.getState());
  }

  public static DistinctSketch union(Iterable<DistinctSketch> sketches) {
    UltraLogLog union = UltraLogLog.create(PRECISION);
    sketches.forEach(sketch -> union.add(UltraLogLog.wrap(sketch.state)));
    return new DistinctSketch(union.getState());
  }

  public double estimate() {
    return UltraLogLog.wrap(state).getDistinctCountEstimate();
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
