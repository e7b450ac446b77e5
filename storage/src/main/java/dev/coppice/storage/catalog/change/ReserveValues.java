package dev.coppice.storage.catalog.change;

import dev.coppice.storage.catalog.Snapshot;
import java.util.Objects;

/**
 * Takes a sequence's values, up to a count, for one process. It is committed on its own, and goes
 * by id, so that it also serves a sequence whose creation has not committed yet.
 */
public record ReserveValues(long sequenceId, long upTo) implements Change {
  @Override
  public Snapshot applyTo(Snapshot snapshot) {
    return snapshot.withReserved(reserved -> reserved.put(sequenceId, upTo));
  }

  @Override
  public void checkConflicts(Snapshot seen, Snapshot newest) {
    if (!Objects.equals(seen.reserved().get(sequenceId), newest.reserved().get(sequenceId))
        || defines(seen) != defines(newest)) {
      throw ConflictCheck.lost("drew from or dropped the same sequence");
    }
  }

  private boolean defines(Snapshot snapshot) {
    return snapshot.sequences().values().stream().anyMatch(sequence -> sequence.id() == sequenceId);
  }
}
