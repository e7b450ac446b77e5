package dev.coppice.storage;

import dev.coppice.storage.catalog.Sequence;
import dev.coppice.storage.catalog.Snapshot;
import dev.coppice.storage.catalog.change.SequenceChange.ReserveValues;
import dev.coppice.storage.core.error.CoppiceException;
import dev.coppice.storage.core.error.ErrorCode;
import java.util.HashMap;
import java.util.Map;

/**
 * Hands out the values of sequences, from blocks that it reserves in small commits of their own. So
 * a value is never given twice, whatever becomes of the transaction that drew it, and drawing makes
 * no two transactions conflict. What is left of a block when the store closes is skipped.
 */
final class SequenceCache {
  private static final int LARGEST_BLOCK = 1 << 20;

  /**
   * The places in a sequence, from {@code next} up to {@code end}, that are this store's to give.
   */
  private static final class Block {
    private long next;
    private long end;
    private long drawn;
  }

  private final Store store;
  private final Map<Long, Block> blocks = new HashMap<>();

  SequenceCache(Store store) {
    this.store = store;
  }

  /**
   * Draws values.
   *
   * @param committed whether the caller's snapshot got the sequence from the log
   */
  synchronized long[] next(Sequence sequence, boolean committed, int count) {
    Block block = blocks.computeIfAbsent(sequence.id(), id -> new Block());
    long[] values = new long[count];
    for (int at = 0; at < count; at++) {
      if (block.next == block.end) {
        // Blocks grow with demand, so that a load of millions of rows makes few commits.
        long ahead =
            sequence.cache() == 1
                ? 0
                : Math.max(sequence.cache(), Math.min(block.drawn / 8, LARGEST_BLOCK));
        reserve(sequence, committed, block, Math.max(count - at, ahead));
      }
      values[at] = sequence.valueAfter(block.next).orElseThrow(() -> exhausted(sequence));
      block.next++;
      block.drawn++;
    }
    return values;
  }

  /** Tries until it wins. Each loss means that another process got its block. */
  private void reserve(Sequence sequence, boolean committed, Block block, long size) {
    while (true) {
      try (Transaction transaction = store.begin()) {
        Snapshot newest = transaction.snapshot();
        if (committed && !newest.sequences().containsValue(sequence)) {
          throw new CoppiceException(
              ErrorCode.NO_SUCH_SEQUENCE,
              "sequence %s was dropped after this transaction began".formatted(sequence.name()));
        }
        long first = newest.reserved().getOrDefault(sequence.id(), 0L);
        transaction.apply(new ReserveValues(sequence.id(), first + size));
        transaction.commit();
        block.next = first;
        block.end = first + size;
        return;
      } catch (CoppiceException e) {
        if (e.code() != ErrorCode.CONFLICT) {
          throw e;
        }
      }
    }
  }

  private static CoppiceException exhausted(Sequence sequence) {
    return new CoppiceException(
        ErrorCode.SEQUENCE_EXHAUSTED,
        "sequence %s has reached its %s; create it again with a wider range, or with CYCLE"
            .formatted(
                sequence.name(),
                sequence.increment() > 0
                    ? "MAXVALUE " + sequence.max()
                    : "MINVALUE " + sequence.min()));
  }
}
