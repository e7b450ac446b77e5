package dev.coppice.storage.core.vector;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Remembers a number for each combination of some columns' values, in an array that their codes
 * index directly. It serves columns of few possible values: texts from one small dictionary, and
 * numbers or days in a narrow range. It belongs to one thread.
 */
public final class CodeTable {
  /** A new array must wait for this many rows for each of its slots. */
  private static final int ROWS_PER_SLOT = 2;

  /** After columns that were measured in vain, so many rows are not looked at. */
  private static final int PAUSE_ROWS = 1 << 16;

  /** Works out the numbers of combinations that the table does not know. */
  public interface Resolver {
    /** A number, not negative, for each of the first {@code count} rows of the list. */
    int[] numbersOf(int[] rows, int count);
  }

  /** The codes that a column has slots for. NULL takes the slot after them. */
  private record Domain(LongBounds codes, @Nullable TextArray dictionary) {
    int nullSlot() {
      return (int) (codes.greatest() - codes.least()) + 1;
    }

    boolean encloses(Domain other) {
      return dictionary == other.dictionary && codes.encloses(other.codes);
    }
  }

  private final int maxSlots;
  private List<Domain> domains = List.of();
  private List<Domain> lastSeen = List.of();

  /** The number plus one; 0 for none. */
  private int[] numbers = new int[0];

  private int[] slots = new int[0];
  private long rowsWaited;
  private long rowsToPause;

  public CodeTable(int maxSlots) {
    this.maxSlots = maxSlots;
  }

  /** Each row's number, or null if the columns have too many possible values for so few rows. */
  public int @Nullable [] numbersOf(Batch columns, Resolver resolver) {
    if (rowsToPause > 0) {
      rowsToPause -= columns.size();
      return null;
    } else if (!makeRoomFor(columns)) {
      return null;
    }
    int[] slotOfRow = locate(columns);
    int[] found = new int[columns.size()];
    if (!lookUp(slotOfRow, numbers, found)) {
      learn(slotOfRow, found, resolver);
      lookUp(slotOfRow, numbers, found);
    }
    return found;
  }

  /** Forgets all numbers. */
  public void clear() {
    domains = List.of();
  }

  private boolean makeRoomFor(Batch columns) {
    List<Domain> seen = new ArrayList<>(columns.columns().size());
    boolean fits = !domains.isEmpty();
    for (Vector column : columns.columns()) {
      Domain domain = domainOf(column);
      if (domain == null) {
        rowsToPause = PAUSE_ROWS;
        return false;
      }
      fits = fits && domains.get(seen.size()).encloses(domain);
      if (lastSeen.isEmpty() || lastSeen.get(seen.size()).dictionary != domain.dictionary) {
        rowsWaited = 0;
      }
      seen.add(domain);
    }
    lastSeen = seen;
    rowsWaited += columns.size();
    if (fits) {
      return true;
    }
    List<Domain> both = withOld(seen);
    List<Domain> wanted = slotCount(both) <= maxSlots ? both : seen;
    long slotCount = slotCount(wanted);
    if (slotCount > maxSlots || rowsWaited < ROWS_PER_SLOT * slotCount) {
      return false;
    }
    domains = wanted;
    numbers = new int[Integer.highestOneBit(2 * (int) slotCount - 1)];
    rowsWaited = 0;
    return true;
  }

  private @Nullable Domain domainOf(Vector column) {
    if (column instanceof TextVector text) {
      return text.compressed() != null
          ? null
          : new Domain(new LongBounds(0, text.entryCount() - 1L), text.entries());
    }
    if (!(column instanceof LongVector longs)) {
      return null;
    }
    LongBounds bounds = longs.bounds();
    // Loose bounds waste slots, and only those of a scan are sure to be tight.
    if (longs.packed() == null && !bounds.spansAtMost(column.size() / 8)) {
      bounds = LongBounds.of(longs, 0, longs.size());
      bounds = bounds.isEmpty() ? new LongBounds(0, 0) : bounds;
    }
    return bounds.spansAtMost(maxSlots) ? new Domain(bounds, null) : null;
  }

  /** Ranges that differ a little from segment to segment soon stop growing. */
  private List<Domain> withOld(List<Domain> seen) {
    List<Domain> both = new ArrayList<>(seen);
    for (int at = 0; at < domains.size(); at++) {
      if (seen.get(at).dictionary == null) {
        both.set(at, new Domain(seen.get(at).codes.union(domains.get(at).codes), null));
      }
    }
    return both;
  }

  private long slotCount(List<Domain> columns) {
    long count = 1;
    for (Domain domain : columns) {
      if (count > maxSlots || !domain.codes.spansAtMost(maxSlots)) {
        return Long.MAX_VALUE;
      }
      count *= domain.nullSlot() + 1;
    }
    return count;
  }

  private int[] locate(Batch columns) {
    int size = columns.size();
    slots = slots.length < size ? new int[size] : slots;
    Arrays.fill(slots, 0, size, 0);
    int stride = 1;
    for (int at = 0; at < domains.size(); at++) {
      Vector column = columns.column(at);
      Domain domain = domains.get(at);
      long least = domain.codes.least();
      PackedLongs packed = column instanceof LongVector longs ? longs.packed() : null;
      int[] codes;
      int offset = 0;
      if (column instanceof TextVector text) {
        codes = text.codes();
      } else if (packed != null && packed.factor() == 1) {
        codes = packed.codesAsInts();
        offset = (int) (packed.base() - least);
      } else {
        codes = offsetsFrom(least, ((LongVector) column).values(), size);
      }
      boolean[] nulls = column.nulls();
      if (nulls == null) {
        add(codes, offset, stride, size, slots);
      } else {
        add(codes, offset, nulls, domain.nullSlot(), stride, size, slots);
      }
      stride *= domain.nullSlot() + 1;
    }
    return slots;
  }

  private static int[] offsetsFrom(long least, long[] values, int size) {
    int[] offsets = new int[size];
    for (int row = 0; row < size; row++) {
      offsets[row] = (int) (values[row] - least);
    }
    return offsets;
  }

  private static void add(int[] codes, int offset, int stride, int size, int[] slots) {
    for (int row = 0; row < size; row++) {
      slots[row] += (codes[row] + offset) * stride;
    }
  }

  private static void add(
      int[] codes, int offset, boolean[] nulls, int nullSlot, int stride, int size, int[] slots) {
    for (int row = 0; row < size; row++) {
      int slot = codes[row] + offset;
      slots[row] += (slot + ((nullSlot - slot) & -(nulls[row] ? 1 : 0))) * stride;
    }
  }

  /** Returns whether all were known. The mask changes nothing, but spares the bounds check. */
  private static boolean lookUp(int[] slots, int[] numbers, int[] found) {
    int signs = 0;
    for (int row = 0; row < found.length; row++) {
      int number = numbers[slots[row] & (numbers.length - 1)] - 1;
      found[row] = number;
      signs |= number;
    }
    return signs >= 0;
  }

  private void learn(int[] slotOfRow, int[] found, Resolver resolver) {
    int count = 0;
    for (int row = 0; row < found.length; row++) {
      if (found[row] < 0 && numbers[slotOfRow[row]] == 0) {
        numbers[slotOfRow[row]] = -1;
        found[count++] = row;
      }
    }
    // If the resolver fails, the marks just made must not be read.
    List<Domain> kept = domains;
    clear();
    int[] learnt = resolver.numbersOf(found, count);
    domains = kept;
    for (int at = 0; at < count; at++) {
      numbers[slotOfRow[found[at]]] = learnt[at] + 1;
    }
  }
}
