package dev.coppice.engine.operator.hash;

import static dev.coppice.engine.operator.OperatorFixture.row;
import static org.assertj.core.api.Assertions.assertThat;

import dev.coppice.engine.operator.OperatorFixture;
import dev.coppice.engine.runtime.memory.MemoryAccount;
import dev.coppice.engine.runtime.memory.MemoryBudget;
import dev.coppice.storage.core.type.DataType;
import dev.coppice.storage.core.vector.Batch;
import dev.coppice.storage.file.ScratchFile;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

class KeyTableTest {
  private static final List<DataType> TYPES =
      List.of(
          DataType.BIGINT,
          DataType.INTEGER,
          DataType.TEXT,
          DataType.DOUBLE,
          DataType.decimal(38, 0));

  static IntStream seeds() {
    return IntStream.range(0, 60);
  }

  /** Keys spread out from batch to batch, so the table moves from its array to hashing. */
  @ParameterizedTest
  @MethodSource("seeds")
  void numbersKeysAsAMapDoes(int seed) {
    Random random = new Random(seed);
    List<DataType> types =
        Stream.generate(() -> TYPES.get(random.nextInt(TYPES.size()))).limit(1 + seed % 3).toList();
    MemoryAccount memory = newAccount();
    KeyTable table = new KeyTable(types, memory.reserveFor("a test"));
    if (seed % 2 == 0) {
      KeyTable earlier = new KeyTable(types, memory.reserveFor("a test"));
      earlier.insert(Batch.ofRows(types, draw(random, types, 1 + seed)));
      table.succeed(earlier);
    }
    Map<List<Object>, Integer> ids = new LinkedHashMap<>();

    for (int bits = 1; bits <= 64; bits += 1 + random.nextInt(9)) {
      assertNumbersAsMap(table, types, draw(random, types, bits), ids);
    }

    int first = random.nextInt(table.size());
    assertThat(OperatorFixture.rowsOf(table.keys(first, table.size() - first)))
        .isEqualTo(List.copyOf(ids.keySet()).subList(first, ids.size()));
    Batch keys = table.keys();
    assertThat(
            IntStream.range(0, keys.size())
                .mapToObj(id -> keys.columns().stream().map(column -> column.get(id)).toList())
                .toList())
        .isEqualTo(List.copyOf(ids.keySet()));
  }

  /** The texts follow from the number until, in some batch or never, one of them does not. */
  @ParameterizedTest
  @ValueSource(ints = {0, 1, 2, 3, 99})
  void textsThatFollowFromANumberStillCount(int oddBatch) {
    Random random = new Random(oddBatch);
    List<DataType> types = List.of(DataType.TEXT, DataType.BIGINT, DataType.TEXT);
    MemoryAccount memory = newAccount();
    KeyTable earlier = null;
    for (int round = 0; round < 2; round++) {
      KeyTable table = new KeyTable(types, memory.reserveFor("a test"));
      if (earlier != null) {
        table.succeed(earlier);
      }
      Map<List<Object>, Integer> ids = new LinkedHashMap<>();
      for (int batch = 0; batch < 5; batch++) {
        List<List<Object>> rows = new ArrayList<>();
        random
            .longs(300, 0, 1000)
            .forEach(
                n -> rows.add(row("name " + n, n, n % 3 == 0 ? null : "x".repeat((int) n % 2))));
        rows.add(150, row("name 6", 6L, null));
        rows.add(151, row("name 4", 4L, ""));
        if (batch + round == oddBatch) {
          rows.add(
              200,
              List.of(row("name 6", 6L, ""), row("name 4", 4L, null), row("other", 4L, ""))
                  .get(oddBatch % 3));
        }
        assertNumbersAsMap(table, types, rows, ids);
        assertThat(OperatorFixture.rowsOf(table.keys(7, ids.size() - 7)))
            .isEqualTo(List.copyOf(ids.keySet()).subList(7, ids.size()));
      }
      earlier = table;
    }
  }

  private static void assertNumbersAsMap(
      KeyTable table,
      List<DataType> types,
      List<List<Object>> rows,
      Map<List<Object>, Integer> ids) {
    Batch batch = Batch.ofRows(types, rows);
    assertThat(table.finder().find(batch))
        .isEqualTo(rows.stream().mapToInt(row -> ids.getOrDefault(row, KeyTable.ABSENT)).toArray());
    assertThat(table.insert(batch))
        .isEqualTo(
            rows.stream()
                .mapToInt(row -> ids.computeIfAbsent(row, unused -> ids.size()))
                .toArray());
  }

  private static MemoryAccount newAccount() {
    return new MemoryAccount(
        OperatorFixture.newControl(1, new MemoryBudget(1 << 30)).memory(), ScratchFile::temporary);
  }

  private static List<List<Object>> draw(Random random, List<DataType> types, int bits) {
    return Stream.generate(() -> types.stream().map(type -> value(random, type, bits)).toList())
        .limit(random.nextInt(1200))
        .toList();
  }

  private static Object value(Random random, DataType type, int bits) {
    long number = random.nextLong() >> (64 - (random.nextBoolean() ? bits : 2));
    if (random.nextInt(20) == 0) {
      return null;
    }
    return switch (type.kind()) {
      case VARCHAR -> "key " + number;
      case DOUBLE -> number / 4.0;
      case DECIMAL -> BigDecimal.valueOf(number).pow(bits > 60 ? 1 : 2);
      case INTEGER -> (long) (int) number >> 12;
      default -> bits > 40 && number % 2 == 0 ? number ^ Long.MIN_VALUE : number;
    };
  }
}
