package dev.coppice.engine.aggregate;

import dev.coppice.engine.accumulator.Accumulator;
import dev.coppice.engine.accumulator.Groups;
import dev.coppice.engine.expression.Layout;
import dev.coppice.engine.function.AggregateForm;
import dev.coppice.engine.function.Functions;
import dev.coppice.engine.schedule.MemoryAccount;
import dev.coppice.planner.expression.Variable;
import dev.coppice.planner.plan.AggregateCall;
import dev.coppice.planner.plan.Sort;
import dev.coppice.storage.type.DataType;
import dev.coppice.storage.vector.Batch;
import dev.coppice.storage.vector.LongVector;
import dev.coppice.storage.vector.Rows;
import dev.coppice.storage.vector.Vector;
import dev.coppice.storage.vector.Vectors;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.LongStream;

/**
 * An aggregate function over any runs of a batch's rows, as window frames are.
 *
 * <p>Level 0 has the function's state for each row, and each further level for twice as many. A run
 * of any length is then merged from at most two states of each level, so a frame costs the
 * logarithm of its width, unless the state keeps every row, as that of MEDIAN does.
 */
public final class FrameAggregate {
  /** How many rows the frames that are computed together may hold, if their states keep rows. */
  private static final int ROWS_AT_ONCE = 1 << 17;

  private static final Variable POSITION = new Variable(-1, "position", DataType.BIGINT);

  private final AggregateCall call;
  private final Layout layout;
  private final Batch rows;
  private final MemoryAccount memory;
  private final MemoryAccount.Reservation reservation;
  private final List<Accumulator> levels = new ArrayList<>();

  public FrameAggregate(AggregateCall call, Layout layout, Batch rows, MemoryAccount memory) {
    if (Functions.BUILT_IN.orderUse(call.function()) == AggregateForm.OrderUse.SEQUENCE) {
      // States are merged in no particular order, so each row carries its place in the window's.
      List<Sort.Key> order = new ArrayList<>(call.order());
      order.add(new Sort.Key(POSITION, false, false));
      this.call =
          new AggregateCall(
              call.output(),
              call.function(),
              call.arguments(),
              call.distinct(),
              call.filter(),
              order);
      this.layout = layout.plus(new Layout(List.of(POSITION), List.of(POSITION.type())));
      long[] positions = LongStream.range(0, rows.size()).toArray();
      this.rows = rows.plus(List.of(new LongVector(POSITION.type(), positions, rows.size(), null)));
    } else {
      this.call = call;
      this.layout = layout;
      this.rows = rows;
    }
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
   *
   * @param checkCancelled runs between parts of the work, and may throw to stop it
   */
  public Vector ofFrames(List<int[]> firsts, List<int[]> ends, Runnable checkCancelled) {
    checkCancelled.run();
    int count = firsts.get(0).length;
    Accumulator result = newState();
    if (count > 1 && result.growsWithRows() && rowsIn(firsts, ends) > ROWS_AT_ONCE) {
      return Vectors.concat(
          result.type(),
          List.of(
              ofFrames(slices(firsts, 0, count / 2), slices(ends, 0, count / 2), checkCancelled),
              ofFrames(
                  slices(firsts, count / 2, count),
                  slices(ends, count / 2, count),
                  checkCancelled)));
    }
    for (int run = 0; run < firsts.size(); run++) {
      mergeRuns(result, firsts.get(run), ends.get(run));
    }
    return finish(result, count);
  }

  public void release() {
    levels.forEach(Accumulator::release);
    reservation.resize(0);
  }

  private static long rowsIn(List<int[]> firsts, List<int[]> ends) {
    long count = 0;
    for (int run = 0; run < firsts.size(); run++) {
      for (int frame = 0; frame < firsts.get(run).length; frame++) {
        count += Math.max(0, ends.get(run)[frame] - firsts.get(run)[frame]);
      }
    }
    return count;
  }

  private static List<int[]> slices(List<int[]> edges, int from, int to) {
    return edges.stream().map(each -> Arrays.copyOfRange(each, from, to)).toList();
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
