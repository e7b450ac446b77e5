package dev.coppice.engine.operator.hash;

import dev.coppice.engine.runtime.pipeline.BatchStream;
import dev.coppice.engine.runtime.pipeline.Stage;
import dev.coppice.storage.core.type.PhysicalType;
import dev.coppice.storage.core.vector.Batch;
import dev.coppice.storage.core.vector.BatchSizes;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * A set of keys that has a bit for each key within some ranges, and refuses the others. The ranges
 * come from a sample and never change. Each thread sets bits of its own.
 */
public final class DenseKeys {
  /** An array of ids for keys of so few bits stays in the cache too. */
  private static final int FEW_BITS = BatchSizes.orTiny(16, 0);

  /** With fewer rows for each of its texts, a sample has missed too many others. */
  private static final int ROWS_PER_TEXT = BatchSizes.orTiny(8, 1);

  private static final int WORDS_PER_MORSEL = BatchSizes.orTiny(1 << 13, 1);

  private final List<KeyCoder> coders;
  private final KeyPacking packing;
  private final int wordCount;
  private final List<long[]> bitsOfThreads = new CopyOnWriteArrayList<>();

  private DenseKeys(List<KeyCoder> coders, KeyPacking packing) {
    this.coders = coders;
    this.packing = packing;
    this.wordCount = 1 << Math.max(0, packing.bits() - 6);
  }

  /** A set of at most so many bits, if most keys like those of the sample will fit it. */
  public static Optional<DenseKeys> covering(Batch sample, long maxBits) {
    List<KeyCoder> coders = sample.types().stream().map(KeyCoder::new).toList();
    CodedKeys keys = CodedKeys.encode(coders, sample, true);
    for (int column = 0; column < coders.size(); column++) {
      boolean isText = sample.column(column).type().physicalType() == PhysicalType.BYTES;
      if (coders.get(column).interner().size() > (isText ? sample.size() / ROWS_PER_TEXT : 0)) {
        return Optional.empty();
      }
    }
    KeyPacking packing = KeyPacking.covering(keys);
    return packing.bits() > FEW_BITS && Math.scalb(1.0, packing.bits()) <= maxBits && !drift(keys)
        ? Optional.of(new DenseKeys(coders, packing))
        : Optional.empty();
  }

  /**
   * Whether the later keys leave the ranges of the earlier ones, as times and serial numbers do.
   */
  private static boolean drift(CodedKeys keys) {
    int half = keys.size() / 2;
    int[] marks = new int[keys.size()];
    KeyPacking.covering(keys.slice(0, half)).markMisfits(keys, half, half, marks);
    return Arrays.stream(marks).filter(mark -> mark == KeyTable.ABSENT).count() > 1 + half / 8;
  }

  /** What each {@link #adder} takes. */
  public long bytesPerThread() {
    return (long) Long.BYTES * wordCount;
  }

  /** For one thread: adds keys to the set, and returns those that it refuses. */
  public UnaryOperator<Batch> adder() {
    List<KeyCoder> own = coders.stream().map(KeyCoder::forReading).toList();
    long[] bits = new long[wordCount];
    bitsOfThreads.add(bits);
    return keys -> add(keys, CodedKeys.encode(own, keys, false), bits);
  }

  private Batch add(Batch keys, CodedKeys coded, long[] bits) {
    long[] packed = new long[keys.size()];
    if (packing.pack(coded, 0, packed.length, new long[][] {packed})) {
      set(bits, packed, packed.length);
      return Batch.EMPTY;
    }
    int[] rows = new int[packed.length];
    packing.markMisfits(coded, 0, rows.length, rows);
    int refused = 0;
    for (int row = 0; row < rows.length; row++) {
      int misfit = -rows[row];
      packed[row - refused] = packed[row];
      rows[refused] = row;
      refused += misfit;
    }
    set(bits, packed, packed.length - refused);
    return refused == keys.size() ? keys : keys.take(rows, refused);
  }

  private static void set(long[] bits, long[] packed, int count) {
    for (int at = 0; at < count; at++) {
      bits[(int) (packed[at] >>> 6)] |= 1L << packed[at];
    }
  }

  /** The keys that any thread has added, once all have finished. */
  public Stage keys() {
    return new Stage(
        (wordCount + WORDS_PER_MORSEL - 1) / WORDS_PER_MORSEL, () -> this::keysOfMorsel);
  }

  private BatchStream keysOfMorsel(int morsel) {
    int first = morsel * WORDS_PER_MORSEL;
    long[] words = new long[Math.min(WORDS_PER_MORSEL, wordCount)];
    for (long[] bits : bitsOfThreads) {
      for (int at = 0; at < words.length; at++) {
        words[at] |= bits[first + at];
      }
    }
    return new BatchStream() {
      private final long[] packed = new long[Batch.TARGET_SIZE + Long.SIZE];
      private int next;

      @Override
      public @Nullable Batch next() {
        int count = 0;
        for (; next < words.length && count < Batch.TARGET_SIZE; next++) {
          count = list(words[next], (long) Long.SIZE * (first + next), packed, count);
        }
        return count == 0 ? null : packing.unpack(new long[][] {packed}, 0, count).decode(coders);
      }
    };
  }

  /** Appends the numbers of a word's bits, four at a time so that sparse words seldom branch. */
  private static int list(long word, long first, long[] numbers, int count) {
    int end = count + Long.bitCount(word);
    long rest = word;
    int at = count;
    do {
      for (int step = 0; step < 4; step++) {
        numbers[at + step] = first + Long.numberOfTrailingZeros(rest);
        rest &= rest - 1;
      }
      at += 4;
    } while (at < end);
    return end;
  }
}
