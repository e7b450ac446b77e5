package dev.coppice.engine.runtime.schedule;

/** What V$SYSSTAT counts. The names and classes that Oracle has are Oracle's. */
public enum ActivityCounter {
  NOT_DOWNGRADED("Parallel operations not downgraded", 32),
  DOWNGRADED_TO_SERIAL("Parallel operations downgraded to serial", 32),
  DOWNGRADED_75_TO_99("Parallel operations downgraded 75 to 99 pct", 32),
  DOWNGRADED_50_TO_75("Parallel operations downgraded 50 to 75 pct", 32),
  DOWNGRADED_25_TO_50("Parallel operations downgraded 25 to 50 pct", 32),
  DOWNGRADED_1_TO_25("Parallel operations downgraded 1 to 25 pct", 32),
  QUERIES_PARALLELIZED("queries parallelized", 32),
  DML_PARALLELIZED("DML statements parallelized", 32),
  DDL_PARALLELIZED("DDL statements parallelized", 32),
  PARTITIONS_READ("partitions read", 64),
  PARTITIONS_SKIPPED("partitions skipped", 64),
  SEGMENTS_READ("segments read", 64),
  SEGMENTS_SKIPPED("segments skipped", 64),
  BYTES_SPILLED("bytes spilled", 64);

  private final String label;
  private final int statisticClass;

  ActivityCounter(String label, int statisticClass) {
    this.label = label;
    this.statisticClass = statisticClass;
  }

  public String label() {
    return label;
  }

  public int statisticClass() {
    return statisticClass;
  }

  /** The counter for a statement that asked a pool of some size for so many threads. */
  static ActivityCounter ofRequest(int degree, int poolSize) {
    if (degree <= poolSize) {
      return NOT_DOWNGRADED;
    } else if (poolSize == 1) {
      return DOWNGRADED_TO_SERIAL;
    }
    return switch ((int) (4L * (degree - poolSize) / degree)) {
      case 0 -> DOWNGRADED_1_TO_25;
      case 1 -> DOWNGRADED_25_TO_50;
      case 2 -> DOWNGRADED_50_TO_75;
      default -> DOWNGRADED_75_TO_99;
    };
  }
}
