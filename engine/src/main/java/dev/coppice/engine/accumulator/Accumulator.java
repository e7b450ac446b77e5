package dev.coppice.engine.accumulator;

import dev.coppice.storage.core.type.DataType;
import dev.coppice.storage.core.vector.Vector;
import java.util.List;

/** The state of one aggregate function for all the groups of one thread. */
public interface Accumulator {
  /** The working type of the result. */
  DataType type();

  /** Takes in rows. Those that the function ignores, such as NULLs, have been left out. */
  void add(GroupIds groups, List<Vector> arguments);

  /**
   * Takes in states of another accumulator of the same class, which is left as it is. That one gets
   * no more rows, but may be merged from many times, and by several threads at once.
   *
   * @param groups for each source, the group here that takes it in
   * @param sources groups there; they may repeat, and may never have had a row
   */
  void merge(GroupIds groups, Accumulator other, int[] sources);

  /** One value for each group, those that never had a row included. To be called once. */
  Vector result(int groupCount);

  long bytes();

  /** Whether a group's state may be as large as all of its rows. */
  default boolean growsWithRows() {
    return false;
  }

  /** Gives back any memory that it has reserved itself. */
  default void release() {}
}
