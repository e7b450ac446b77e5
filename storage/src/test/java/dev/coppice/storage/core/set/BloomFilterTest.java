package dev.coppice.storage.core.set;

import static org.assertj.core.api.Assertions.assertThat;

import dev.coppice.storage.core.type.DataType;
import dev.coppice.storage.core.vector.Vector;
import dev.coppice.storage.core.vector.Vectors;
import java.util.List;
import java.util.function.LongFunction;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;

class BloomFilterTest {
  /** Just below a power of two, where a key has the fewest bits. */
  private static final int KEYS = 16_000;

  @Test
  void passesEveryKeyAndFewOtherValues() {
    assertFilters(DataType.BIGINT, n -> n);
    assertFilters(DataType.BIGINT, n -> n << 44);
    assertFilters(DataType.DOUBLE, n -> n * 0.5);
    assertFilters(DataType.TEXT, n -> "customer " + n);
  }

  @Test
  void suitsOnlyColumnsThatCountInTheUnitOfTheKeys() {
    Vector whole = Vectors.of(DataType.BIGINT, List.of(1L));
    assertThat(BloomFilter.suits(whole, DataType.decimal(12, 0))).isTrue();
    assertThat(List.of(DataType.decimal(12, 2), DataType.NUMBER, DataType.DOUBLE, DataType.DATE))
        .noneMatch(column -> BloomFilter.suits(whole, column));
  }

  private static void assertFilters(DataType type, LongFunction<Object> value) {
    Vector keys = Vectors.of(type, LongStream.range(0, KEYS).mapToObj(value).toList());
    Vector others = Vectors.of(type, LongStream.range(KEYS, 2 * KEYS).mapToObj(value).toList());
    BloomFilter filter = new BloomFilter(keys);
    assertThat(filter.select(keys, new int[KEYS])).isEqualTo(KEYS);
    assertThat(filter.select(others, new int[KEYS])).isLessThan(KEYS / 20);
  }
}
