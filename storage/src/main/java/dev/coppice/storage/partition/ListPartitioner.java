package dev.coppice.storage.partition;

import dev.coppice.storage.core.set.Overlap;
import dev.coppice.storage.core.set.Range;
import dev.coppice.storage.core.vector.Vector;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** LIST: all the listed keys in one ascending order, each with its partition. */
final class ListPartitioner extends Partitioner {
  private record Listed(List<@Nullable Object> key, int position) {}

  private final List<Listed> listed = new ArrayList<>();
  private final int[] owners;
  private final SortedTuples sorted;

  /** The DEFAULT partition, or {@link #NONE}. */
  private final int rest;

  ListPartitioner(PartitionScheme scheme, List<PartitionBound> bounds) {
    super(scheme, bounds);
    for (int position = 0; position < bounds.size(); position++) {
      for (List<@Nullable Object> key : keysOf(position)) {
        listed.add(new Listed(key, position));
      }
    }
    listed.sort((one, other) -> PartitionKeys.compare(one.key(), other.key()));
    owners = listed.stream().mapToInt(Listed::position).toArray();
    sorted = new SortedTuples(listed.stream().map(Listed::key).toList());
    rest = bounds.indexOf(PartitionBound.DEFAULT);
  }

  List<List<@Nullable Object>> keysOf(int position) {
    return ((PartitionBound.Among) bounds().get(position)).keys();
  }

  @Override
  public int find(List<? extends @Nullable Object> key) {
    int at = sorted.rank(key) - 1;
    return at >= 0 && PartitionKeys.compare(key, listed.get(at).key()) == 0 ? owners[at] : rest;
  }

  @Override
  public int[] locate(List<Vector> keys) {
    int[] positions = sorted.matches(keys);
    for (int row = 0; row < positions.length; row++) {
      positions[row] = positions[row] == NONE ? rest : owners[positions[row]];
    }
    return positions;
  }

  @Override
  public Optional<PartitionBound> boundToMake(List<@Nullable Object> key) {
    return scheme().automatic()
        ? Optional.of(new PartitionBound.Among(List.of(key)))
        : Optional.empty();
  }

  @Override
  void collectAdmitting(List<KeyDomain> columns, BitSet admitting) {
    if (!listed.isEmpty()) {
      collect(columns, 0, listed.size() - 1, admitting);
    }
    if (rest != NONE
        && KeyDomain.keysOf(columns, listed.size())
            .map(keys -> keys.stream().anyMatch(key -> find(key) == rest))
            .orElse(true)) {
      admitting.set(rest);
    }
  }

  /** Halves the run of listed keys by their first column. */
  private void collect(List<KeyDomain> columns, int first, int last, BitSet admitting) {
    List<@Nullable Object> key = listed.get(first).key();
    if (first == last) {
      if (IntStream.range(0, key.size()).allMatch(at -> columns.get(at).has(key.get(at)))) {
        admitting.set(owners[first]);
      }
      return;
    }
    Object high = listed.get(last).key().get(0);
    Range span = key.get(0) == null ? null : new Range(key.get(0), true, high, high != null);
    if (columns.get(0).overlap(span, high == null) != Overlap.NONE) {
      int middle = (first + last) >>> 1;
      collect(columns, first, middle, admitting);
      collect(columns, middle + 1, last, admitting);
    }
  }

  @Override
  public boolean covers(int position, Partitioner earlier, int earlierPosition) {
    ListPartitioner old = (ListPartitioner) earlier;
    return earlierPosition == old.rest
        ? position == rest && listed.stream().allMatch(each -> old.find(each.key()) != old.rest)
        : old.keysOf(earlierPosition).stream().allMatch(key -> find(key) == position);
  }

  @Override
  public String describe(int position) {
    return position == rest
        ? "the keys that no other lists"
        : "only " + bounds().get(position).toSql(scheme());
  }
}
