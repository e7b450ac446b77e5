package dev.coppice.engine.file.typed;

import dev.coppice.engine.file.FileBatch;
import dev.coppice.storage.core.vector.Batch;
import dev.coppice.storage.core.vector.RowNumbers;
import dev.coppice.storage.core.vector.Vector;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.LongFunction;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** What the filters have left so far of some neighbouring rows, and the values read for them. */
final class Survivors {
  private record BadValue(int row, int slot, FileBatch.Fault fault) {}

  private final List<ScannedColumn> columns;
  private final long first;
  private final int count;

  /** By slot. Each has the rows that were left when it was read, or last asked for. */
  private final @Nullable Vector[] values;

  /** By slot, which of those are left now; null for all. */
  private final int[] @Nullable [] left;

  private final List<BadValue> bad = new ArrayList<>();

  /** Counted from the first; null for all. */
  private int @Nullable [] rows;

  Survivors(List<ScannedColumn> columns, long first, int count) {
    this.columns = columns;
    this.first = first;
    this.count = count;
    values = new Vector[columns.size()];
    left = new int[columns.size()][];
  }

  int size() {
    return rows == null ? count : rows.length;
  }

  boolean hasRead(int slot) {
    return values[slot] != null;
  }

  /** A bad value passes, so that it fails the query unless another column rules its row out. */
  void narrow(ColumnFilter filter) {
    int[] passing = filter.passing(valuesOf(filter.slot()));
    int[] kept = bad.isEmpty() ? passing : withBadValues(passing, filter.slot());
    if (kept.length < size()) {
      rows = within(rows, kept);
      for (int slot = 0; slot < left.length; slot++) {
        left[slot] = hasRead(slot) ? within(left[slot], kept) : null;
      }
    }
  }

  private static int[] within(int @Nullable [] rows, int[] kept) {
    return rows == null ? kept : RowNumbers.take(rows, kept, kept.length);
  }

  private int[] withBadValues(int[] passing, int slot) {
    IntStream own =
        bad.stream().filter(each -> each.slot() == slot).mapToInt(each -> placeOf(each.row()));
    return IntStream.concat(Arrays.stream(passing), own.filter(place -> place >= 0))
        .sorted()
        .distinct()
        .toArray();
  }

  /** Negative if the row is gone. */
  private int placeOf(int row) {
    return rows == null ? row : Arrays.binarySearch(rows, row);
  }

  private Vector valuesOf(int slot) {
    Vector known = values[slot];
    int[] kept = left[slot];
    if (known == null) {
      Map<Integer, FileBatch.Fault> faults = new HashMap<>();
      known = columns.get(slot).read(first, count, rows, faults);
      faults.forEach(
          (place, fault) -> bad.add(new BadValue(rows == null ? place : rows[place], slot, fault)));
    } else if (kept != null) {
      known = known.take(kept, kept.length);
    }
    values[slot] = known;
    left[slot] = null;
    return known;
  }

  /** The first columns. It throws for the first bad value, at the place that its row has. */
  Batch fetch(int outputs, LongFunction<String> places) {
    List<Vector> fetched = new ArrayList<>(outputs);
    for (int slot = 0; slot < outputs; slot++) {
      fetched.add(valuesOf(slot));
    }
    bad.sort(Comparator.comparingInt(BadValue::row));
    for (BadValue each : bad) {
      if (placeOf(each.row()) >= 0) {
        throw each.fault().cause().at(places.apply(first + each.row()));
      }
    }
    return new Batch(fetched, size());
  }
}
