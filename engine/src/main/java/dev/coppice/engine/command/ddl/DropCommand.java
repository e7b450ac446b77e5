package dev.coppice.engine.command.ddl;

import com.google.common.collect.Lists;
import dev.coppice.engine.command.CommandContext;
import dev.coppice.planner.statement.Definition;
import dev.coppice.storage.catalog.MaterializedView;
import dev.coppice.storage.catalog.Snapshot;
import dev.coppice.storage.catalog.change.Change;
import dev.coppice.storage.catalog.change.MaterializedViewChange.Dematerialize;
import dev.coppice.storage.catalog.change.SchemaChange.DropSchema;
import dev.coppice.storage.catalog.change.SequenceChange.DropSequence;
import dev.coppice.storage.catalog.change.ViewChange.DropView;
import dev.coppice.storage.catalog.change.WholeTableChange.DropTable;
import dev.coppice.storage.catalog.table.QualifiedNames;
import dev.coppice.storage.catalog.table.Table;
import java.util.List;
import java.util.function.Consumer;

/** DROP, of any kind of object. The views that read it stay, and fail when they are used. */
record DropCommand(CommandContext context) {

  void run(Definition.Drop drop) {
    if (drop.ifExists() && !exists(drop)) {
      return;
    }
    Consumer<String> action =
        switch (drop.type()) {
          case TABLE -> name -> dropTable(name, drop.cascade());
          case INDEX -> this::dropIndex;
          case VIEW -> name -> context.apply(new DropView(name));
          case MATERIALIZED_VIEW -> this::dropMaterializedView;
          case SEQUENCE -> name -> context.apply(new DropSequence(name));
          case SCHEMA -> name -> dropSchema(name, drop.cascade());
        };
    action.accept(drop.name());
  }

  /** An object of another type counts, so that IF EXISTS does not hide the mistake. */
  private boolean exists(Definition.Drop drop) {
    Snapshot snapshot = context.snapshot();
    return switch (drop.type()) {
      case TABLE, VIEW, MATERIALIZED_VIEW, SEQUENCE -> snapshot.kindOf(drop.name()).isPresent();
      case INDEX -> snapshot.findTableWithIndex(drop.name()).isPresent();
      case SCHEMA -> snapshot.schemas().contains(drop.name());
    };
  }

  void dropTable(String name, boolean cascade) {
    Table table = context.table(name);
    if (cascade) {
      new TableConstraints(table.name(), context).dropReferences();
    }
    context.apply(new DropTable(table.name()));
    table.columns().forEach(column -> TableColumns.dropIdentityOf(column, context));
  }

  /** A unique index takes its unique key with it, but leaves a primary key. */
  private void dropIndex(String name) {
    Table table = context.snapshot().tableWithIndex(name);
    context.apply(Change.dropIndex(table, name));
    table.indexes().stream()
        .filter(index -> index.name().equals(name))
        .flatMap(index -> table.keyOf(index).stream())
        .filter(key -> !key.primary())
        .forEach(key -> new TableConstraints(table.name(), context).drop(key::equals, false));
  }

  private void dropMaterializedView(String name) {
    context.apply(new Dematerialize(name));
    context.apply(new DropView(name));
  }

  private void dropSchema(String schema, boolean cascade) {
    if (cascade) {
      // The newest first, as a materialized view can only need those that are older.
      for (MaterializedView view :
          Lists.reverse(List.copyOf(context.snapshot().materialized().all()))) {
        if (QualifiedNames.schemaOf(view.name()).equals(schema)) {
          dropMaterializedView(view.name());
        }
      }
      context.snapshot().objectsIn(schema).forEach(this::dropObject);
    }
    context.apply(new DropSchema(schema));
  }

  /** Tables come first, so an identity column's sequence has gone with its table. */
  private void dropObject(String name) {
    if (context.snapshot().findTable(name).isPresent()) {
      dropTable(name, true);
    } else if (context.snapshot().findView(name).isPresent()) {
      context.apply(new DropView(name));
    } else if (context.snapshot().kindOf(name).isPresent()) {
      context.apply(new DropSequence(name));
    }
  }
}
