package dev.coppice.planner.view;

import static dev.coppice.planner.list.ShortLists.mapList;

import com.google.common.cache.Cache;
import com.google.common.cache.CacheBuilder;
import dev.coppice.planner.bind.Binder;
import dev.coppice.planner.bind.BoundQuery;
import dev.coppice.planner.budget.PlanningBudget;
import dev.coppice.planner.context.SessionContext;
import dev.coppice.planner.expression.FunctionLibrary;
import dev.coppice.planner.expression.Variable;
import dev.coppice.planner.optimize.predicate.FoldConstants;
import dev.coppice.planner.optimize.predicate.SimplifyOuterJoins;
import dev.coppice.planner.parse.StatementParser;
import dev.coppice.planner.plan.Plan;
import dev.coppice.planner.plan.PlanOptions;
import dev.coppice.planner.plan.QueryPlan;
import dev.coppice.planner.view.definition.DimensionJoin;
import dev.coppice.planner.view.definition.Rollup;
import dev.coppice.planner.view.definition.ViewCompatibility;
import dev.coppice.planner.view.definition.ViewDefinition;
import dev.coppice.planner.view.definition.ViewLayouts;
import dev.coppice.planner.view.rewrite.ViewRewriter;
import dev.coppice.storage.catalog.MaterializedView;
import dev.coppice.storage.catalog.Snapshot;
import dev.coppice.storage.catalog.View;
import dev.coppice.storage.catalog.ViewLayout;
import dev.coppice.storage.catalog.table.Column;
import dev.coppice.storage.core.error.CoppiceException;
import dev.coppice.storage.core.error.ErrorCode;
import dev.coppice.storage.core.type.DataType;
import dev.coppice.storage.core.work.YieldPoint;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Binds the materialized views of one database, and remembers what it found. Thread-safe. */
public final class ViewPlanner {
  private static final int MOST_REMEMBERED = 1000;

  /** Columns that the view does not need can come and go, which moves the others. */
  private record Key(long id, List<List<Column>> columnsOfTables) {}

  private final FunctionLibrary functions;
  private final Binder binder;
  private final Cache<Key, ViewDefinition> definitions =
      CacheBuilder.newBuilder().maximumSize(MOST_REMEMBERED).softValues().build();

  public ViewPlanner(FunctionLibrary functions, Binder binder) {
    this.functions = functions;
    this.binder = binder;
  }

  /**
   * What a view would store. It throws unless its query always gives the same for the same rows.
   *
   * @param partitionedBy columns of the view
   */
  public ViewLayout layoutOf(View view, List<String> partitionedBy, Snapshot snapshot) {
    return PlanningBudget.guarded(
        () -> {
          BoundQuery query = bind(view, snapshot);
          Rollup rollup = rollupOf(query, null, snapshot).orElse(null);
          return new ViewLayouts(view, query, snapshot, functions, other -> binds(view, other))
              .of(rollup, partitionedBy);
        });
  }

  /** Whether an earlier release stored rows for it that this one might not compute. */
  public boolean isOutdated(MaterializedView view, Snapshot snapshot) {
    return view.layout().revision() != ViewLayout.REVISION
        && PlanningBudget.guarded(() -> definitionOf(view, snapshot)).isEmpty();
  }

  /** The layout that this release gives to an outdated view. */
  public ViewLayout renewedLayoutOf(MaterializedView view, Snapshot snapshot) {
    ViewLayout old = view.layout();
    ViewLayout fresh = layoutOf(snapshot.view(view.name()), List.of(), snapshot);
    boolean hasSameColumns =
        (old.fact() == null) == (fresh.fact() == null)
            && old.columns().size() == fresh.columns().size();
    return hasSameColumns ? fresh.withOrder(old.orderedBy()) : fresh;
  }

  public ViewMaintenancePlans maintenanceOf(MaterializedView view, Snapshot snapshot) {
    return new ViewMaintenancePlans(
        PlanningBudget.guarded(() -> definitionOf(view, snapshot)).orElseThrow(), functions);
  }

  /** The plans that measure the view which a query would make. It throws if there could be none. */
  public ViewEstimatePlans estimateOf(String query, String schema, Snapshot snapshot) {
    return PlanningBudget.guarded(
        () -> {
          if (!StatementParser.parse(query, SessionContext.defaults().withSchema(schema))
              .parameters()
              .isEmpty()) {
            throw new CoppiceException(
                ErrorCode.INVALID_DEFINITION,
                "a view cannot have a bind variable; write the value out");
          }
          List<String> columns =
              mapList(
                  bind(unnamed(query, schema, List.of()), snapshot).columns(),
                  QueryPlan.ResultColumn::name);
          View view = unnamed(query, schema, columns);
          ViewDefinition definition =
              define(view, layoutOf(view, List.of(), snapshot), snapshot).orElseThrow();
          return new ViewEstimatePlans(definition, new ViewMaintenancePlans(definition, functions));
        });
  }

  private static View unnamed(String query, String schema, List<String> columns) {
    return new View("of this query", query, columns, columns, Map.of(), schema, null, Map.of());
  }

  /** The query's plan, reading views wherever that is proved to give the same answer. */
  public ViewRewriter.Result rewrite(BoundQuery query, Snapshot snapshot, PlanOptions options) {
    List<ViewDefinition> views = new ArrayList<>();
    List<String> notes = new ArrayList<>();
    String outdated = "was stored by an earlier release; refresh it";
    for (MaterializedView view : ViewDependency.bearingOn(query.names(), snapshot).toList()) {

      definitionOf(view, snapshot)
          .ifPresentOrElse(
              views::add, () -> notes.add(ViewRewriter.passedOver(view.name(), outdated)));
    }
    if (views.isEmpty()) {
      return new ViewRewriter.Result(query.root(), notes);
    }
    ViewRewriter.Result result =
        new ViewRewriter(query, views, options, snapshot, functions).rewrite();
    notes.addAll(result.notes());
    return new ViewRewriter.Result(result.root(), notes);
  }

  /** Empty if the view is outdated. */
  private Optional<ViewDefinition> definitionOf(MaterializedView view, Snapshot snapshot) {
    Key key =
        new Key(view.id(), mapList(view.layout().tables(), name -> snapshot.table(name).columns()));
    Optional<ViewDefinition> known = Optional.ofNullable(definitions.getIfPresent(key));
    if (known.isEmpty()) {
      known = define(snapshot.view(view.name()), view.layout(), snapshot);
      known.ifPresent(definition -> definitions.put(key, definition));
    }
    return known;
  }

  private Optional<ViewDefinition> define(View view, ViewLayout layout, Snapshot snapshot) {
    BoundQuery query = bind(view, snapshot);
    if (!ViewCompatibility.agree(layout, query.root())) {
      return Optional.empty();
    }
    List<Variable> columns = query.results();
    Rollup rollup =
        layout.fact() == null ? null : rollupOf(query, layout.fact(), snapshot).orElseThrow();
    List<DataType> types =
        rollup == null
            ? mapList(columns, Variable::type)
            : typesOf(rollup.storedColumns(functions));
    if (!types.equals(typesOf(layout.columns()))) {
      if (layout.revision() != ViewLayout.REVISION) {
        return Optional.empty();
      }
      throw new IllegalStateException(
          "materialized view " + view.name() + " has other columns than its query");
    }
    Map<Integer, DimensionJoin> joins = rollup == null ? Map.of() : DimensionJoin.of(rollup);
    return Optional.of(
        new ViewDefinition(view.name(), layout, query.root(), columns, rollup, joins));
  }

  private static List<DataType> typesOf(List<Column> columns) {
    return mapList(columns, Column::type);
  }

  private Optional<Rollup> rollupOf(BoundQuery query, @Nullable String fact, Snapshot snapshot) {
    SimplifyOuterJoins outerJoins = new SimplifyOuterJoins(new FoldConstants(functions));
    return ViewDefinition.soleAggregate(query.root())
        .map(each -> each.with(outerJoins.apply(each.input()), each.calls()))
        .flatMap(grouped -> Rollup.of(grouped, fact, snapshot));
  }

  private BoundQuery bind(View view, Snapshot snapshot) {
    BoundQuery query = binder.bind(view, snapshot);
    Plan folded = new FoldConstants(functions).apply(query.root());
    return new BoundQuery(folded, query.columns(), List.of(), query.lookups());
  }

  private boolean binds(View view, Snapshot snapshot) {
    try {
      return PlanningBudget.guarded(() -> binder.bind(view, snapshot)).columns().size()
          == view.columns().size();
    } catch (CoppiceException e) {
      // If it was the statement that was stopped, this throws again.
      YieldPoint.pass();
      return false;
    }
  }
}
