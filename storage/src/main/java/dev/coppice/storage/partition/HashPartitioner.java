package dev.coppice.storage.partition;

import dev.coppice.storage.core.vector.Vector;
import java.util.BitSet;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** HASH: a key's position follows from its hash and the number of partitions. */
final class HashPartitioner extends Partitioner {
  /** With this many keys for each partition, hardly a partition would go without one. */
  private static final int KEYS_WORTH_HASHING = 16;

  private static final int FEW_KEYS = 1024;

  HashPartitioner(PartitionScheme scheme, List<PartitionBound> bounds) {
    super(scheme, bounds);
  }

  @Override
  public int find(List<? extends @Nullable Object> key) {
    return KeyHash.bucketOf(KeyHash.of(key), bounds().size());
  }

  @Override
  public int[] locate(List<Vector> keys) {
    long[] hashes = KeyHash.ofRows(keys);
    int[] positions = new int[hashes.length];
    int count = bounds().size();
    for (int row = 0; row < positions.length; row++) {
      positions[row] = KeyHash.bucketOf(hashes[row], count);
    }
    return positions;
  }

  @Override
  void collectAdmitting(List<KeyDomain> columns, BitSet admitting) {
    KeyDomain.keysOf(columns, FEW_KEYS + KEYS_WORTH_HASHING * bounds().size())
        .ifPresentOrElse(
            keys -> keys.forEach(key -> admitting.set(find(key))),
            () -> admitting.set(0, bounds().size()));
  }

  @Override
  public boolean covers(int position, Partitioner earlier, int earlierPosition) {
    return position == earlierPosition
        && IntStream.range(earlier.bounds().size(), bounds().size())
            .noneMatch(added -> KeyHash.donorOf(added) == position);
  }

  @Override
  public String describe(int position) {
    return "the keys that hash to position %s of %s".formatted(position + 1, bounds().size());
  }
}
