package dev.coppice.engine.runtime.memory;

import dev.coppice.storage.file.ScratchFile;
import java.util.Queue;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * The memory and the spill files that some work of a statement holds. Closing it gives them back,
 * with those of its parts. Any thread may use it.
 */
public final class MemoryAccount implements AutoCloseable {
  private final StatementMemory statement;
  private final Supplier<ScratchFile> scratch;
  private final @Nullable MemoryAccount parent;
  private final Set<MemoryAccount> parts = ConcurrentHashMap.newKeySet();
  private final Queue<ScratchFile> files = new ConcurrentLinkedQueue<>();
  private long total;
  private boolean closed;

  public MemoryAccount(StatementMemory statement, Supplier<ScratchFile> scratch) {
    this(statement, scratch, null);
  }

  private MemoryAccount(
      StatementMemory statement, Supplier<ScratchFile> scratch, @Nullable MemoryAccount parent) {
    this.statement = statement;
    this.scratch = scratch;
    this.parent = parent;
  }

  /** The statement whose work this is. */
  public StatementMemory statement() {
    return statement;
  }

  /** An account that can be closed before this one. */
  public MemoryAccount part() {
    MemoryAccount part = new MemoryAccount(statement, scratch, this);
    parts.add(part);
    return part;
  }

  /**
   * Starts a reservation of nothing.
   *
   * @param purpose what the memory is for, as an error would say it: "a sort"
   */
  public Reservation reserveFor(String purpose) {
    return new Reservation(purpose);
  }

  /** A new spill file, which is closed with this account. */
  public ScratchFile newSpillFile() {
    ScratchFile file = scratch.get();
    files.add(file);
    return file;
  }

  /** See {@link MemoryBudget#room}. */
  public long room() {
    return statement.budget().room();
  }

  /** What its own reservations hold, without those of its parts. */
  public synchronized long bytes() {
    return total;
  }

  @Override
  public void close() {
    parts.forEach(MemoryAccount::close);
    for (ScratchFile file = files.poll(); file != null; file = files.poll()) {
      file.close();
    }
    synchronized (this) {
      statement.budget().add(-total);
      statement.noteHeld(-total);
      total = 0;
      closed = true;
    }
    if (parent != null) {
      parent.parts.remove(this);
    }
  }

  /** The memory of one structure. */
  public final class Reservation {
    private final String purpose;
    private volatile long bytes;

    private Reservation(String purpose) {
      this.purpose = purpose;
    }

    public MemoryAccount account() {
      return MemoryAccount.this;
    }

    public long bytes() {
      return bytes;
    }

    public void resize(long newBytes) {
      if (newBytes == bytes) {
        return;
      }
      synchronized (MemoryAccount.this) {
        if (closed) {
          return;
        } else if (newBytes > bytes) {
          statement.budget().take(newBytes - bytes, newBytes, purpose);
        } else {
          statement.budget().add(newBytes - bytes);
        }
        record(newBytes);
      }
    }

    /** For the least that some work can do with: it goes on even if the budget lacks that much. */
    public void resizeAsFarAsFree(long newBytes) {
      synchronized (MemoryAccount.this) {
        if (closed || newBytes <= bytes) {
          resize(newBytes);
        } else {
          record(bytes + statement.budget().takeWhatIsFree(newBytes - bytes));
        }
      }
    }

    private void record(long newBytes) {
      statement.noteHeld(newBytes - bytes);
      total += newBytes - bytes;
      bytes = newBytes;
    }

    /** As {@link MemoryAccount#room} would be if this reservation held nothing. */
    public long room() {
      return statement.budget().roomCounting(bytes());
    }

    public void grow(long moreBytes) {
      synchronized (MemoryAccount.this) {
        resize(bytes + moreBytes);
      }
    }
  }
}
