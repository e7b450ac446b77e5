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
import java.util.List;
import java.util.Map;

/**
 * What a query on the dictionary sees, fixed when it starts. The lists are of the objects in the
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
  List<Table> tables() {
    return own(snapshot.tables());
  }

  /** The plain ones. */
  List<View> views() {
    return own(snapshot.views()).stream().filter(view -> !isMaterialized(view)).toList();
  }

  List<View> materializedViews() {
    return own(snapshot.views()).stream().filter(this::isMaterialized).toList();
  }

  private boolean isMaterialized(View view) {
    return snapshot.materialized().find(view.name()).isPresent();
  }

  List<Sequence> sequences() {
    return own(snapshot.sequences());
  }

  List<DictionaryRelation> relations() {
    return DictionaryRelation.allIn(snapshot, planner, files).stream()
        .filter(relation -> holds(relation.key()))
        .toList();
  }

  private <T> List<T> own(Map<String, T> objects) {
    return objects.entrySet().stream()
        .filter(entry -> holds(entry.getKey()))
        .sorted(Map.Entry.comparingByKey(DictionaryRelation.KEY_ORDER))
        .map(Map.Entry::getValue)
        .toList();
  }

  private boolean holds(String key) {
    return QualifiedNames.schemaOf(key).equals(schema);
  }
}
