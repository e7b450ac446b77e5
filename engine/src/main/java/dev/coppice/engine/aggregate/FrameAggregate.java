package dev.coppice.engine.aggregate;

import dev.coppice.engine.expression.Layout;
import dev.coppice.engine.schedule.MemoryAccount;
import dev.coppice.planner.plan.AggregateCall;
import dev.coppice.storage.type.DataType;
import dev.coppice.storage.vector.Batch;
import dev.coppice.storage.vector.Rows;
import dev.coppice.storage.vector.Vector;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/**
 * An aggregate function over any runs of a batch's rows, as window frames are.
 *
 * <p>Level 0 has the function's state for each row, and each further level for twice as many. A run
 * of any length is then merged from at most two states of each level, so a frame costs the
 * logarithm of its width, whatever the function.
 */
public final class FrameAggregate {
  private final AggregateCall call;
  private final Layout layout;
  private final Batch rows;
  private final MemoryAccount memory;
  private final MemoryAccount.Reservation reservation;
  private final List<Accumulator> levels = new ArrayList<>();

  public FrameAggregate(AggregateCall call, Layout layout, Batch rows, MemoryAccount memory) {
    this.call = call;
    this.layout = layout;
    this.rows = rows;
    this.memory = memory;
    this.reservation = memory.reserveFor("a window function");
  }

  /** The working type of a call's results. */
  public static DataType typeOf(AggregateCall call, Layout layout, MemoryAccount memory) {
    return new Feeder(call, layout, memory).accumulator().type();
  }

  /** The function's value for each of some groups, given the group of each row. */
  public Vector ofGroups(int[] groupOfRow, int groupCount) {
    return finish(fed(groupOfRow, groupCount), groupCount);
  }

  /**
   * The function's value for each of some frames. A frame is one or more runs of rows; the arrays
   * hold the first row and the end of one run of each frame, and are used up.
   */
  public Vector ofFrames(List<int[]> firsts, List<int[]> ends) {
    int count = firsts.get(0).length;
    Accumulator result = newState();
    for (int run = 0; run < firsts.size(); run++) {
      mergeRuns(result, firsts.get(run), ends.get(run));
    }
    return finish(result, count);
  }

  public void release() {
    levels.forEach(Accumulator::release);
    reservation.resize(0);
  }

  private void mergeRuns(Accumulator result, int[] firsts, int[] ends) {
    int[] frames = new int[2 * firsts.length];
    int[] states = new int[frames.length];
    boolean open = true;
    for (int level = 0; open; level++) {
      open = false;
      int count = 0;
      for (int frame = 0; frame < firsts.length; frame++) {
        if (firsts[frame] < ends[frame] && firsts[frame] % 2 == 1) {
          frames[count] = frame;
          states[count++] = firsts[frame]++;
        }
        if (firsts[frame] < ends[frame] && ends[frame] % 2 == 1) {
          frames[count] = frame;
          states[count++] = --ends[frame];
        }
        boolean more = firsts[frame] < ends[frame];
        firsts[frame] = more ? firsts[frame] / 2 : 0;
        ends[frame] = more ? ends[frame] / 2 : 0;
        open |= more;
      }
      if (count > 0) {
        result.merge(
            new Groups(Arrays.copyOf(frames, count), firsts.length),
            level(level),
            Arrays.copyOf(states, count));
      }
    }
  }

  private Accumulator level(int wanted) {
    while (levels.size() <= wanted) {
      Accumulator next;
      if (levels.isEmpty()) {
        next = fed(Rows.range(0, rows.size()), rows.size());
      } else {
        int count = rows.size() >> levels.size();
        int[] parents = new int[2 * count];
        Arrays.setAll(parents, child -> child / 2);
        next = newState();
        next.merge(
            new Groups(parents, count),
            levels.get(levels.size() - 1),
            Rows.range(0, parents.length));
      }
      reservation.grow(next.bytes());
      levels.add(next);
    }
    return levels.get(wanted);
  }

  private Accumulator newState() {
    return new Feeder(call, layout, memory).accumulator();
  }

  private Accumulator fed(int[] groupOfRow, int groupCount) {
    Feeder feeder = new Feeder(call, layout, memory);
    feeder.add(rows, new Groups(groupOfRow, groupCount));
    return feeder.accumulator();
  }

  private static Vector finish(Accumulator state, int count) {
    Vector values = state.result(count);
    state.release();
    return values;
  }
}
