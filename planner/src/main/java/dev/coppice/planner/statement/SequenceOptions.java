package dev.coppice.planner.statement;

import dev.coppice.storage.catalog.Sequence;

/** The options of a sequence or an identity column, with the defaults filled in. */
public record SequenceOptions(
    long start, long increment, long min, long max, boolean cycle, int cache) {
  /** A new sequence with these options. */
  public Sequence toSequence(String name) {
    return Sequence.of(name, start, increment, min, max, cycle, cache);
  }
}
