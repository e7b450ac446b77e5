package dev.coppice.engine.accumulator.ordered;

import dev.coppice.engine.runtime.memory.MemoryAccount;
import dev.coppice.storage.core.vector.BatchSizes;
import dev.coppice.storage.core.vector.LongBounds;
import dev.coppice.storage.core.vector.RowNumbers;
import dev.coppice.storage.core.vector.RowSorter;
import dev.coppice.storage.core.work.YieldPoint;
import dev.coppice.storage.file.ScratchFile;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * The values that each group has had, as longs, in no order. They are counted where their range is
 * narrow, and otherwise listed: in memory while there is room, and then on disk.
 */
final class ValueBag {
  private static final int MOST_CELLS = 1 << 22;
  private static final int CELLS_PER_ENTRY = 4;

  /** Less than this is not worth a file. */
  private static final long LEAST_ROOM = 1 << 13;

  /** With less, MODE would read its values over and over. */
  private static final long LEAST_SORT_ROOM = BatchSizes.orTiny(4 << 20, 1 << 18);

  /** What sorting takes for each entry. */
  private static final int SORT_BYTES = 64;

  private final MemoryAccount memory;
  private final List<CountedValues> listed = new ArrayList<>();
  private final List<Spilled> spilled = new ArrayList<>();
  private @Nullable ScratchFile file;
  private @Nullable CountTable table;
  private @Nullable Index index;
  private LongBounds bounds = LongBounds.EMPTY;
  private int groupCount;
  private long rowCount;

  /** Of the entries that are not in the table. */
  private long uncounted;

  private long listedBytes;

  private record Spilled(ScratchFile file, long offset, int length) {}

  /** The listed entries, and their places by group. */
  @SuppressWarnings("ArrayRecordComponent") // It is never compared.
  private record Index(CountedValues entries, int[] places, int[] starts) {}

  ValueBag(MemoryAccount memory) {
    this.memory = memory;
  }

  int groupCount() {
    return groupCount;
  }

  LongBounds bounds() {
    return bounds;
  }

  /** At least as many as {@link #forEach} gives. */
  long entryCount() {
    return Math.min(rowCount, uncounted + (table == null ? 0 : table.cellCount()));
  }

  /** The listed entries count twice, as they may have to be indexed. */
  long bytes() {
    return 2 * listedBytes + (table == null ? 0 : 4L * table.cellCount());
  }

  /** Takes over some entries of so many groups. */
  void add(CountedValues entries, int groups) {
    LongBounds own = LongBounds.of(entries.values, null, 0, entries.size);
    bounds = bounds.union(own);
    groupCount = Math.max(groupCount, groups);
    rowCount += entries.rowCount();
    if (table != null && table.covers(groups, own) && rowCount <= Integer.MAX_VALUE) {
      table.add(entries);
      return;
    }
    uncounted += entries.size;
    if (hasRoom()) {
      listed.add(entries);
      listedBytes += entries.bytes();
    } else {
      spill(entries);
    }
    countIfNarrow(uncounted);
  }

  /**
   * All the calls of a GROUP BY have one account, and so share their room. They may take more than
   * that, so that it first spills whole groups, which threads can share.
   */
  private boolean hasRoom() {
    return bytes() <= LEAST_ROOM || Math.max(bytes(), memory.bytes()) <= room() * 3 / 2;
  }

  private long room() {
    return Math.max(LEAST_ROOM, memory.room());
  }

  private void spill(CountedValues entries) {
    file = file == null ? memory.newSpillFile() : file;
    byte[] bytes = entries.serialized();
    spilled.add(new Spilled(file, file.append(bytes), bytes.length));
    memory.statement().noteSpilled(bytes.length);
  }

  /** Moves everything into a new table, if that costs little beside so many entries. */
  private void countIfNarrow(long entries) {
    long cells = Math.min(Math.min(MOST_CELLS, room() / 16), CELLS_PER_ENTRY * entries);
    if (rowCount <= Integer.MAX_VALUE && bounds.spansAtMost(cells / Math.max(1, groupCount))) {
      CountTable all = new CountTable(groupCount, bounds);
      forEach(all::add);
      release();
      table = all;
    }
  }

  void release() {
    listed.clear();
    spilled.clear();
    table = null;
    uncounted = 0;
    listedBytes = 0;
  }

  void forEach(Consumer<CountedValues> action) {
    forEachListed(action);
    forEachSpilled(action);
    if (table != null) {
      table.forEach(action);
    }
  }

  private void forEachListed(Consumer<CountedValues> action) {
    for (CountedValues entries : listed) {
      YieldPoint.pass();
      action.accept(entries);
    }
  }

  private void forEachSpilled(Consumer<CountedValues> action) {
    for (Spilled each : spilled) {
      YieldPoint.pass();
      action.accept(CountedValues.of(each.file.read(each.offset, each.length)));
    }
  }

  /** Gives each value of each group just once, with its whole count. */
  void forEachDistinct(Consumer<CountedValues> action) {
    if (uncounted > 0) {
      countIfNarrow(entryCount());
    }
    if (uncounted == 0) {
      forEach(action);
      return;
    }
    long most = Math.min(1 << 24, Math.max(room(), LEAST_SORT_ROOM) / SORT_BYTES);
    long passes = 1 + entryCount() / most;
    for (long pass = 0; pass < passes; pass++) {
      action.accept(combinedPart(pass, passes, most));
    }
  }

  /** The entries that hash to one of some parts. Frequent values are combined on the way. */
  private CountedValues combinedPart(long part, long parts, long most) {
    CountedValues[] found = {new CountedValues()};
    long[] limit = {2 * most};
    forEach(
        entries -> {
          for (int at = 0; at < entries.size; at++) {
            long hash = (entries.values[at] * 31 + entries.groups[at]) * 0x9E37_79B9_7F4A_7C15L;
            if (((hash >>> 32) * parts) >>> 32 == part) {
              found[0].add(entries.groups[at], entries.values[at], entries.countAt(at));
            }
          }
          if (found[0].size > limit[0]) {
            found[0] = found[0].sortedAndCombined();
            limit[0] = Math.max(limit[0], 2L * found[0].size);
          }
        });
    return found[0].sortedAndCombined();
  }

  /** Gives the entries of each source group as those of its target. Nothing may be added later. */
  void forEachOf(int[] sources, int[] targets, Consumer<CountedValues> action) {
    CountedValues.Writer writer = new CountedValues.Writer(action);
    for (int at = 0; table != null && at < sources.length; at++) {
      table.write(sources[at], targets[at], writer);
    }
    boolean areMany = 4L * sources.length >= groupCount;
    if (!areMany && !listed.isEmpty()) {
      writeIndexed(sources, targets, writer);
    }
    if (sources.length > 0 && (areMany || !spilled.isEmpty())) {
      Consumer<CountedValues> regrouping = regrouping(sources, targets, writer);
      if (areMany) {
        forEachListed(regrouping);
      }
      forEachSpilled(regrouping);
    }
    writer.flush();
  }

  private Consumer<CountedValues> regrouping(
      int[] sources, int[] targets, CountedValues.Writer writer) {
    // For each group, a chain of its places among the sources, plus one.
    int[] first = new int[groupCount];
    int[] next = new int[sources.length];
    int chained = 0;
    boolean repeats = false;
    for (int at = 0; at < sources.length; at++) {
      if (sources[at] < groupCount) {
        next[at] = first[sources[at]];
        first[sources[at]] = at + 1;
        repeats |= next[at] > 0;
        chained++;
      }
    }
    if (chained == groupCount && !repeats) {
      Arrays.setAll(first, group -> targets[first[group] - 1]);
      boolean areSame = Arrays.equals(first, RowNumbers.range(0, groupCount));
      return entries -> writer.addAll(areSame ? entries : entries.withGroups(first));
    }
    return entries -> {
      for (int entry = 0; entry < entries.size; entry++) {
        for (int at = first[entries.groups[entry]]; at > 0; at = next[at - 1]) {
          writer.add(targets[at - 1], entries.values[entry], entries.countAt(entry));
        }
      }
    };
  }

  private void writeIndexed(int[] sources, int[] targets, CountedValues.Writer writer) {
    Index all = indexed();
    for (int at = 0; at < sources.length; at++) {
      int source = sources[at];
      for (int next = all.starts[Math.min(source, groupCount)];
          next < all.starts[Math.min(source + 1, groupCount)];
          next++) {
        int entry = all.places[next];
        writer.add(targets[at], all.entries.values[entry], all.entries.countAt(entry));
      }
    }
  }

  private synchronized Index indexed() {
    if (index == null) {
      CountedValues all = CountedValues.concat(listed);
      int[] starts = new int[groupCount + 1];
      index = new Index(all, RowSorter.bySlot(all.groups, starts), starts);
    }
    return index;
  }
}
