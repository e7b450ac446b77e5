package dev.coppice.storage.catalog.table;

import java.util.List;

/** The positions from one up to, but not including, another. */
public record PositionRange(int from, int to) {
  public int size() {
    return to - from;
  }

  public boolean contains(int position) {
    return position >= from && position < to;
  }

  public <T> List<T> of(List<T> all) {
    return all.subList(from, to);
  }
}
