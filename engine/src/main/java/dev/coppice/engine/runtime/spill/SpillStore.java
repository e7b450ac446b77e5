package dev.coppice.engine.runtime.spill;

import static java.util.Objects.requireNonNull;

import dev.coppice.engine.runtime.memory.MemoryAccount;
import dev.coppice.storage.core.type.DataType;
import dev.coppice.storage.core.vector.Batch;
import dev.coppice.storage.core.work.YieldPoint;
import dev.coppice.storage.file.ScratchFile;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;

/**
 * Keeps packed batches: in memory while there is room, and from then on all of them in a file. One
 * thread at a time adds to it; once none does, any thread may read.
 */
public final class SpillStore {
  private final List<DataType> types;
  private final MemoryAccount.Reservation reservation;
  private final List<Box> inMemory = new ArrayList<>();
  private final BatchSerializer packer = new BatchSerializer();
  private @Nullable ScratchFile file;

  public SpillStore(List<DataType> types, MemoryAccount.Reservation reservation) {
    this.types = types;
    this.reservation = reservation;
  }

  /** Packs some batches together. Each is asked for once, in order, and may have no rows. */
  public Box add(int count, IntFunction<Batch> batches) {
    int[] starts = new int[count + 1];
    for (int at = 0; at < count; at++) {
      Batch batch = batches.apply(at);
      if (batch.size() > 0) {
        packer.add(batch);
      }
      starts[at + 1] = packer.size();
    }
    Box box = new Box(packer.take(), starts);
    inMemory.add(box);
    if (file != null || reservation.bytes() + starts[count] > reservation.account().room()) {
      moveToDisk();
    } else {
      reservation.grow(starts[count]);
    }
    return box;
  }

  /** Makes room: all that is here, and all that will come, goes to the file. */
  public void moveToDisk() {
    file = file == null ? reservation.account().newSpillFile() : file;
    for (Box box : inMemory) {
      YieldPoint.pass();
      byte[] bytes = requireNonNull(box.bytes);
      box.offset = file.append(bytes);
      box.bytes = null;
      reservation.account().statement().noteSpilled(bytes.length);
    }
    inMemory.clear();
    reservation.resize(0);
  }

  /** Batches that were packed together, of which any can be read alone. */
  public final class Box {
    private final int[] starts;
    private byte @Nullable [] bytes;
    private long offset;

    private Box(byte[] bytes, int[] starts) {
      this.bytes = bytes;
      this.starts = starts;
    }

    /** A batch; {@link Batch#EMPTY} if it had no rows. */
    public Batch read(int number) {
      int start = starts[number];
      int length = starts[number + 1] - start;
      if (length == 0) {
        return Batch.EMPTY;
      }
      YieldPoint.pass();
      ByteBuffer packed =
          bytes == null
              ? requireNonNull(file).read(offset + start, length)
              : ByteBuffer.wrap(bytes, start, length);
      return new BatchDeserializer(types, packed).next();
    }
  }
}
