package dev.coppice.engine.operator.join;

import dev.coppice.storage.core.vector.Batch;

/** For each row of a probe batch, the build rows that the join's residual is to be tested on. */
interface Candidates {
  int count(int probeRow);

  int buildRow(int probeRow, int nth);

  /** Rules out candidates that could not satisfy the residual, for one thread. */
  interface Sieve {
    Sieve NONE = (batch, all) -> all;

    Candidates narrow(Batch probe, Candidates all);
  }
}
