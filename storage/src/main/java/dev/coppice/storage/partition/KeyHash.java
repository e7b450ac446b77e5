package dev.coppice.storage.partition;

import dev.coppice.storage.core.type.TypeKind;
import dev.coppice.storage.core.vector.DoubleVector;
import dev.coppice.storage.core.vector.LongVector;
import dev.coppice.storage.core.vector.TextArray;
import dev.coppice.storage.core.vector.TextVector;
import dev.coppice.storage.core.vector.Vector;
import java.math.BigDecimal;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.function.IntToLongFunction;
import java.util.zip.CRC32C;
import org.jspecify.annotations.Nullable;

/**
 * The hash that places rows in HASH partitions. It is part of the format and can never change. It
 * depends on values alone: 7, 7.00 and a BIGINT 7 hash alike, so a column can be widened.
 */
public final class KeyHash {
  private static final long GOLDEN = 0x9E3779B97F4A7C15L;

  private KeyHash() {}

  public static long of(List<? extends @Nullable Object> key) {
    long hash = 0;
    for (Object value : key) {
      hash = mix(hash, codeOf(value));
    }
    return hash;
  }

  static long[] ofRows(List<Vector> keys) {
    long[] hashes = new long[keys.get(0).size()];
    for (Vector column : keys) {
      IntToLongFunction code = codesOf(column);
      for (int row = 0; row < hashes.length; row++) {
        hashes[row] = mix(hashes[row], column.isNull(row) ? 0 : code.applyAsLong(row));
      }
    }
    return hashes;
  }

  /** Linear hashing: one more partition takes its keys from just one of the others. */
  static int bucketOf(long hash, int count) {
    int half = Integer.highestOneBit(count);
    int bucket = (int) hash & (2 * half - 1);
    return bucket < count ? bucket : bucket - half;
  }

  /** The partition that loses keys when one is added at this position. */
  public static int donorOf(int added) {
    return added - Integer.highestOneBit(added);
  }

  /** One step of SplitMix64. */
  private static long mix(long hash, long code) {
    long bits = hash + code + GOLDEN;
    bits = (bits ^ (bits >>> 30)) * 0xBF58476D1CE4E5B9L;
    bits = (bits ^ (bits >>> 27)) * 0x94D049BB133111EBL;
    return bits ^ (bits >>> 31);
  }

  private static IntToLongFunction codesOf(Vector column) {
    if (column instanceof LongVector longs) {
      int scale = column.type().scale();
      return row -> codeOf(longs.values()[row], scale);
    } else if (column instanceof DoubleVector doubles) {
      return row -> codeOf(doubles.values()[row]);
    } else if (column instanceof TextVector text) {
      TextArray entries = text.entries();
      CRC32C checksum = new CRC32C();
      return row -> {
        int entry = text.codes()[row];
        checksum.reset();
        checksum.update(entries.bytes(), entries.start(entry), entries.length(entry));
        return checksum.getValue();
      };
    }
    return row -> codeOf(column.get(row));
  }

  private static long codeOf(@Nullable Object value) {
    if (value == null) {
      return 0;
    }
    TypeKind kind = TypeKind.of(value);
    return switch (kind.physicalType()) {
      case LONG -> kind.toUnits(value);
      case DECIMAL -> {
        BigDecimal decimal = (BigDecimal) value;
        int places = Math.max(0, decimal.stripTrailingZeros().scale());
        yield decimal.movePointRight(places).longValue() + places * GOLDEN;
      }
      case DOUBLE -> codeOf(((Double) value).doubleValue());
      case BYTES -> {
        CRC32C checksum = new CRC32C();
        checksum.update(((String) value).getBytes(StandardCharsets.UTF_8));
        yield checksum.getValue();
      }
    };
  }

  private static long codeOf(long units, int scale) {
    long digits = units;
    int places = scale;
    while (places > 0 && digits % 10 == 0) {
      digits /= 10;
      places--;
    }
    return digits + places * GOLDEN;
  }

  private static long codeOf(double value) {
    return Double.doubleToLongBits(value + 0.0);
  }
}
