package dev.coppice.storage.partition;

import dev.coppice.storage.core.set.Overlap;
import dev.coppice.storage.core.set.Range;
import dev.coppice.storage.core.set.ValueSet;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The values that one column of a key may have: those in every one of some sets. */
public record KeyDomain(List<ValueSet> sets) {
  boolean isUnrestricted() {
    return sets.isEmpty();
  }

  Overlap overlap(@Nullable Range range, boolean withNull) {
    Overlap overlap = Overlap.ALL;
    for (ValueSet set : sets) {
      Overlap own = set.overlap(range, withNull);
      if (own == Overlap.NONE) {
        return own;
      }
      overlap = overlap.and(own);
    }
    return overlap;
  }

  boolean has(@Nullable Object value) {
    return overlap(value == null ? null : Range.point(value), value == null) != Overlap.NONE;
  }

  /** Every key that these columns allow, if the sets can list them and they are few enough. */
  static Optional<List<List<@Nullable Object>>> keysOf(List<KeyDomain> columns, int limit) {
    List<List<@Nullable Object>> keys = List.of(List.of());
    for (KeyDomain column : columns) {
      Optional<List<@Nullable Object>> values = column.values(limit / Math.max(1, keys.size()));
      if (values.isEmpty()) {
        return Optional.empty();
      }
      List<List<@Nullable Object>> longer = new ArrayList<>();
      for (List<@Nullable Object> start : keys) {
        for (Object value : values.get()) {
          List<@Nullable Object> key = new ArrayList<>(start);
          key.add(value);
          longer.add(key);
        }
      }
      keys = longer;
    }
    return Optional.of(keys);
  }

  private Optional<List<@Nullable Object>> values(int limit) {
    for (ValueSet set : sets) {
      Optional<List<Object>> members = set.members(limit);
      if (members.isPresent()) {
        List<@Nullable Object> values = new ArrayList<>(members.get());
        values.add(null);
        values.removeIf(value -> !has(value));
        return Optional.of(values);
      }
    }
    return Optional.empty();
  }
}
