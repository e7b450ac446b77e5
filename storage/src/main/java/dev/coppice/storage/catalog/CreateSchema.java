package dev.coppice.storage.catalog;

import dev.coppice.storage.error.CoppiceException;
import dev.coppice.storage.error.ErrorCode;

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
      throw Race.lost("created a schema " + schema);
    }
  }
}
