package dev.coppice.engine.operator.window.frame;

import dev.coppice.engine.accumulator.PickedValue;
import dev.coppice.engine.runtime.memory.MemoryAccount;
import dev.coppice.engine.runtime.spill.PagedRows;
import dev.coppice.storage.core.vector.Vector;
import java.util.List;

/** MODE, which wins a tournament among the counts of the ranks. */
final class FrameModes extends FrameValues {
  /** Of ranks that are as frequent, the one that is greatest when XORed with this comes first. */
  private final int flip;

  /** Each node is the greater of its two children: a count in the upper half, and its rank. */
  private long[] tree = {};

  FrameModes(PagedRows values, boolean isDistinct, boolean descending, MemoryAccount memory) {
    super(values, isDistinct, memory);
    flip = descending ? 0 : Integer.MAX_VALUE;
  }

  @Override
  boolean start(Vector ascending) {
    tree = new long[2 * Math.max(1, ascending.size())];
    return true;
  }

  @Override
  void change(int rank, int by) {
    int node = tree.length / 2 + rank;
    tree[node] = (((tree[node] >> 32) + by) << 32) | (rank ^ flip);
    for (node /= 2; node > 0; node /= 2) {
      tree[node] = Math.max(tree[2 * node], tree[2 * node + 1]);
    }
  }

  @Override
  Vector results(List<FrameRuns> frames, Vector ascending) {
    int[] modes = new int[frames.get(0).size()];
    for (int frame = 0; frame < modes.length; frame++) {
      modes[frame] = moveTo(frames, frame) == 0 ? -1 : (int) tree[1] ^ flip;
    }
    return PickedValue.pick(ascending, modes);
  }
}
