package dev.coppice.engine.expression;

import static org.assertj.core.api.Assertions.assertThat;

import dev.coppice.engine.runtime.memory.BoundedCache;
import dev.coppice.engine.runtime.memory.MemoryAccount;
import dev.coppice.engine.runtime.memory.MemoryBudget;
import dev.coppice.engine.runtime.memory.StatementMemory;
import dev.coppice.storage.core.type.DataType;
import dev.coppice.storage.core.vector.Batch;
import dev.coppice.storage.core.vector.TextVector;
import dev.coppice.storage.core.vector.Vector;
import dev.coppice.storage.core.vector.Vectors;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** What evaluators keep from batch to batch is bounded and counted, however many they are. */
class KeptResultsTest {
  private static final int ENTRIES = 500;
  private static final String PADDING = "x".repeat(1000);

  private static final Evaluator PADDED =
      Evaluators.of(
          DataType.TEXT,
          batch ->
              Vectors.of(
                  DataType.TEXT,
                  IntStream.range(0, batch.size())
                      .<Object>mapToObj(row -> batch.column(0).get(row) + PADDING)
                      .toList()));

  @ParameterizedTest
  @CsvSource({"false, 8, 2", "false, 1000, 16", "true, 8, 2", "true, 1000, 16"})
  void manyExpressionsShareOneBound(boolean memoizes, long limitMegabytes, long mostMegabytes) {
    MemoryBudget budget = new MemoryBudget(limitMegabytes << 20);
    Batch batch = repeatedWords();
    try (MemoryAccount account =
        new MemoryAccount(new StatementMemory(budget, bytes -> {}), null)) {
      BoundedCache cache = new BoundedCache(account, 1);
      List<Evaluator> evaluators =
          Stream.generate(() -> keeping(memoizes, cache)).limit(40).toList();
      for (int round = 0; round < 3; round++) {
        for (Evaluator evaluator : evaluators) {
          Vector results = evaluator.evaluate(batch);
          assertThat(results.get(ENTRIES + 7)).isEqualTo("word 7" + PADDING);
        }
      }
      assertThat(budget.used()).isBetween(mostMegabytes << 19, mostMegabytes << 20);
    }
    assertThat(budget.used()).isZero();
  }

  private static Evaluator keeping(boolean memoizes, BoundedCache cache) {
    Evaluator key = Evaluators.of(DataType.TEXT, batch -> batch.column(0));
    return memoizes
        ? new MemoizingEvaluator(new int[] {0}, List.of(key), PADDED, cache)
        : new DictionaryEvaluator(0, PADDED, cache);
  }

  private static Batch repeatedWords() {
    TextVector words =
        (TextVector)
            Vectors.of(
                DataType.TEXT,
                IntStream.range(0, ENTRIES).<Object>mapToObj(entry -> "word " + entry).toList());
    int[] codes = IntStream.range(0, Batch.TARGET_SIZE).map(row -> row % ENTRIES).toArray();
    return new Batch(
        List.of(new TextVector(DataType.TEXT, words.entries(), codes, codes.length, null)),
        codes.length);
  }
}
