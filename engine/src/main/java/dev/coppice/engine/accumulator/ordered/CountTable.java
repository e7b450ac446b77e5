package dev.coppice.engine.accumulator.ordered;

import dev.coppice.storage.core.vector.LongBounds;
import java.util.function.Consumer;

/** A count for each group and each value of a narrow range. */
final class CountTable {
  private final int groupCount;
  private final LongBounds range;
  private final int width;
  private final int[] cells;

  CountTable(int groupCount, LongBounds range) {
    this.groupCount = groupCount;
    this.range = range;
    width = (int) (range.greatest() - range.least()) + 1;
    cells = new int[groupCount * width];
  }

  boolean covers(int groups, LongBounds values) {
    return groups <= groupCount && range.encloses(values);
  }

  int cellCount() {
    return cells.length;
  }

  void add(CountedValues entries) {
    int[] groups = entries.groups;
    long[] values = entries.values;
    long least = range.least();
    for (int at = 0; at < entries.size; at++) {
      cells[groups[at] * width + (int) (values[at] - least)] += (int) entries.countAt(at);
    }
  }

  /** Writes the values that one group has had, as those of another. */
  void write(int group, int target, CountedValues.Writer writer) {
    for (int offset = 0; group < groupCount && offset < width; offset++) {
      int count = cells[group * width + offset];
      if (count > 0) {
        writer.add(target, range.least() + offset, count);
      }
    }
  }

  void forEach(Consumer<CountedValues> action) {
    CountedValues.Writer writer = new CountedValues.Writer(action);
    for (int group = 0; group < groupCount; group++) {
      write(group, group, writer);
    }
    writer.flush();
  }
}
