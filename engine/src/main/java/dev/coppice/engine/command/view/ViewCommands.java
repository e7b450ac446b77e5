package dev.coppice.engine.command.view;

import dev.coppice.engine.command.CommandContext;
import dev.coppice.engine.command.QueryCursor;
import dev.coppice.planner.PlannedQuery;
import dev.coppice.planner.Planner;
import dev.coppice.planner.statement.Definition;
import dev.coppice.storage.catalog.MaterializedView;
import dev.coppice.storage.catalog.RefreshPolicy;
import dev.coppice.storage.catalog.Snapshot;
import dev.coppice.storage.catalog.View;
import dev.coppice.storage.catalog.ViewLayout;
import dev.coppice.storage.catalog.change.MaterializedViewChange.Dematerialize;
import dev.coppice.storage.catalog.change.MaterializedViewChange.Materialize;
import dev.coppice.storage.catalog.change.MaterializedViewChange.SetRefreshPolicy;
import dev.coppice.storage.catalog.change.ViewChange.CreateView;
import dev.coppice.storage.catalog.change.ViewChange.DropView;
import dev.coppice.storage.catalog.table.Column;
import dev.coppice.storage.catalog.table.QualifiedNames;
import dev.coppice.storage.catalog.table.Table;
import dev.coppice.storage.core.error.CoppiceException;
import dev.coppice.storage.core.error.ErrorCode;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;

/** CREATE, ALTER and RENAME of views and materialized views. */
public record ViewCommands(CommandContext context) {
  /** What FORCE overlooks: the faults that a later definition can mend. */
  private static final Set<ErrorCode> MENDABLE =
      Set.of(
          ErrorCode.NO_SUCH_TABLE,
          ErrorCode.NO_SUCH_COLUMN,
          ErrorCode.NO_SUCH_PARTITION,
          ErrorCode.NO_SUCH_SCHEMA);

  public void create(Definition.CreateView create) {
    boolean exists = context.snapshot().kindOf(create.view()).equals(Optional.of("view"));
    if (!exists || create.ifPresent() != Definition.IfPresent.KEEP) {
      define(create, exists && create.ifPresent() == Definition.IfPresent.REPLACE);
    }
  }

  private void define(Definition.CreateView create, boolean replaces) {
    String name = create.view();
    Optional<PlannedQuery> planned = plan(create);
    if (replaces) {
      if (planned.stream().anyMatch(query -> query.names().contains(name))) {
        throw new CoppiceException(
            ErrorCode.INVALID_QUERY,
            "view %s would use itself; define it without the cycle".formatted(name));
      }
      context.apply(new DropView(name));
    }
    List<String> sourceColumns =
        planned.map(query -> namesOf(QueryCursor.columnsOf(query.plan()))).orElse(List.of());
    List<String> columns = create.columns().isEmpty() ? sourceColumns : create.columns();
    if (!sourceColumns.isEmpty() && columns.size() != sourceColumns.size()) {
      throw new CoppiceException(
          ErrorCode.INVALID_DEFINITION,
          "view %s lists %s columns and its query returns %s; give each column one name"
              .formatted(name, columns.size(), sourceColumns.size()));
    }
    for (String column : columns) {
      if (Collections.frequency(columns, column) > 1) {
        throw new CoppiceException(
            ErrorCode.DUPLICATE_COLUMN,
            "view %s names column %s twice; rename one of them".formatted(name, column));
      }
    }
    Map<String, List<String>> tableColumns =
        planned.stream()
            .flatMap(query -> query.names().stream())
            .flatMap(table -> context.snapshot().findTable(table).stream())
            .collect(Collectors.toUnmodifiableMap(Table::name, table -> namesOf(table.columns())));
    String schema = QualifiedNames.schemaOf(name);
    String text = create.text();
    View view = new View(name, text, columns, sourceColumns, tableColumns, schema, null, Map.of());
    context.apply(new CreateView(view));
  }

  private static List<String> namesOf(List<Column> columns) {
    return columns.stream().map(Column::name).toList();
  }

  /** Empty for a view that is forced into being before its tables. */
  private Optional<PlannedQuery> plan(Definition.CreateView create) {
    try {
      Planner planner = context.planner();
      return Optional.of(
          planner.plan(
              create.query(), context.snapshot(), context.session(), List.of(), context.files()));
    } catch (CoppiceException e) {
      if (create.force() && MENDABLE.contains(e.code())) {
        return Optional.empty();
      }
      throw e;
    }
  }

  public void rename(Definition.Rename rename) {
    View old = context.snapshot().view(rename.object());
    if (context.snapshot().materialized().find(old.name()).isPresent()) {
      throw new CoppiceException(
          ErrorCode.UNSUPPORTED,
          "materialized view %s cannot be renamed; drop it and create it again"
              .formatted(old.name()));
    }
    context.apply(new CreateView(old.withName(rename.newName())));
    context.apply(new DropView(old.name()));
  }

  public void createMaterialized(Definition.CreateMaterializedView create) {
    Definition.CreateView plain = create.plain();
    String name = plain.view();
    boolean exists = context.snapshot().materialized().find(name).isPresent();
    if (exists && plain.ifPresent() == Definition.IfPresent.KEEP) {
      return;
    }
    boolean replaces = exists && plain.ifPresent() == Definition.IfPresent.REPLACE;
    if (replaces) {
      context.apply(new Dematerialize(name));
    }
    define(plain, replaces);
    Snapshot snapshot = context.snapshot();
    ViewLayout layout =
        context.planner().views().layoutOf(snapshot.view(name), create.partitionedBy(), snapshot);
    MaterializedView unbuilt = MaterializedView.unbuilt(name, layout, create.policy());
    requirePossible(create.policy(), unbuilt);
    context.apply(new Materialize(unbuilt));
    if (!create.policy().deferred()) {
      new RefreshCommands(context).refreshOne(name, true);
    }
  }

  public void alterMaterialized(Definition.AlterMaterializedView alter) {
    if (alter.ifExists() && context.snapshot().kindOf(alter.view()).isEmpty()) {
      return;
    }
    MaterializedView view = context.snapshot().materializedView(alter.view());
    RefreshPolicy policy = alter.clauses().appliedTo(view.policy());
    requirePossible(policy, view);
    if (!policy.equals(view.policy())) {
      context.apply(new SetRefreshPolicy(view.name(), policy));
    }
  }

  private static void requirePossible(RefreshPolicy policy, MaterializedView view) {
    if (policy.method() == RefreshPolicy.Method.FAST) {
      RefreshCommands.requireRollup(view, ErrorCode.NO_FAST_REFRESH);
    }
  }
}
