package dev.coppice.storage;

import static dev.coppice.storage.Fixtures.assertFails;
import static dev.coppice.storage.Fixtures.commit;
import static dev.coppice.storage.Fixtures.newest;
import static org.assertj.core.api.Assertions.assertThat;

import dev.coppice.storage.catalog.Sequence;
import dev.coppice.storage.catalog.change.SequenceChange.CreateSequence;
import dev.coppice.storage.catalog.change.SequenceChange.DropSequence;
import dev.coppice.storage.core.error.ErrorCode;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class SequenceTest {
  private final Sequence sequence = Sequence.of("S", 1, 1, 1, Long.MAX_VALUE, false, 3);

  @TempDir Path directory;

  private static List<Long> firstValues(Sequence sequence) {
    return LongStream.range(0, 7)
        .flatMap(drawn -> sequence.valueAfter(drawn).stream())
        .boxed()
        .toList();
  }

  private long[] draw(Store store, int count) {
    try (Transaction transaction = store.begin()) {
      return transaction.nextValues(sequence, count);
    }
  }

  @Test
  void endsOrCyclesAtItsLimit() {
    assertThat(firstValues(Sequence.of("S", 5, 2, 0, 8, false, 1))).containsExactly(5L, 7L);
    assertThat(firstValues(Sequence.of("S", 5, 3, 0, 8, true, 1)))
        .containsExactly(5L, 8L, 0L, 3L, 6L, 0L, 3L);
    assertThat(firstValues(Sequence.of("S", -1, -2, -3, 0, true, 1)))
        .containsExactly(-1L, -3L, 0L, -2L, 0L, -2L, 0L);
    assertThat(
            firstValues(
                Sequence.of(
                    "S", Long.MIN_VALUE, Long.MAX_VALUE, Long.MIN_VALUE, Long.MAX_VALUE, false, 1)))
        .containsExactly(Long.MIN_VALUE, -1L, Long.MAX_VALUE - 1);
  }

  @Test
  void storesThatDrawAtOnceShareNoValue() {
    try (Store one = Store.open(directory, false);
        Store other = Store.open(directory, false)) {
      commit(one, new CreateSequence(sequence));
      Function<Store, long[]> drawing =
          store ->
              IntStream.range(0, 50)
                  .mapToObj(round -> draw(store, 2))
                  .flatMapToLong(LongStream::of)
                  .toArray();

      CompletableFuture<long[]> elsewhere =
          CompletableFuture.supplyAsync(() -> drawing.apply(other));

      assertThat(drawing.apply(one))
          .isSorted()
          .doesNotHaveDuplicates()
          .doesNotContain(elsewhere.join());
    }
  }

  @Test
  void valuesDrawnBeforeTheSequenceCommitsStayDrawn() {
    try (Store store = Store.open(directory, false);
        Transaction transaction = store.begin()) {
      transaction.apply(new CreateSequence(sequence));
      Transaction.Mark mark = transaction.mark();
      assertThat(transaction.nextValues(sequence, 2)).containsExactly(1, 2);
      transaction.undoTo(mark);
      transaction.commit();
    }
    try (Store reopened = Store.open(directory, false)) {
      assertThat(draw(reopened, 1)).containsExactly(4);
    }
  }

  @Test
  void aDroppedSequenceDoesNotStartOverForAnOlderSnapshot() {
    try (Store store = Store.temporary()) {
      commit(store, new CreateSequence(sequence));
      try (Transaction older = store.begin()) {
        older.nextValues(sequence, 3);
        commit(store, new DropSequence("S"));

        assertFails(
            ErrorCode.NO_SUCH_SEQUENCE, "S was dropped", () -> older.nextValues(sequence, 1));
        assertThat(newest(store).reserved()).isEmpty();
      }
    }
  }
}
