package dev.coppice.engine.operator.join.table;

import dev.coppice.storage.core.work.YieldPoint;
import java.util.function.ObjIntConsumer;
import org.jspecify.annotations.Nullable;

/**
 * The rows of a build side, listed by the slots of their keys. Those of one key keep their order.
 */
final class RowsBySlot {
  /** Each thread reads all the slots to find its own, so more would gain nothing. */
  private static final int MOST_THREADS = 8;

  private static final int WINDOW = 1024;

  /** The rows of slot {@code s} are from {@code starts[s + 1]} on, and slot -1 has none. */
  final int[] starts;

  final int[] rows;

  /** The most rows that one key has. */
  final int longest;

  /** Lists the rows under the given numbers, or else their own. */
  RowsBySlot(int[] slotOfRow, int slotCount, int @Nullable [] numbers, BuildResources resources) {
    resources.reserve(4L * slotCount + 4L * slotOfRow.length);
    // A slot's count becomes its start, and then advances to be the start of the next.
    int[] next = new int[slotCount + 2];
    int[] listed = new int[slotOfRow.length];
    bySlots(
        slotOfRow,
        slotCount,
        resources,
        (own, count) -> {
          for (int at = 0; at < count; at++) {
            next[slotOfRow[own[at]] + 2]++;
          }
        });
    int most = 0;
    for (int at = 0, total = 0; at < next.length; at++) {
      int count = next[at];
      most = Math.max(most, count);
      next[at] = total;
      total += count;
    }
    bySlots(
        slotOfRow,
        slotCount,
        resources,
        (own, count) -> {
          for (int at = 0; at < count; at++) {
            int row = own[at];
            listed[next[slotOfRow[row] + 2]++] = numbers == null ? row : numbers[row];
          }
        });
    starts = next;
    rows = listed;
    longest = most;
  }

  int slotCount() {
    return starts.length - 2;
  }

  /** Visits all rows, a window at a time. One thread has all those of a slot, in their order. */
  private static void bySlots(
      int[] slotOfRow, int slotCount, BuildResources resources, ObjIntConsumer<int[]> visitor) {
    int parts = Math.min(MOST_THREADS, resources.threadsFor(slotOfRow.length));
    resources.inParts(
        parts,
        part -> {
          int first = (int) ((long) slotCount * part / parts);
          int end = (int) ((long) slotCount * (part + 1) / parts);
          int[] own = new int[Math.min(WINDOW, slotOfRow.length)];
          for (int from = 0; from < slotOfRow.length; from += WINDOW) {
            YieldPoint.passAt(from + WINDOW - 1);
            int to = Math.min(slotOfRow.length, from + WINDOW);
            visitor.accept(own, select(slotOfRow, from, to, first, end, own));
          }
        });
  }

  private static int select(int[] slotOfRow, int from, int to, int first, int end, int[] own) {
    int count = 0;
    for (int row = from; row < to; row++) {
      own[count] = row;
      count += (~(slotOfRow[row] - first) & (slotOfRow[row] - end)) >>> 31;
    }
    return count;
  }
}
