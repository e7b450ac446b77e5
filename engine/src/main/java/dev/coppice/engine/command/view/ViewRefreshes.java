package dev.coppice.engine.command.view;

import dev.coppice.engine.command.CommandContext;
import dev.coppice.engine.dictionary.PartitionsRead;
import dev.coppice.engine.view.RefreshContext;
import dev.coppice.engine.view.ViewRefresh;
import dev.coppice.storage.catalog.MaterializedView;
import dev.coppice.storage.catalog.RefreshPolicy;
import dev.coppice.storage.catalog.ViewLayout;
import dev.coppice.storage.catalog.change.MaterializedViewChange.Materialize;
import dev.coppice.storage.catalog.table.Table;
import dev.coppice.storage.core.error.CoppiceException;
import dev.coppice.storage.core.error.ErrorCode;
import java.util.List;
import java.util.Map;

/** Gives materialized views their rows. */
final class ViewRefreshes {
  private ViewRefreshes() {}

  /** Makes a plain view a materialized one, and builds it unless that is deferred. */
  static void materialize(
      String view, List<String> partitionedBy, RefreshPolicy policy, CommandContext context) {
    ViewLayout layout =
        context
            .planner()
            .views()
            .layoutOf(context.snapshot().view(view), partitionedBy, context.snapshot());
    MaterializedView unbuilt = MaterializedView.unbuilt(view, layout, policy);
    requirePossible(policy, unbuilt);
    context.transaction().apply(new Materialize(unbuilt));
    if (!policy.deferred()) {
      PartitionsRead.Builder read = new PartitionsRead.Builder();
      refresh(view, true, context, read);
      context.dictionary().show(read.build());
    }
  }

  static void refresh(
      String view, boolean complete, CommandContext context, PartitionsRead.Builder read) {
    Table fact = context.snapshot().viewFreshnessOf(view).fact();
    RefreshContext shop =
        new RefreshContext(context.transaction(), context.planner().views(), context.control());
    Map<Long, Long> rowsRead = ViewRefresh.run(view, complete, shop);
    if (fact != null) {
      read.add(fact, rowsRead);
    }
  }

  static void requirePossible(RefreshPolicy policy, MaterializedView view) {
    if (policy.method() == RefreshPolicy.Method.FAST) {
      requireRollup(view, ErrorCode.NO_FAST_REFRESH);
    }
  }

  /** Throws if the view is kept whole. */
  static void requireRollup(MaterializedView view, ErrorCode code) {
    if (view.layout().fact() == null) {
      throw new CoppiceException(
          code,
          "materialized view %s cannot be refreshed fast or by partition: its query is no rollup of a fact table, so it is kept whole; use FORCE or COMPLETE"
              .formatted(view.name()));
    }
  }
}
