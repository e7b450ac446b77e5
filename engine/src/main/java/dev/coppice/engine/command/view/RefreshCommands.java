package dev.coppice.engine.command.view;

import dev.coppice.engine.command.CallArguments;
import dev.coppice.engine.command.CommandContext;
import dev.coppice.engine.dictionary.PartitionsRead;
import dev.coppice.engine.statistics.preference.ProcedureNames;
import dev.coppice.engine.view.RefreshContext;
import dev.coppice.engine.view.ViewRefresh;
import dev.coppice.planner.statement.Definition;
import dev.coppice.planner.statement.Routine;
import dev.coppice.storage.catalog.MaterializedView;
import dev.coppice.storage.catalog.RefreshPolicy;
import dev.coppice.storage.catalog.Snapshot;
import dev.coppice.storage.catalog.table.Table;
import dev.coppice.storage.core.error.CoppiceException;
import dev.coppice.storage.core.error.ErrorCode;
import dev.coppice.storage.core.type.Values;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/** REFRESH MATERIALIZED VIEW, and the procedures of DBMS_MVIEW. */
public record RefreshCommands(CommandContext context) {
  /** Stands for the method that the view was defined with. */
  private static final char OWN_METHOD = ' ';

  private static final List<String> SWITCHES =
      List.of(
          "PUSH_DEFERRED_RPC",
          "REFRESH_AFTER_ERRORS",
          "ATOMIC_REFRESH",
          "NESTED",
          "OUT_OF_PLACE",
          "SKIP_EXT_DATA");

  public void run(Definition.RefreshMaterializedView refresh) {
    MaterializedView view = context.snapshot().materializedView(refresh.view());
    refreshOne(view.name(), isComplete(view, OWN_METHOD));
  }

  void refreshOne(String view, boolean complete) {
    PartitionsRead.Builder read = new PartitionsRead.Builder();
    refresh(view, complete, read);
    context.dictionary().show(read.build());
  }

  /** Every view's method is checked before the first is refreshed. */
  public void call(Routine routine, CallArguments arguments, PartitionsRead.Builder read) {
    SWITCHES.forEach(arguments::isFalse);
    boolean all = routine == Routine.REFRESH_ALL_MVIEWS;
    List<String> views = all ? refreshable(context.snapshot()) : listed(arguments);
    String letters = Objects.requireNonNullElse(arguments.text("METHOD"), "").strip();
    if (letters.length() > (all ? 1 : views.size())) {
      throw new CoppiceException(
          ErrorCode.INVALID_PROCEDURE_ARGUMENT,
          "method %s has too many letters; give one of C, F, P and ? for %s"
              .formatted(Values.toSql(letters), all ? "all the views" : "each view"));
    }

    Map<String, Boolean> complete = new LinkedHashMap<>();
    for (int at = 0; at < views.size(); at++) {
      int place = all ? 0 : at;
      char letter = place < letters.length() ? letters.charAt(place) : OWN_METHOD;
      MaterializedView view = context.snapshot().materializedView(views.get(at));
      complete.merge(view.name(), isComplete(view, letter), Boolean::logicalOr);
    }
    complete.forEach((view, whole) -> refresh(view, whole, read));
  }

  private List<String> listed(CallArguments arguments) {
    String list = arguments.text("LIST");
    if (list == null) {
      throw new CoppiceException(
          ErrorCode.INVALID_PROCEDURE_ARGUMENT, "list is NULL; name a materialized view");
    }
    return ProcedureNames.materializedViews(context.snapshot(), list, context.session().schema());
  }

  private static List<String> refreshable(Snapshot snapshot) {
    return snapshot.materialized().all().stream()
        .filter(view -> view.policy().mode() != RefreshPolicy.Mode.NEVER)
        .map(MaterializedView::name)
        .toList();
  }

  /** Whether a method computes all of a view. Throws if the view cannot be refreshed so. */
  private static boolean isComplete(MaterializedView view, char method) {
    if (view.policy().mode() == RefreshPolicy.Mode.NEVER) {
      throw new CoppiceException(
          ErrorCode.NEVER_REFRESHED,
          "materialized view %s is NEVER REFRESH; ALTER it to REFRESH ON DEMAND first"
              .formatted(view.name()));
    }
    char letter = Character.toUpperCase(method);
    switch (letter) {
      case 'F' -> requireRollup(view, ErrorCode.NO_FAST_REFRESH);
      case 'P' -> requireRollup(view, ErrorCode.NO_PARTITION_REFRESH);
      case 'C', 'A', '?', OWN_METHOD -> {}
      default ->
          throw new CoppiceException(
              ErrorCode.INVALID_PROCEDURE_ARGUMENT,
              "%s is no refresh method; use C (complete), F (fast), P (by partition) or ? (force)"
                  .formatted(method));
    }
    return letter == OWN_METHOD
        ? view.policy().method() == RefreshPolicy.Method.COMPLETE
        : letter == 'C' || letter == 'A';
  }

  private void refresh(String view, boolean complete, PartitionsRead.Builder read) {
    Table fact = context.snapshot().viewFreshnessOf(view).fact();
    RefreshContext refresh =
        new RefreshContext(
            context.transaction(), context.planner().views(), context.session(), context.control());
    Map<Long, Long> rowsRead = ViewRefresh.run(view, complete, refresh);
    if (fact != null) {
      read.add(fact, rowsRead);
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
