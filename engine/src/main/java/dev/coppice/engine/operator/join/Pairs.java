package dev.coppice.engine.operator.join;

import dev.coppice.engine.operator.join.table.Candidates;
import dev.coppice.storage.core.vector.Batch;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Some pairs of a probe batch's rows with build rows.
 *
 * @param filter what they have still to pass; null if all of them match
 */
record Pairs(Candidates candidates, PairFilter.@Nullable Tester filter) {
  /** Finds all the pairs that may match, for one thread. */
  interface Finder {
    List<Pairs> find(Batch probe);
  }
}
