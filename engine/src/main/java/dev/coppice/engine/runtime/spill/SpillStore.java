package dev.coppice.engine.runtime.spill;

import static java.util.Objects.requireNonNull;

import dev.coppice.engine.runtime.memory.MemoryAccount;
import dev.coppice.storage.core.type.DataType;
import dev.coppice.storage.core.vector.Batch;
import dev.coppice.storage.core.work.YieldPoint;
import dev.coppice.storage.file.ScratchFile;
import java.nio.ByteBuffer;
import java.util.ArrayDeque;
import java.util.List;
import java.util.Queue;
import java.util.function.IntFunction;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Keeps batches: in memory while there is room, and from then on all of them in a file. One thread
 * at a time adds to it. Any thread may read once none adds, or once it is on disk.
 */
public final class SpillStore {
  /** About what the objects of a vector take, which matters for batches of a few rows. */
  private static final int VECTOR_BYTES = 128;

  private final MemoryAccount.Reservation reservation;
  private final Queue<Block> inMemory = new ArrayDeque<>();
  private final BatchSerializer serializer = new BatchSerializer();
  private List<DataType> lastTypes = List.of();
  private long heldBytes;
  private @Nullable ScratchFile file;

  /** Stores may share a reservation, and then share its room. */
  public SpillStore(MemoryAccount.Reservation reservation) {
    this.reservation = reservation;
  }

  /** Keeps a batch, which is serialized only to go to disk. The result gives it back. */
  public Supplier<Batch> add(Batch batch) {
    return add(batch, (long) VECTOR_BYTES * batch.columns().size());
  }

  /** The same, counting some more bytes for it while it is in memory. */
  Supplier<Batch> add(Batch batch, long extraBytes) {
    Block block = new Block();
    block.unserialized = batch;
    admit(block, batch.bytes() + extraBytes);
    return () -> block.read(0);
  }

  /** Serializes batches of the same types together. Each is asked for once, and may be empty. */
  public Block addBlock(int count, IntFunction<Batch> batches) {
    Block block = new Block();
    admit(block, block.serialize(count, batches));
    return block;
  }

  /** Keeps pieces of bytes, given their starts and then the end of the last. */
  Block addBlock(byte[] bytes, int[] starts) {
    Block block = new Block();
    block.bytes = bytes;
    block.starts = starts;
    admit(block, bytes.length);
    return block;
  }

  private void admit(Block block, long bytes) {
    inMemory.add(block);
    if (isOnDisk() || reservation.bytes() + bytes > reservation.account().room()) {
      moveToDisk();
    } else {
      reservation.grow(bytes);
      heldBytes += bytes;
    }
  }

  boolean isOnDisk() {
    return file != null;
  }

  /** Frees its memory: all that is here, and all that will come, goes to the file. */
  void moveToDisk() {
    file = file == null ? reservation.account().newSpillFile() : file;
    for (; !inMemory.isEmpty(); inMemory.remove()) {
      YieldPoint.pass();
      inMemory.element().writeTo(file);
    }
    reservation.grow(-heldBytes);
    heldBytes = 0;
  }

  /** Batches that are stored together, of which any can be read alone. */
  public final class Block {
    private @Nullable Batch unserialized;
    private List<DataType> types = List.of();
    private int[] starts = {};
    private byte @Nullable [] bytes;
    private long offset;

    private Block() {}

    private int serialize(int count, IntFunction<Batch> batches) {
      starts = new int[count + 1];
      for (int at = 0; at < count; at++) {
        Batch batch = batches.apply(at);
        if (batch.size() > 0) {
          types = types.isEmpty() ? typesOf(batch) : types;
          serializer.add(batch);
        }
        starts[at + 1] = serializer.size();
      }
      bytes = serializer.take();
      return bytes.length;
    }

    /** Blocks share the list where they can, as no budget counts it. */
    private List<DataType> typesOf(Batch batch) {
      List<DataType> own = batch.types();
      lastTypes = own.equals(lastTypes) ? lastTypes : own;
      return lastTypes;
    }

    private void writeTo(ScratchFile target) {
      Batch batch = unserialized;
      if (batch != null) {
        serialize(1, only -> batch);
      }
      offset = target.append(requireNonNull(bytes));
      reservation.account().statement().noteSpilled(bytes.length);
      bytes = null;
      unserialized = null;
    }

    /** One of its batches; {@link Batch#EMPTY} if that had no rows. */
    public Batch read(int number) {
      if (unserialized != null) {
        return unserialized;
      }
      ByteBuffer serialized = bytesOf(number);
      return serialized.hasRemaining()
          ? new BatchDeserializer(types, serialized).next()
          : Batch.EMPTY;
    }

    ByteBuffer bytesOf(int number) {
      int start = starts[number];
      int length = starts[number + 1] - start;
      if (length == 0) {
        return ByteBuffer.allocate(0);
      }
      YieldPoint.pass();
      return bytes == null
          ? requireNonNull(file).read(offset + start, length)
          : ByteBuffer.wrap(bytes, start, length);
    }
  }
}
