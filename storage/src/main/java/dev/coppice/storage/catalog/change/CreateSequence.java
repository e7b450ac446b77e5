package dev.coppice.storage.catalog.change;

import dev.coppice.storage.catalog.Sequence;
import dev.coppice.storage.catalog.Snapshot;

/** Adds a sequence. */
public record CreateSequence(Sequence sequence) implements Change {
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
