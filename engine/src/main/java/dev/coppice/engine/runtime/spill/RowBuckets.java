package dev.coppice.engine.runtime.spill;

import static dev.coppice.engine.runtime.spill.PartitionedBatch.BUCKETS;

import com.google.common.collect.Iterators;
import com.google.common.collect.PeekingIterator;
import dev.coppice.engine.runtime.memory.MemoryAccount;
import dev.coppice.engine.runtime.pipeline.BatchStream;
import dev.coppice.engine.runtime.pipeline.Sink;
import dev.coppice.storage.core.type.DataType;
import dev.coppice.storage.core.vector.Batch;
import dev.coppice.storage.core.vector.TextInterner;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.IntFunction;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * One thread's rows, partitioned into buckets by the hash of a key. Once it is finished, any thread
 * may read any bucket.
 */
public final class RowBuckets implements Sink {
  /** Rows are partitioned when so many have come, so that each bucket's part is worth a batch. */
  private static final int CHUNK_ROWS = 1 << 17;

  private static final int MOST_CHUNK_BYTES = 4 << 20;

  /** Waiting rows are copied into bytes, and at worst into one batch before that. */
  private static final int COPIES = 3;

  private static final int MOST_DICTIONARY_BYTES = 1 << 20;

  /** Without a format, the block has a serialized batch for each bucket. */
  private record Chunk(SpillStore.Block block, @Nullable BucketFormat format) {}

  private final List<DataType> types;
  private final Function<Batch, int[]> bucketsOf;
  private final SpillStore store;
  private final List<Chunk> chunks = new ArrayList<>();
  private final List<TextInterner> dictionaries;
  private final MemoryAccount.Reservation reservation;

  /** Null unless the rows are {@linkplain #asPages taken as pages}. */
  private @Nullable Consumer<List<PagedRows.Page>> pages;

  private Scatter.Places waiting = new Scatter.Places();
  private long waitingBytes;

  /** The function gives the key columns of some rows. See {@link PartitionedBatch} for depth. */
  public RowBuckets(
      List<DataType> types,
      UnaryOperator<Batch> keysOf,
      int depth,
      MemoryAccount memory,
      String purpose) {
    this(types, rows -> PartitionedBatch.bucketsOf(keysOf.apply(rows), depth), memory, purpose);
  }

  /** The function gives a new array with the bucket of each row, in place of a hash. */
  public RowBuckets(
      List<DataType> types,
      Function<Batch, int[]> bucketsOf,
      MemoryAccount memory,
      String purpose) {
    this.types = types;
    this.bucketsOf = bucketsOf;
    this.store = new SpillStore(memory.reserveFor(purpose));
    this.dictionaries = types.stream().map(type -> new TextInterner()).toList();
    this.reservation = memory.reserveFor(purpose);
  }

  @Override
  public void accept(Batch batch, int morsel) {
    if (batch.size() > CHUNK_ROWS) {
      BatchStream.slicing(batch).forEach(slice -> accept(slice, morsel));
      return;
    }
    waiting.add(batch, bucketsOf.apply(batch));
    long more = COPIES * batch.bytes();
    waitingBytes += more;
    if (waiting.rowCount() >= CHUNK_ROWS
        || waitingBytes >= Math.min(COPIES * MOST_CHUNK_BYTES, reservation.account().room())) {
      finish();
    } else {
      reservation.grow(more);
    }
  }

  /** Partitions the rows that are still waiting. */
  public void finish() {
    if (waiting.rowCount() == 0) {
      return;
    }
    Scatter.Places rows = waiting;
    long room =
        Math.min(MOST_DICTIONARY_BYTES, reservation.account().room() / 8 / (types.size() + 1));
    BucketFormat format = BucketFormat.of(types, rows.batches(), dictionaries, room);
    long[] pieceBytes = format.pieceBytes(rows);
    boolean swells = Arrays.stream(pieceBytes).sum() > waitingBytes + BUCKETS * Integer.BYTES;
    long rowBytes = 1 + waitingBytes / COPIES / rows.rowCount();
    waiting = new Scatter.Places();
    waitingBytes = 0;
    reservation.resize(0);
    Chunk chunk = swells ? serialized(rows.batches()) : scattered(rows, format, pieceBytes);
    if (pages == null) {
      chunks.add(chunk);
    } else {
      pages.accept(
          IntStream.range(0, BUCKETS)
              .mapToObj(at -> page(chunk, at, rows.countOf(at), rowBytes))
              .toList());
    }
    reservation.resize(
        dictionaries.stream().filter(each -> each.size() > 0).mapToLong(TextInterner::bytes).sum());
  }

  /**
   * From now on it keeps no list of its rows. Whenever it has partitioned some, it gives out a page
   * for each bucket, which may be empty, or long.
   */
  public void asPages(Consumer<List<PagedRows.Page>> consumer) {
    pages = consumer;
  }

  private PagedRows.Page page(Chunk chunk, int bucket, int size, long rowBytes) {
    return new PagedRows.Page(
        size,
        size * rowBytes,
        () -> {
          BucketFormat format = chunk.format;
          if (format == null) {
            return chunk.block.read(bucket);
          }
          Gather piece = new Gather();
          piece.add(chunk.block.bytesOf(bucket));
          return piece.read(format, dictionaries);
        });
  }

  private Chunk scattered(Scatter.Places rows, BucketFormat format, long[] pieceBytes) {
    int[] starts = new int[BUCKETS + 1];
    for (int bucket = 0; bucket < BUCKETS; bucket++) {
      starts[bucket + 1] = Math.toIntExact(starts[bucket] + pieceBytes[bucket]);
    }
    byte[] bytes = new Scatter(rows, starts).write(format, dictionaries);
    // Chunks share a format where they can, as no budget counts it.
    BucketFormat last = chunks.isEmpty() ? null : chunks.get(chunks.size() - 1).format;
    return new Chunk(store.addBlock(bytes, starts), format.equals(last) ? last : format);
  }

  /** For rows that share long texts, which a serialized batch has only once. */
  private Chunk serialized(List<Batch> batches) {
    Batch all = Batch.concat(types, batches);
    PartitionedBatch partitioned = new PartitionedBatch(bucketsOf.apply(all));
    IntFunction<Batch> pieces =
        bucket -> {
          int[] rows = partitioned.rowsOf(bucket);
          return rows.length == 0 ? Batch.EMPTY : all.take(rows, rows.length);
        };
    return new Chunk(store.addBlock(BUCKETS, pieces), null);
  }

  public boolean isEmpty() {
    return chunks.isEmpty() && waiting.rowCount() == 0;
  }

  /** The rows of one bucket, in the order that they came in. */
  public BatchStream read(int bucket) {
    PeekingIterator<Chunk> rest = Iterators.peekingIterator(chunks.iterator());
    return () -> {
      if (!rest.hasNext()) {
        return null;
      }
      BucketFormat format = rest.peek().format;
      if (format == null) {
        return rest.next().block.read(bucket);
      }
      Gather pieces = new Gather();
      do {
        pieces.add(rest.next().block.bytesOf(bucket));
      } while (!pieces.isFull() && rest.hasNext() && format.equals(rest.peek().format));
      return pieces.read(format, dictionaries);
    };
  }

  /** The rows that several threads have in one bucket. */
  public static BatchStream read(List<RowBuckets> all, int bucket) {
    return BatchStream.concat(all.size(), at -> all.get(at).read(bucket));
  }
}
