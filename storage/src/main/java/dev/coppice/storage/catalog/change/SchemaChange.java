package dev.coppice.storage.catalog.change;

import dev.coppice.storage.catalog.Snapshot;
import dev.coppice.storage.catalog.table.QualifiedNames;
import dev.coppice.storage.core.error.CoppiceException;
import dev.coppice.storage.core.error.ErrorCode;
import java.util.List;

/** Creates or drops a schema. */
public sealed interface SchemaChange extends Change {
  /** Adds an empty schema. */
  record CreateSchema(String schema) implements SchemaChange {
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

  /** Removes an empty schema. */
  record DropSchema(String schema) implements SchemaChange {
    @Override
    public Snapshot applyTo(Snapshot snapshot) {
      snapshot.requireSchema(schema);
      if (schema.equals(QualifiedNames.MAIN)) {
        throw new CoppiceException(
            ErrorCode.OBJECT_IN_USE, "schema MAIN cannot be dropped; drop what it holds instead");
      }
      List<String> objects = snapshot.objectsIn(schema);
      if (!objects.isEmpty()) {
        throw new CoppiceException(
            ErrorCode.OBJECT_IN_USE,
            "schema %s still holds %s; drop that first, or add CASCADE"
                .formatted(schema, objects.get(0)));
      }
      return snapshot.withSchemas(schemas -> schemas.remove(schema));
    }

    @Override
    public void checkConflicts(Snapshot seen, Snapshot newest) {
      if (!newest.schemas().contains(schema) || !newest.objectsIn(schema).isEmpty()) {
        throw ConflictCheck.lost("dropped, or created something in, schema " + schema);
      }
    }
  }
}
