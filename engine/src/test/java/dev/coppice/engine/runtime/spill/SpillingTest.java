package dev.coppice.engine.runtime.spill;

import static dev.coppice.engine.operator.OperatorFixture.numberOrNull;
import static dev.coppice.engine.operator.OperatorFixture.row;
import static dev.coppice.engine.operator.OperatorFixture.rowsOf;
import static dev.coppice.engine.operator.OperatorFixture.source;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.google.common.collect.Lists;
import dev.coppice.engine.expression.BatchLayout;
import dev.coppice.engine.operator.OperatorFixture;
import dev.coppice.engine.runtime.pipeline.Pipeline;
import dev.coppice.engine.runtime.pipeline.Stage;
import dev.coppice.planner.expression.Variable;
import dev.coppice.storage.core.type.DataType;
import dev.coppice.storage.core.vector.Batch;
import dev.coppice.storage.core.vector.Vector;
import dev.coppice.storage.core.vector.Vectors;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Rows come back as they were stored, and their files and memory are given back. */
class SpillingTest {
  private static final Variable ID = new Variable(0, "ID", DataType.BIGINT);
  private static final Variable KEY = new Variable(1, "KEY", DataType.BIGINT);
  private static final Variable TEXT = new Variable(2, "TEXT", DataType.TEXT);
  private static final List<Variable> COLUMNS = List.of(ID, KEY, TEXT);
  private static final List<DataType> TYPES = BatchLayout.of(COLUMNS).types();

  private final Random random = new Random(7);
  private final OperatorFixture run = OperatorFixture.withLittleMemory();

  @AfterEach
  void close() {
    run.close();
  }

  /** Whole numbers sit on both sides of each width that they can be stored in. */
  private static List<Vector> vectorsOfEveryKind() {
    List<Vector> vectors = new ArrayList<>();
    for (int bits : new int[] {0, 14, 15, 16, 30, 31, 32, 62}) {
      vectors.add(Vectors.of(DataType.BIGINT, row((1L << bits) - 1, -(1L << bits), 0L)));
      vectors.add(Vectors.of(DataType.BIGINT, row(1L << bits, null, -(1L << bits) - 1)));
    }
    BigDecimal huge = new BigDecimal("9".repeat(36) + ".99");
    vectors.add(Vectors.of(DataType.BIGINT, row(Long.MIN_VALUE, Long.MAX_VALUE)));
    vectors.add(Vectors.of(DataType.BOOLEAN, row(true, null, false)));
    vectors.add(Vectors.of(DataType.decimal(38, 2), row(huge, null, huge.negate())));
    vectors.add(Vectors.of(DataType.NUMBER, row(new BigDecimal("1E-30"), null, BigDecimal.TEN)));
    vectors.add(Vectors.of(DataType.DOUBLE, row(-0.0, Double.NaN, null, Double.MIN_VALUE)));
    vectors.add(Vectors.of(DataType.TEXT, row("", null, "größer", "x".repeat(70_000))));
    vectors.add(Vectors.repeat(DataType.TEXT, null, 3));
    return vectors;
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void everyKindOfVectorComesBack(boolean onDisk) {
    List<Batch> batches = new ArrayList<>(List.of(new Batch(List.of(), 5)));
    for (Vector vector : vectorsOfEveryKind()) {
      batches.add(new Batch(List.of(vector), vector.size()));
      // Texts then use their entries several times, or not at all.
      batches.add(
          new Batch(List.of(vector), vector.size())
              .take(random.ints(50, 0, vector.size() - 1).toArray(), 50));
    }
    SpillStore store = new SpillStore(run.memory.reserveFor("a test"));
    List<Supplier<Batch>> kept = batches.stream().map(store::add).toList();
    List<SpillStore.Block> blocks =
        batches.stream()
            .map(batch -> store.addBlock(3, at -> at == 1 ? Batch.EMPTY : batch))
            .toList();
    if (onDisk) {
      store.moveToDisk();
      assertThat(run.budget.used()).isZero();
    }
    for (int at = 0; at < batches.size(); at++) {
      List<List<Object>> expected = rowsOf(batches.get(at));
      assertThat(rowsOf(kept.get(at).get())).isEqualTo(expected);
      assertThat(rowsOf(blocks.get(at).read(2))).isEqualTo(expected);
      assertThat(blocks.get(at).read(1).size()).isZero();
    }
  }

  /** Texts are few and go by dictionary, or are many, or repeat so that they must not be copied. */
  @ParameterizedTest
  @ValueSource(ints = {3, 40, 3000})
  void everyKindOfVectorComesBackFromBuckets(int count) {
    for (Vector vector : vectorsOfEveryKind()) {
      List<DataType> types = List.of(DataType.BIGINT, vector.type(), vector.type());
      RowBuckets buckets =
          new RowBuckets(types, batch -> batch.select(new int[] {0}), 0, run.memory, "a test");
      List<List<Object>> expected = new ArrayList<>();
      for (int chunk = 0; chunk < 3; chunk++) {
        // The last text is long, so it comes in small batches only.
        int bound = count > 100 || chunk == 1 ? vector.size() - 1 : vector.size();
        List<Long> ids =
            LongStream.range((long) chunk * count, (chunk + 1L) * count).boxed().toList();
        Batch batch =
            new Batch(
                List.of(
                    Vectors.of(DataType.BIGINT, ids),
                    vector.take(random.ints(count, 0, bound).toArray(), count),
                    vector.take(random.ints(count, 0, bound).toArray(), count)),
                count);
        expected.addAll(rowsOf(batch));
        buckets.accept(batch, 0);
        buckets.finish();
      }
      List<List<Object>> all = new ArrayList<>();
      for (int bucket = 0; bucket < PartitionedBatch.BUCKETS; bucket++) {
        all.addAll(rowsOf(buckets.read(bucket)));
      }
      all.sort(Comparator.comparing(row -> (Long) row.get(0)));
      assertThat(all).isEqualTo(expected);
    }
  }

  @Test
  void equalKeysShareABucketAndKeepTheirOrder() {
    List<List<Object>> rows = rows(6000);
    RowBuckets buckets = bucketsOf(rows, 0);
    assertThat(run.hasSpilled()).isTrue();
    Map<Object, Integer> bucketOfKey = new HashMap<>();
    List<List<Object>> all = new ArrayList<>();
    for (int bucket = 0; bucket < PartitionedBatch.BUCKETS; bucket++) {
      List<List<Object>> own = rowsOf(buckets.read(bucket));
      assertThat(own.stream().map(row -> (Long) row.get(0)).toList()).isSorted();
      for (List<Object> row : own) {
        bucketOfKey.putIfAbsent(row.get(1), bucket);
        assertThat(bucketOfKey.get(row.get(1))).isEqualTo(bucket);
      }
      all.addAll(own);
    }
    all.sort(Comparator.comparing(row -> (Long) row.get(0)));
    assertThat(all).isEqualTo(rows);
    assertThat(Set.copyOf(bucketOfKey.values())).hasSizeGreaterThan(200);
  }

  @Test
  void theRowsOfOneBucketSpreadOutAtTheNextDepth() {
    List<List<Object>> rows = LongStream.range(0, 10_000).mapToObj(id -> row(id, id, "")).toList();
    List<List<Object>> ofOne = rowsOf(bucketsOf(rows, 0).read(0));
    RowBuckets deeper = bucketsOf(ofOne, 1);
    assertThat(
            IntStream.range(0, PartitionedBatch.BUCKETS)
                .filter(bucket -> !rowsOf(deeper.read(bucket)).isEmpty())
                .count())
        .isGreaterThan(ofOne.size() / 2);
  }

  private RowBuckets bucketsOf(List<List<Object>> rows, int depth) {
    RowBuckets buckets =
        new RowBuckets(TYPES, batch -> batch.select(new int[] {1}), depth, run.memory, "a test");
    Lists.partition(rows, 100).forEach(some -> buckets.accept(Batch.ofRows(TYPES, some), 0));
    buckets.finish();
    return buckets;
  }

  @ParameterizedTest
  @ValueSource(ints = {0, 200, 6000})
  void materializedRowsCanBeReadTwiceInOrder(int count) {
    List<List<Object>> rows = rows(count);
    MaterializedRows stored =
        MaterializedRows.of(source(COLUMNS, rows, 30), run.runner, run.memory, "a test");
    assertThat(stored.inMemory().isEmpty()).isEqualTo(count == 6000);
    assertThat(run.rowsOf(stored.pipeline())).isEqualTo(rows);
    assertThat(run.rowsOf(stored.pipeline())).isEqualTo(rows);
    assertThat(rowsOf(stored.head()).stream().limit(2).toList())
        .isEqualTo(rows.stream().limit(2).toList());
  }

  @Test
  void aFailureClosesTheFilesAndFreesTheMemory() {
    Pipeline failing =
        source(COLUMNS, rows(6000), 30)
            .then(
                new Stage(
                    2,
                    () ->
                        morsel -> {
                          throw new IllegalStateException("a bad row");
                        }));
    assertThatThrownBy(
            () ->
                run.runner.releasingAfter(
                    inner -> MaterializedRows.of(failing, inner, inner.memory(), "a test")))
        .hasMessage("a bad row");
    assertThat(run.budget.used()).isZero();
    assertThat(run.files)
        .isNotEmpty()
        .allSatisfy(
            file -> assertThatThrownBy(() -> file.read(0, 1)).hasMessageContaining("spilled rows"));
  }

  private List<List<Object>> rows(int count) {
    return LongStream.range(0, count)
        .mapToObj(id -> row(id, numberOrNull(random, 1000), "x".repeat(100) + id))
        .toList();
  }
}
