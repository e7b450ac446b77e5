package dev.coppice.storage.catalog;

/** Adds a sequence. */
public record CreateSequence(Sequence sequence) implements Change {
  @Override
  public Snapshot applyTo(Snapshot snapshot) {
    snapshot.requireFreeName(sequence.name());
    return snapshot.withSequences(sequences -> sequences.put(sequence.name(), sequence));
  }

  @Override
  public void checkConflicts(Snapshot seen, Snapshot newest) {
    Race.requireFreeName(sequence.name(), newest);
  }
}
