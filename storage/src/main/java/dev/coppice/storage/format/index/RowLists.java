package dev.coppice.storage.format.index;

import dev.coppice.storage.format.codes.Unpacking;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * The rows of an index's rare keys. An <em>entry</em> is a row number and, in the bits above that,
 * how many of the next rows have the same key. It never crosses a multiple of 64 rows, so that it
 * sets bits in one word.
 *
 * <p>Methods take ascending runs of slots, each as its first slot and its end.
 */
final class RowLists {
  /** Runs are looked up so many at a time, which keeps the work in the nearest cache. */
  private static final int RUNS_AT_ONCE = 256;

  private static final int SHORT_LIST = 4;

  private final PackedSection starts;
  private final PackedSection entries;
  private final PackedSection extraRows;
  private final int rowBits;

  /** In format 1, the starts count these keys' rows too, though the lists leave them out. */
  private final @Nullable FrequentKeys alsoCounted;

  RowLists(
      PackedSection starts,
      PackedSection entries,
      PackedSection extraRows,
      int rowBits,
      @Nullable FrequentKeys alsoCounted) {
    this.starts = starts;
    this.entries = entries;
    this.extraRows = extraRows;
    this.rowBits = rowBits;
    this.alsoCounted = alsoCounted;
  }

  int slotCount() {
    return starts.size() - 1;
  }

  int entryCount(int[] runs, int runCount) {
    int[] bounds = new int[2 * Math.min(runCount, RUNS_AT_ONCE)];
    int total = 0;
    for (int from = 0; from < 2 * runCount; from += bounds.length) {
      int count = findLists(runs, from, 2 * runCount, bounds);
      for (int at = 0; at < count; at += 2) {
        total += bounds[at + 1] - bounds[at];
      }
    }
    return total;
  }

  int rowCount(int[] runs, int runCount) {
    int total = entryCount(runs, runCount);
    for (int run = 0; run < runCount && extraRows.size() > 0; run++) {
      total += (int) (extraRows.get(runs[2 * run + 1]) - extraRows.get(runs[2 * run]));
    }
    return total;
  }

  /** Sets the bits of the rows, and returns how many they are. */
  int addTo(RowBits target, int[] runs, int runCount) {
    int[] bounds = new int[2 * Math.min(runCount, RUNS_AT_ONCE)];
    int[] places = new int[bounds.length / 2 * SHORT_LIST];
    int rows = 0;
    for (int from = 0; from < 2 * runCount; from += bounds.length) {
      int count = findLists(runs, from, 2 * runCount, bounds);
      int placeCount = 0;
      int longBounds = 0;
      for (int at = 0; at < count; at += 2) {
        int first = bounds[at];
        int end = bounds[at + 1];
        if (end - first > SHORT_LIST) {
          bounds[longBounds++] = first;
          bounds[longBounds++] = end;
        } else {
          // Most keys have an entry or two. Writing a fixed number of places spares a wrong guess.
          for (int step = 0; step < SHORT_LIST; step++) {
            places[placeCount + step] = first + step;
          }
          placeCount += end - first;
        }
      }
      readEntries(places, placeCount, places);
      rows += addEntries(places, placeCount, target);
      // Only to fetch both ends of all the long lists into the cache at once.
      readEntries(bounds, longBounds, places);
      for (int at = 0; at < longBounds; at += 2) {
        rows +=
            extraRows.size() == 0
                ? addSingleRows(bounds[at], bounds[at + 1], target)
                : addList(bounds[at], bounds[at + 1], target);
      }
    }
    return rows;
  }

  /** The rows of one slot. */
  int[] rowsOf(int slot) {
    int[] bounds = new int[2];
    findLists(new int[] {slot, slot + 1}, 0, 2, bounds);
    IntStream.Builder rows = IntStream.builder();
    for (int place = bounds[0]; place < bounds[1]; place++) {
      int entry = (int) entries.code(place);
      for (long bits = bitsOf(entry); bits != 0; bits &= bits - 1) {
        rows.add(Long.SIZE * wordOf(entry) + Long.numberOfTrailingZeros(bits));
      }
    }
    return rows.build().toArray();
  }

  /** Puts where the lists of the next slots start in an array, and returns how many fitted. */
  private int findLists(int[] slots, int from, int to, int[] bounds) {
    int count = Math.min(bounds.length, to - from);
    starts.gather(slots, from, count, bounds);
    if (alsoCounted != null) {
      alsoCounted.subtractRowsBefore(slots, from, count, bounds);
    }
    return count;
  }

  private void readEntries(int[] places, int count, int[] to) {
    for (int at = 0; at < count; at++) {
      to[at] = (int) entries.code(places[at]);
    }
  }

  private int addEntries(int[] read, int count, RowBits target) {
    int rows = count;
    for (int at = 0; at < count; at++) {
      target.add(wordOf(read[at]), bitsOf(read[at]));
      rows += read[at] >>> rowBits;
    }
    return rows;
  }

  private int addList(int first, int end, RowBits target) {
    int rows = end - first;
    for (int place = first; place < end; place++) {
      int entry = (int) entries.code(place);
      target.add(wordOf(entry), bitsOf(entry));
      rows += entry >>> rowBits;
    }
    return rows;
  }

  /** For entries that are plain row numbers, of which one load gives two. */
  private int addSingleRows(int first, int end, RowBits target) {
    int width = entries.width();
    int mask = (int) Unpacking.mask(width);
    target.add((int) entries.code(end - 1));
    for (int place = first; place < end - 1; place += 2) {
      long both = entries.codesFrom(place);
      target.add((int) both & mask);
      target.add((int) (both >>> width) & mask);
    }
    return end - first;
  }

  private int wordOf(int entry) {
    return (entry & ((1 << rowBits) - 1)) >>> 6;
  }

  /** A row number has at least the six bits that the second shift uses. */
  private long bitsOf(int entry) {
    return ((2L << (entry >>> rowBits)) - 1) << entry;
  }
}
