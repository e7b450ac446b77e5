package dev.coppice.storage.partition;

import static org.assertj.core.api.Assertions.assertThat;

import dev.coppice.storage.core.type.DataType;
import dev.coppice.storage.core.vector.Vectors;
import java.math.BigDecimal;
import java.time.LocalDate;
import java.util.Arrays;
import java.util.List;
import org.junit.jupiter.api.Test;

/**
 * The hash is part of the format: these figures follow from docs/internals/format.md, and never
 * change.
 */
class KeyHashTest {
  private static void assertHashes(long expected, Object value, DataType... types) {
    assertThat(KeyHash.of(Arrays.asList(value))).isEqualTo(expected);
    for (DataType type : types) {
      assertThat(KeyHash.ofRows(List.of(Vectors.repeat(type, value, 1)))).containsExactly(expected);
    }
  }

  @Test
  void aValueHashesAlikeInEveryTypeThatHoldsIt() {
    assertHashes(0x63CBE1E459320DD7L, 7L, DataType.SMALLINT, DataType.BIGINT, DataType.NUMBER);
    assertHashes(0x63CBE1E459320DD7L, new BigDecimal("7.00"), DataType.decimal(38, 30));
    assertHashes(
        0xF50C32095AB6CB3FL,
        new BigDecimal("-2.50"),
        DataType.decimal(2, 1),
        DataType.decimal(38, 30));
    assertHashes(0xDD1C8173B267BCFAL, "123456789", DataType.TEXT, DataType.character(20));
    assertHashes(0x63CBE1E459320DD7L, LocalDate.of(1970, 1, 8), DataType.DATE);
    assertHashes(0xE220A8397B1DCDAFL, -0.0, DataType.DOUBLE);
    assertHashes(0xE220A8397B1DCDAFL, null, DataType.INTEGER, DataType.TEXT);
  }

  @Test
  void oneMorePartitionTakesKeysFromItsDonorAlone() {
    for (int count = 1; count < 20; count++) {
      for (long hash = -64; hash < 64; hash++) {
        int before = KeyHash.bucketOf(hash, count);
        int after = KeyHash.bucketOf(hash, count + 1);
        assertThat(after == count ? KeyHash.donorOf(count) : after).isEqualTo(before);
      }
    }
  }
}
