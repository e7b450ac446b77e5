package dev.coppice.storage.catalog.segment;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;

import com.dynatrace.hash4j.distinctcount.UltraLogLog;
import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class DistinctSketchTest {
  /** The values from one number up to another, each twice. */
  private static DistinctSketch sketchOf(int from, int to) {
    return DistinctSketch.ofHashes(
        2 * (to - from), row -> new SplittableRandom(from + row / 2).nextLong());
  }

  @ParameterizedTest
  @ValueSource(ints = {0, 1, 7, 255, 256})
  void fewValuesAreCountedExactly(int count) {
    assertThat(sketchOf(0, count).estimate()).isEqualTo(count);
    assertThat(
            DistinctSketch.union(
                    List.of(sketchOf(0, count), sketchOf(count / 2, count / 2 + count)))
                .estimate())
        .isEqualTo(count + count / 2);
  }

  @ParameterizedTest
  @ValueSource(ints = {257, 3000, 1_000_000})
  void manyAreEstimated(int count) {
    assertThat(sketchOf(0, count).estimate()).isCloseTo(count, withinPercentage(5));
  }

  @ParameterizedTest
  @ValueSource(ints = {300, 5000, 200_000})
  void theRegistersAreThoseOfAddingEachHash(int count) {
    long[] hashes = new SplittableRandom(count).longs(count).toArray();
    hashes[count - 1] = 1L << 60;
    UltraLogLog expected = UltraLogLog.create(count < 4096 ? 10 : 11);
    Arrays.stream(hashes).forEach(expected::add);
    assertThat(DistinctSketch.ofHashes(count, at -> hashes[at]).toBytes())
        .isEqualTo(expected.getState());
  }

  @Test
  void sketchesOfEverySizeMerge() {
    List<DistinctSketch> parts =
        List.of(sketchOf(0, 200), sketchOf(100, 1000), sketchOf(900, 5000));
    assertThat(DistinctSketch.union(parts).estimate()).isCloseTo(5000, withinPercentage(5));
    assertThat(
            DistinctSketch.union(
                    IntStream.range(0, 50)
                        .mapToObj(at -> sketchOf(100 * at, 100 * at + 100))
                        .toList())
                .estimate())
        .isCloseTo(5000, withinPercentage(5));
  }
}
