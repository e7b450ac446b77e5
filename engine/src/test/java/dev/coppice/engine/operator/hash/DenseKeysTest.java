package dev.coppice.engine.operator.hash;

import static dev.coppice.engine.operator.OperatorFixture.row;
import static dev.coppice.engine.operator.OperatorFixture.rowsOf;
import static org.assertj.core.api.Assertions.assertThat;

import dev.coppice.storage.core.type.DataType;
import dev.coppice.storage.core.vector.Batch;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class DenseKeysTest {
  private static final List<DataType> TYPES =
      List.of(DataType.BIGINT, DataType.TEXT, DataType.INTEGER);

  private final Random random = new Random(11);

  /** Later rows have NULLs, texts and numbers that the sample lacks, and sums that wrap around. */
  @ParameterizedTest
  @ValueSource(longs = {0, -3000, Long.MIN_VALUE, Long.MAX_VALUE - 6000})
  void eachKeyIsEitherKeptOrAlwaysRefused(long base) {
    DenseKeys dense = DenseKeys.covering(Batch.ofRows(TYPES, draw(base, 1)), 1 << 24).orElseThrow();
    Set<List<Object>> all = new HashSet<>();
    Set<List<Object>> refused = new HashSet<>();
    for (int spread = 1; spread <= 3; spread++) {
      UnaryOperator<Batch> adder = dense.adder();
      for (int batch = 0; batch < 2; batch++) {
        List<List<Object>> rows = draw(base, spread);
        all.addAll(rows);
        refused.addAll(rowsOf(adder.apply(Batch.ofRows(TYPES, rows))));
      }
    }
    List<List<Object>> kept = new ArrayList<>(rowsOf(dense.keys().onOneThread()));
    assertThat(Math.min(kept.size(), refused.size())).isGreaterThan(all.size() / 5);
    assertThat(Collections.disjoint(refused, kept)).isTrue();
    kept.addAll(refused);
    assertThat(kept.size()).isEqualTo(all.size());
    assertThat(all.equals(new HashSet<>(kept))).isTrue();
  }

  @Test
  void keysThatRiseOrLieFarApartAreNotDense() {
    List<List<Object>> rising =
        LongStream.range(0, 2000).mapToObj(n -> row(100 * n, "", 0L)).toList();
    assertThat(DenseKeys.covering(Batch.ofRows(TYPES, rising), 1 << 24)).isEmpty();
    assertThat(DenseKeys.covering(Batch.ofRows(TYPES, draw(0, 1)), 1 << 16)).isEmpty();
  }

  private List<List<Object>> draw(long base, int spread) {
    return Stream.generate(
            () ->
                row(
                    spread > 2 && random.nextInt(9) == 0
                        ? null
                        : base + random.nextInt(5000 * spread),
                    "text " + random.nextInt(2 + spread),
                    random.nextInt(9) == 0 ? null : (Object) (long) (random.nextInt(5) - spread)))
        .limit(2000)
        .toList();
  }
}
