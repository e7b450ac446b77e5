package dev.coppice.engine.runtime.memory;

import dev.coppice.storage.core.error.CoppiceException;
import dev.coppice.storage.core.error.ErrorCode;
import dev.coppice.storage.core.vector.BatchSizes;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicLong;

/**
 * The memory that the large structures of all statements may take together.
 *
 * <p>A structure that can spill keeps within {@link #room}: a third of what is still free, so that
 * however many there are, some is left for the next. One that cannot spill fails at the limit.
 */
public final class MemoryBudget {
  /** A structure of this size never fails: one batch of rows can bring it there. */
  private static final long SMALL = 4 << 20;

  private static final long LEAST_ROOM = 256 << 10;

  /** With tiny sizes, the least limit leaves a structure 64 bytes. */
  private static final int ROOM_DIVISOR = BatchSizes.orTiny(1, 4096);

  /** So many results of one connection, and of all, can be open however small the limit is. */
  private static final int FEW_OWN_RESULTS = 8;

  private static final int FEW_RESULTS = 64;

  private final long limit;
  private final AtomicLong used = new AtomicLong();

  /** The statements whose results are open. */
  private final Set<StatementMemory> results = ConcurrentHashMap.newKeySet();

  public MemoryBudget(long limit) {
    this.limit = limit;
  }

  public long limit() {
    return limit;
  }

  public long used() {
    return used.get();
  }

  /**
   * How large a structure that can spill may be just now. It can then still double while it holds
   * its old arrays, and a quarter of the limit is spared for those that cannot spill.
   */
  public long room() {
    return roomCounting(0);
  }

  /** The room for a structure that may count what it holds as free, since it never doubles. */
  long roomCounting(long own) {
    return Math.max(LEAST_ROOM, (free() + own) / 3) / ROOM_DIVISOR;
  }

  private long free() {
    return limit - limit / 4 - used.get();
  }

  /** Takes as much of this as leaves the spared quarter alone, and returns how much that is. */
  long takeWhatIsFree(long bytes) {
    long taken = Math.max(0, Math.min(bytes, free()));
    used.addAndGet(taken);
    return taken;
  }

  /** Takes more memory for a structure, which then has the given size. */
  void take(long bytes, long newSize, String purpose) {
    if (used.addAndGet(bytes) > limit && newSize > SMALL) {
      used.addAndGet(-bytes);
      throw new CoppiceException(
          ErrorCode.OUT_OF_MEMORY,
          "%s needs more memory than is left of the %s MB that memory_limit allows; raise it (and the JVM's -Xmx), or let the query handle fewer rows"
              .formatted(purpose, limit >> 20));
    }
  }

  /**
   * Whether a connection that has so many results open may open another. One that has many is
   * refused a little before the limit, so that the others can go on.
   */
  public boolean admitsResult(int ownResults) {
    boolean hasMany = ownResults >= FEW_OWN_RESULTS;
    long most = hasMany ? limit - limit / 8 : limit;
    return used.get() <= most
        || (!hasMany && results.size() < FEW_RESULTS)
        || results.stream().mapToLong(StatementMemory::heldBytes).sum() <= most;
  }

  public CoppiceException tooManyResults(int ownResults) {
    return new CoppiceException(
        ErrorCode.OUT_OF_MEMORY,
        "%s open results, %s of them on this connection, hold the %s MB that memory_limit allows; close results and statements when they are no longer read"
            .formatted(results.size(), ownResults, limit >> 20));
  }

  Set<StatementMemory> results() {
    return results;
  }

  /** For memory that is given back, or is held already and cannot be refused. */
  void add(long bytes) {
    used.addAndGet(bytes);
  }
}
