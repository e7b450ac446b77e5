package dev.coppice.storage.catalog.change;

import dev.coppice.storage.catalog.Sequence;
import dev.coppice.storage.catalog.Snapshot;
import dev.coppice.storage.catalog.table.Column;
import dev.coppice.storage.catalog.table.Table;
import dev.coppice.storage.core.error.CoppiceException;
import dev.coppice.storage.core.error.ErrorCode;

/** Removes a sequence that no identity column draws from. */
public record DropSequence(String sequence) implements Change {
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
