package dev.coppice.engine.aggregate;

import dev.coppice.storage.type.DataType;
import dev.coppice.storage.vector.Vector;
import java.util.List;

/** The state of one aggregate function for all the groups of one thread. */
interface Accumulator {
  /** The working type of the result. */
  DataType type();

  /** Takes in rows. Those that the function ignores, such as NULLs, have been left out. */
  void add(Groups groups, List<Vector> arguments);

  /**
   * Takes in the state of another thread's accumulator, which is of the same class.
   *
   * @param groups for each group there, the group here
   */
  void merge(Groups groups, Accumulator other);

  /** One value for each group, those that never had a row included. To be called once. */
  Vector result(int groupCount);

  long bytes();
}
