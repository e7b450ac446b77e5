package dev.coppice.storage.core.vector;

import static org.assertj.core.api.Assertions.assertThat;

import dev.coppice.storage.core.type.DataType;
import dev.coppice.storage.core.type.Values;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import java.util.Random;
import java.util.TreeSet;
import java.util.stream.IntStream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class RankingTest {
  static IntStream seeds() {
    return IntStream.range(0, 80);
  }

  @ParameterizedTest
  @MethodSource("seeds")
  void ranksAreThePlacesAmongTheSortedDistinctValues(int seed) {
    Random random = new Random(seed);
    DataType type = RandomColumn.TYPES.get(seed % RandomColumn.TYPES.size());
    List<Object> values = new RandomColumn(random, type).values(random.nextInt(3000));
    TreeSet<Object> distinct = new TreeSet<>(Values::compare);
    values.stream().filter(Objects::nonNull).forEach(distinct::add);
    List<Object> sorted = List.copyOf(distinct);

    Ranking ranking = Ranking.of(Vectors.of(type, values));

    assertThat(ranking.distinctValues().size()).isEqualTo(sorted.size());
    assertThat(ranking.ranks())
        .containsExactly(
            values.stream()
                .mapToInt(
                    value ->
                        value == null
                            ? sorted.size()
                            : Collections.binarySearch(sorted, value, Values::compare))
                .toArray());
  }
}
