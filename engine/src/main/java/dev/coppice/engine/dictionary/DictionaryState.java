package dev.coppice.engine.dictionary;

import dev.coppice.engine.runtime.memory.MemoryBudget;
import dev.coppice.engine.runtime.schedule.DatabaseActivity;
import dev.coppice.planner.Planner;
import dev.coppice.planner.resolve.FileCatalog;
import dev.coppice.storage.catalog.Sequence;
import dev.coppice.storage.catalog.Snapshot;
import dev.coppice.storage.catalog.View;
import dev.coppice.storage.catalog.table.QualifiedNames;
import dev.coppice.storage.catalog.table.Table;
import java.util.Map;
import java.util.stream.Stream;

/**
 * What a query on the dictionary sees, fixed when it starts. The streams are of the objects in the
 * current schema, in order of their names.
 */
record DictionaryState(
    Snapshot snapshot,
    String schema,
    Planner planner,
    FileCatalog files,
    PartitionsRead partitionsRead,
    PlanTable plans,
    DatabaseActivity activity,
    MemoryBudget budget) {
  Stream<Table> tables() {
    return own(snapshot.tables());
  }

  /** The plain ones. */
  Stream<View> views() {
    return own(snapshot.views()).filter(view -> !isMaterialized(view));
  }

  Stream<View> materializedViews() {
    return own(snapshot.views()).filter(this::isMaterialized);
  }

  private boolean isMaterialized(View view) {
    return snapshot.materialized().find(view.name()).isPresent();
  }

  Stream<Sequence> sequences() {
    return own(snapshot.sequences());
  }

  Stream<DictionaryRelation> relations() {
    return DictionaryRelation.allIn(snapshot, planner, files).stream()
        .filter(relation -> holds(relation.key()));
  }

  private <T> Stream<T> own(Map<String, T> objects) {
    return objects.entrySet().stream()
        .filter(entry -> holds(entry.getKey()))
        .sorted(Map.Entry.comparingByKey(DictionaryRelation.KEY_ORDER))
        .map(Map.Entry::getValue);
  }

  private boolean holds(String key) {
    return QualifiedNames.schemaOf(key).equals(schema);
  }
}
