package dev.coppice.storage.catalog.change;

import dev.coppice.storage.catalog.Sequence;
import dev.coppice.storage.catalog.Snapshot;
import dev.coppice.storage.catalog.table.Column;
import dev.coppice.storage.catalog.table.Table;
import dev.coppice.storage.core.error.CoppiceException;
import dev.coppice.storage.core.error.ErrorCode;
import java.util.Objects;

/** Creates or drops a sequence, or draws from one. */
public sealed interface SequenceChange extends Change {
  /** Adds a sequence. */
  record CreateSequence(Sequence sequence) implements SequenceChange {
    @Override
    public Snapshot applyTo(Snapshot snapshot) {
      snapshot.requireFreeName(sequence.name());
      return snapshot.withSequences(sequences -> sequences.put(sequence.name(), sequence));
    }

    @Override
    public void checkConflicts(Snapshot seen, Snapshot newest) {
      ConflictCheck.requireFreeName(sequence.name(), newest);
    }
  }

  /** Removes a sequence that no identity column draws from. */
  record DropSequence(String sequence) implements SequenceChange {
    @Override
    public Snapshot applyTo(Snapshot snapshot) {
      Sequence dropped = snapshot.sequence(sequence);
      for (Table table : snapshot.tables().values()) {
        for (Column column : table.columns()) {
          if (column.identity() != null && column.identity().sequence().equals(sequence)) {
            throw new CoppiceException(
                ErrorCode.OBJECT_IN_USE,
                "sequence %s belongs to identity column %s of table %s, and goes when that is dropped"
                    .formatted(sequence, column.name(), table.name()));
          }
        }
      }
      return snapshot
          .withSequences(sequences -> sequences.remove(sequence))
          .withReserved(reserved -> reserved.remove(dropped.id()));
    }

    @Override
    public void checkConflicts(Snapshot seen, Snapshot newest) {
      if (!seen.findSequence(sequence).equals(newest.findSequence(sequence))) {
        throw ConflictCheck.lost("dropped sequence " + sequence);
      }
    }
  }

  /**
   * Takes a sequence's values, up to a count, for one process. It is committed on its own, and goes
   * by id, so that it also serves a sequence whose creation has not committed yet.
   */
  record ReserveValues(long sequenceId, long upTo) implements SequenceChange {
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
      return snapshot.sequences().values().stream()
          .anyMatch(sequence -> sequence.id() == sequenceId);
    }
  }
}
