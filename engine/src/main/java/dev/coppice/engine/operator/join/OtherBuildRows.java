package dev.coppice.engine.operator.join;

/** In a spilled join, facts about the build rows that are not in the current hash table. */
interface OtherBuildRows {
  OtherBuildRows NONE = new OtherBuildRows() {};

  /** Whether they may match the same probe rows, which then pass one table after another. */
  default boolean shareProbeRows() {
    return false;
  }

  /**
   * Adds to the flags of the next probe batch what earlier tables have found.
   *
   * @return whether this is the last table, so that the flags are final
   */
  default boolean combine(boolean[] matched, boolean[] unknown) {
    return true;
  }
}
