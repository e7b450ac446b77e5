package dev.coppice.bench.ssb;

/** How many of each thing there are. An order has four lines on average. */
record Sizes(int customers, int suppliers, int parts, int orders) {
  static Sizes at(double scale) {
    // The benchmark's formula for parts, 1 + log2(scale) rounded down, gives none below scale 1.
    double partScale = scale < 1 ? scale : 1 + Math.getExponent(scale);
    return new Sizes(
        count(30_000 * scale),
        count(2_000 * scale),
        count(200_000 * partScale),
        count(1_500_000 * scale));
  }

  private static int count(double exact) {
    return Math.toIntExact(Math.max(1, Math.round(exact)));
  }
}
