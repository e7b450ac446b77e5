package dev.coppice.engine.dictionary;

import static java.util.Objects.requireNonNull;

import dev.coppice.planner.resolve.SystemTables;
import dev.coppice.storage.catalog.table.Column;
import dev.coppice.storage.core.vector.Batch;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;

/** The dictionary's views by name, and its table functions, as the planner needs to know them. */
final class SystemViews implements SystemTables {
  private record Entry<T>(SystemView<T> view, Function<DictionaryState, Stream<T>> subjects) {
    Batch read(DictionaryState state) {
      return view.rowsOf(subjects.apply(state).toList());
    }
  }

  private final Map<String, Entry<?>> views = new HashMap<>();

  private boolean isDefined;

  /** They are defined on first use, which most processes never make. */
  private synchronized Map<String, Entry<?>> views() {
    if (!isDefined) {
      defineAll();
      isDefined = true;
    }
    return views;
  }

  private void defineAll() {
    CatalogViews.defineIn(this);
    DefinitionViews.defineIn(this);
    ConstraintViews.defineIn(this);
    ClusteringViews.defineIn(this);
    PartitionViews.defineIn(this);
    StatisticsViews.defineIn(this);
    MaterializedViewViews.defineIn(this);
    ActivityViews.defineIn(this);
    define("V$SQL_PARTITIONS", state -> state.partitionsRead().entries().stream())
        .include(PartitionsRead.VIEW);
    define("PLAN_TABLE", state -> state.plans().rows()).include(PlanTable.VIEW);
  }

  /** Adds a view with a row for each subject. The caller gives it its columns. */
  <T> SystemView<T> define(String name, Function<DictionaryState, Stream<T>> subjects) {
    SystemView<T> view = new SystemView<>();
    views.put(name, new Entry<>(view, subjects));
    return view;
  }

  Batch read(String name, DictionaryState state) {
    return requireNonNull(views().get(name)).read(state);
  }

  @Override
  public Optional<List<Column>> view(String name) {
    return Optional.ofNullable(views().get(name)).map(entry -> entry.view().columns());
  }

  @Override
  public Set<String> viewNames() {
    return views().keySet();
  }

  @Override
  public Optional<List<Column>> function(String name) {
    return switch (name) {
      case PlanTable.DISPLAY -> Optional.of(Dictionary.PLAN_OUTPUT);
      case ViewAdvice.FUNCTION -> Optional.of(ViewAdvice.COLUMNS);
      default -> Optional.empty();
    };
  }
}
