package dev.coppice.engine.command.view;

import dev.coppice.engine.command.CommandContext;
import dev.coppice.planner.statement.Definition;
import dev.coppice.storage.catalog.MaterializedView;
import dev.coppice.storage.catalog.RefreshPolicy;
import dev.coppice.storage.catalog.ViewLayout;
import dev.coppice.storage.catalog.change.MaterializedViewChange.Dematerialize;
import dev.coppice.storage.catalog.change.MaterializedViewChange.Materialize;
import dev.coppice.storage.catalog.change.MaterializedViewChange.SetRefreshPolicy;
import dev.coppice.storage.core.error.ErrorCode;
import java.util.List;

/** CREATE and ALTER MATERIALIZED VIEW. */
public final class MaterializedViewCommands {
  private MaterializedViewCommands() {}

  public static void create(Definition.CreateMaterializedView create, CommandContext context) {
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
    ViewCommands.define(plain, replaces, context);
    materialize(name, create.partitionedBy(), create.policy(), context);
  }

  public static void alter(Definition.AlterMaterializedView alter, CommandContext context) {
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

  /** Makes a plain view a materialized one, and builds it unless that is deferred. */
  private static void materialize(
      String view, List<String> partitionedBy, RefreshPolicy policy, CommandContext context) {
    ViewLayout layout =
        context
            .planner()
            .views()
            .layoutOf(context.snapshot().view(view), partitionedBy, context.snapshot());
    MaterializedView unbuilt = MaterializedView.unbuilt(view, layout, policy);
    requirePossible(policy, unbuilt);
    context.apply(new Materialize(unbuilt));
    if (!policy.deferred()) {
      RefreshCommands.refreshOne(view, true, context);
    }
  }

  private static void requirePossible(RefreshPolicy policy, MaterializedView view) {
    if (policy.method() == RefreshPolicy.Method.FAST) {
      RefreshCommands.requireRollup(view, ErrorCode.NO_FAST_REFRESH);
    }
  }
}
