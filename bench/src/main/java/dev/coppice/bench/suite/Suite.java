package dev.coppice.bench.suite;

import java.io.IOException;
import java.math.BigDecimal;
import java.util.List;

/** A benchmark at one scale. */
public abstract class Suite {
  protected final BigDecimal scale;
  private final String benchmark;

  protected Suite(String benchmark, BigDecimal scale) {
    this.benchmark = benchmark;
    this.scale = scale;
  }

  /** Such as {@code ssb-0.1}. Suites of the same name have the same data. */
  public final String name() {
    return benchmark + "-" + scale.stripTrailingZeros().toPlainString();
  }

  public abstract List<Dataset> tables();

  public abstract List<SuiteQuery> queries() throws IOException;

  /** A count at scale 1, multiplied by the scale. It is at least 1. */
  protected final long scaled(long count) {
    return Math.max(1, scale.multiply(BigDecimal.valueOf(count)).longValue());
  }
}
