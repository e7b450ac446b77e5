package dev.coppice.storage.partition;

import dev.coppice.storage.core.type.Values;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** The keys that a partition takes, as far as it can say without its neighbours. */
public sealed interface PartitionBound {
  PartitionBound MAXVALUE = new Below(List.of());
  PartitionBound DEFAULT = new Among(List.of());
  PartitionBound BUCKET = new Bucket();

  static PartitionBound below(Object... limit) {
    return new Below(List.of(limit));
  }

  /** What follows VALUES or VALUES LESS THAN, without the outer brackets. */
  String toSql(PartitionScheme scheme);

  /**
   * RANGE: the keys from the bound before this one up to, but not including, the limit.
   *
   * @param limit ends where MAXVALUE first stands, since no key gets as far as the columns after it
   */
  record Below(List<Object> limit) implements PartitionBound {
    @Override
    public String toSql(PartitionScheme scheme) {
      return IntStream.range(0, scheme.columns().size())
          .mapToObj(at -> at < limit.size() ? Values.toSql(limit.get(at)) : "MAXVALUE")
          .collect(Collectors.joining(", "));
    }
  }

  /** INTERVAL: the keys from one value up to, but not including, another. Slots may leave gaps. */
  record Slot(Object low, Object high) implements PartitionBound {
    @Override
    public String toSql(PartitionScheme scheme) {
      return Values.toSql(high);
    }
  }

  /** LIST: these keys; or, with none, those that no other partition lists. */
  record Among(List<List<@Nullable Object>> keys) implements PartitionBound {
    @Override
    public String toSql(PartitionScheme scheme) {
      return keys.isEmpty()
          ? "DEFAULT"
          : keys.stream().map(PartitionKeys::toSql).collect(Collectors.joining(", "));
    }
  }

  /** HASH: the keys whose hash leads to the partition's position. */
  record Bucket() implements PartitionBound {
    @Override
    public String toSql(PartitionScheme scheme) {
      return "";
    }
  }
}
