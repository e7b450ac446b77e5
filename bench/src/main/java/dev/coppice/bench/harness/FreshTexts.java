package dev.coppice.bench.harness;

/** Makes texts that the plan cache has not seen, and that mean what their originals do. */
final class FreshTexts {
  private final String series;
  private long count;

  /** Instances of one series make the same texts, and instances of different series never do. */
  FreshTexts(String series) {
    this.series = series;
  }

  String next(String sql) {
    count++;
    return "/* " + series + " " + count + " */ " + sql;
  }
}
