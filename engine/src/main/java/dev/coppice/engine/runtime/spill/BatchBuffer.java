package dev.coppice.engine.runtime.spill;

import static java.util.Objects.requireNonNull;

import dev.coppice.engine.runtime.memory.MemoryAccount;
import dev.coppice.storage.core.type.DataType;
import dev.coppice.storage.core.vector.Batch;
import dev.coppice.storage.core.vector.Vector;
import dev.coppice.storage.file.ScratchFile;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Keeps batches of any types for one thread: as they are while there is room, and past that packed
 * in a file.
 */
public final class BatchBuffer {
  /** About what the objects of a vector take, which matters for batches of a few rows. */
  private static final int VECTOR_BYTES = 128;

  private final MemoryAccount.Reservation held;
  private final Deque<Item> inMemory = new ArrayDeque<>();
  private final BatchSerializer packer = new BatchSerializer();
  private final Map<List<DataType>, List<DataType>> sharedTypes = new HashMap<>();
  private long bytes;
  private @Nullable ScratchFile file;

  public BatchBuffer(MemoryAccount.Reservation held) {
    this.held = held;
  }

  /** Returns what gives the batch back, as often as it is wanted, until the account is closed. */
  public Supplier<Batch> add(Batch batch) {
    Item item = new Item(batch);
    inMemory.add(item);
    bytes += bytesOf(batch);
    while (!inMemory.isEmpty() && bytes > held.room()) {
      inMemory.element().moveToDisk();
      inMemory.remove();
    }
    held.resizeAsFarAsFree(bytes);
    return item;
  }

  private static long bytesOf(Batch batch) {
    return batch.bytes() + (long) VECTOR_BYTES * batch.columns().size();
  }

  private final class Item implements Supplier<Batch> {
    private final List<DataType> types;
    private @Nullable Batch batch;
    private long offset;
    private int length;

    Item(Batch batch) {
      this.batch = batch;
      this.types =
          sharedTypes.computeIfAbsent(
              batch.columns().stream().map(Vector::type).toList(), first -> first);
    }

    void moveToDisk() {
      file = file == null ? held.account().newSpillFile() : file;
      packer.add(requireNonNull(batch));
      byte[] packed = packer.take();
      offset = file.append(packed);
      length = packed.length;
      held.account().statement().noteSpilled(length);
      bytes -= bytesOf(batch);
      batch = null;
    }

    @Override
    public Batch get() {
      return batch != null
          ? batch
          : new BatchDeserializer(types, requireNonNull(file).read(offset, length)).next();
    }
  }
}
