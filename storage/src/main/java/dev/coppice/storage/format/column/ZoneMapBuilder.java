package dev.coppice.storage.format.column;

import static java.util.Objects.requireNonNull;

import dev.coppice.storage.catalog.segment.ZoneMap;
import dev.coppice.storage.core.set.Range;
import dev.coppice.storage.core.type.DataType;
import dev.coppice.storage.core.type.Values;
import dev.coppice.storage.core.vector.LongBounds;
import dev.coppice.storage.core.vector.LongVector;
import dev.coppice.storage.core.vector.TextVector;
import dev.coppice.storage.core.vector.Vector;
import dev.coppice.storage.core.work.YieldPoint;
import java.util.BitSet;
import org.jspecify.annotations.Nullable;

/** Computes the {@code ZoneMap} of a column as its segment is written. */
public final class ZoneMapBuilder {
  private ZoneMapBuilder() {}

  public static int nullCount(Vector values) {
    int count = 0;
    for (int row = 0; values.nulls() != null && row < values.size(); row++) {
      count += values.isNull(row) ? 1 : 0;
    }
    return count;
  }

  public static @Nullable Range range(Vector values, DataType declared) {
    Vector candidates = candidates(values);
    if (candidates.size() == 0) {
      return null;
    }
    int least = 0;
    int greatest = 0;
    for (int row = 1; row < candidates.size(); row++) {
      YieldPoint.passAt(row);
      if (candidates.compare(row, candidates, greatest) > 0) {
        greatest = row;
      } else if (candidates.compare(row, candidates, least) < 0) {
        least = row;
      }
    }
    Object low = Values.asDeclared(requireNonNull(candidates.get(least)), declared);
    Object high = Values.asDeclared(requireNonNull(candidates.get(greatest)), declared);
    return low instanceof String text ? textRange(text, (String) high) : Range.closed(low, high);
  }

  /** Some rows, none NULL, with the same least and greatest value; for text, the same values. */
  private static Vector candidates(Vector values) {
    if (values instanceof LongVector longs) {
      LongBounds extent = LongBounds.of(longs, 0, longs.size());
      return new LongVector(
          values.type(),
          new long[] {extent.least(), extent.greatest()},
          extent.isEmpty() ? 0 : 2,
          null);
    }
    if (values instanceof TextVector text) {
      BitSet used = new BitSet();
      for (int row = 0; row < text.size(); row++) {
        if (!text.isNull(row)) {
          used.set(text.codes()[row]);
        }
      }
      return new TextVector(
          values.type(), text.entries(), used.stream().toArray(), used.cardinality(), null);
    }
    return values.withoutNulls();
  }

  private static Range textRange(String least, String greatest) {
    String low = prefix(least);
    String high = prefix(greatest);
    if (high.length() == greatest.length()) {
      return Range.closed(low, high);
    }
    char last = high.charAt(high.length() - 1);
    boolean hasSuccessor = last < Character.MIN_SURROGATE - 1;
    return new Range(
        low,
        true,
        hasSuccessor ? high.substring(0, high.length() - 1) + (char) (last + 1) : null,
        false);
  }

  private static String prefix(String text) {
    int kept = Math.min(ZoneMap.TEXT_PREFIX, text.codePointCount(0, text.length()));
    return text.substring(0, text.offsetByCodePoints(0, kept));
  }
}
