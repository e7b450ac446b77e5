package dev.coppice.storage.catalog.change;

import dev.coppice.storage.catalog.Snapshot;
import dev.coppice.storage.core.error.CoppiceException;
import dev.coppice.storage.core.error.ErrorCode;

/** Adds an empty schema. */
public record CreateSchema(String schema) implements Change {
  @Override
  public Snapshot applyTo(Snapshot snapshot) {
    if (snapshot.schemas().contains(schema)) {
      throw new CoppiceException(
          ErrorCode.NAME_TAKEN,
          "there is already a schema %s; drop it or choose another name".formatted(schema));
    }
    return snapshot.withSchemas(schemas -> schemas.add(schema));
  }

  @Override
  public void checkConflicts(Snapshot seen, Snapshot newest) {
    if (newest.schemas().contains(schema)) {
      throw ConflictCheck.lost("created a schema " + schema);
    }
  }
}
