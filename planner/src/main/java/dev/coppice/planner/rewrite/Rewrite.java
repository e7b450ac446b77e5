package dev.coppice.planner.rewrite;

import static java.util.Objects.requireNonNull;

import dev.coppice.planner.bind.BoundQuery;
import dev.coppice.planner.expression.Expression;
import dev.coppice.planner.expression.FunctionLibrary;
import dev.coppice.planner.expression.Variable;
import dev.coppice.planner.optimize.FoldConstants;
import dev.coppice.planner.optimize.Grouped;
import dev.coppice.planner.optimize.NewVariables;
import dev.coppice.planner.optimize.Plans;
import dev.coppice.planner.optimize.TightenOuterJoins;
import dev.coppice.planner.plan.Division;
import dev.coppice.planner.plan.Join;
import dev.coppice.planner.plan.Plan;
import dev.coppice.planner.plan.PlanOptions;
import dev.coppice.planner.plan.Project;
import dev.coppice.planner.plan.QueryPlan;
import dev.coppice.planner.plan.Scan;
import dev.coppice.planner.plan.Sort;
import dev.coppice.storage.catalog.Coverage;
import dev.coppice.storage.catalog.Snapshot;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** Puts materialized views in place of the parts of one statement that they can answer. */
public final class Rewrite {
  /** The new plan, and why views were passed over. */
  public record Result(Plan root, List<String> notes) {}

  private final Plan root;
  private final List<Variable> results;
  private final List<ViewDefinition> views;
  private final Set<String> names;
  private final PlanOptions options;
  private final Workbench bench;
  private final TightenOuterJoins tightener;
  private final Set<String> used = new HashSet<>();
  private final Map<String, String> reasons = new LinkedHashMap<>();

  private Rewrite(
      BoundQuery query,
      List<ViewDefinition> views,
      PlanOptions options,
      Snapshot snapshot,
      FunctionLibrary functions) {
    this.views = views;
    this.options = options;
    FoldConstants folder = new FoldConstants(functions);
    root = folder.apply(query.root());
    results = query.columns().stream().map(QueryPlan.ResultColumn::variable).toList();
    names = query.names();
    bench = new Workbench(snapshot, functions, new NewVariables(root));
    tightener = new TightenOuterJoins(folder);
  }

  static Result apply(
      BoundQuery query,
      List<ViewDefinition> views,
      PlanOptions options,
      Snapshot snapshot,
      FunctionLibrary functions) {
    Rewrite rewrite = new Rewrite(query, views, options, snapshot, functions);
    Plan plan = rewrite.rewritten(rewrite.root);
    views.stream()
        .filter(rewrite::wouldBeExpected)
        .forEach(
            view ->
                rewrite.reasons.putIfAbsent(
                    view.name(), "is kept whole, and answers only its own query"));
    rewrite.reasons.keySet().removeAll(rewrite.used);
    List<String> notes = new ArrayList<>();
    rewrite.reasons.forEach((view, reason) -> notes.add(passedOver(view, reason)));
    return new Result(rewrite.used.isEmpty() ? query.root() : plan, notes);
  }

  static String passedOver(String view, String reason) {
    return "materialized view %s was passed over: it %s".formatted(view, reason);
  }

  /**
   * Whether a view that is kept whole is meant for rewrite, and has tables for the query to share.
   */
  private boolean wouldBeExpected(ViewDefinition view) {
    return view.rollup() == null
        && !view.layout().others().isEmpty()
        && bench.snapshot().materializedView(view.name()).policy().rewrites();
  }

  private Plan rewritten(Plan step) {
    for (ViewDefinition view : views) {
      Optional<Plan> whole = view.rollup() == null ? fromWhole(step, view) : Optional.empty();
      if (whole.isPresent()) {
        return whole.get();
      }
    }
    Plan plan = Plans.mapInputs(step, this::rewritten);
    if (plan instanceof Join join) {
      // An input that is now a view's rows has only the columns that are read.
      return Plans.join(join.kind(), join.left(), join.right(), join.residual(), join.mark());
    }
    return Grouped.of(plan).flatMap(this::fromRollup).orElse(plan);
  }

  private Optional<Plan> fromWhole(Plan step, ViewDefinition view) {
    Coverage coverage = bench.snapshot().coverageOf(view.name());
    List<Variable> columns = WholeAnswer.columnsOf(step, view).orElse(null);
    try {
      if (columns == null && (coverage.isFresh() || !isNamed(view))) {
        return Optional.empty();
      }
      requireAllowed(view);
      if (columns == null || !coverage.isFresh()) {
        throw new PassedOver(
            coverage.view().refreshed() == null ? "has not been built" : "is stale");
      } else if (!view.layout().orderedBy().isEmpty()
          && step.flatten().anyMatch(Sort.class::isInstance)) {
        throw new PassedOver("keeps its rows in another order");
      } else if (!WholeAnswer.suffice(columns, step, root, results)) {
        throw new PassedOver("lacks a column that the query reads");
      }
    } catch (PassedOver reason) {
      note(view, reason);
      return Optional.empty();
    }
    used.add(view.name());
    List<Variable> stored = bench.variablesFor(view.layout().columns());
    List<Variable> outputs = Plans.distinct(columns);
    return Optional.of(
        new Project(
            Scan.ofView(Division.ofWhole(view.name(), isNamed(view)), null, stored),
            outputs,
            outputs.stream().<Expression>map(each -> stored.get(columns.indexOf(each))).toList()));
  }

  private Optional<Plan> fromRollup(Grouped grouped) {
    Block block = Block.of(grouped.input());
    List<RollupAnswer> answers = new ArrayList<>();
    for (ViewDefinition view : views) {
      if (block.tables().stream().anyMatch(scan -> scan.table().equals(view.layout().fact()))) {
        try {
          requireAllowed(view);
          answers.add(answerOf(view, grouped, block));
        } catch (PassedOver reason) {
          note(view, reason);
        }
      }
    }
    Optional<RollupAnswer> best =
        answers.stream()
            .min(
                Comparator.<RollupAnswer, Boolean>comparing(each -> !each.division().isNamed())
                    .thenComparingLong(RollupAnswer::rowsRead));
    best.ifPresent(
        chosen -> {
          String name = chosen.division().view();
          used.add(name);
          answers.forEach(
              other ->
                  reasons.put(
                      other.division().view(),
                      chosen.division().isNamed()
                          ? "could answer, but the query names " + name
                          : "would read no fewer rows than " + name));
        });
    return best.map(RollupAnswer::toPlan);
  }

  /**
   * A left join whose NULLs a filter removes matches a view's left join, and its inner join too.
   */
  private RollupAnswer answerOf(ViewDefinition view, Grouped grouped, Block block)
      throws PassedOver {
    Block tight =
        block.attachments().isEmpty() ? block : Block.of(tightener.apply(grouped.input()));
    if (tight.attachments().size() < block.attachments().size()) {
      try {
        return new RollupAnswer(view, grouped, tight, isNamed(view), bench);
      } catch (PassedOver asInnerJoin) {
        // The view may have the left join itself.
      }
    }
    return new RollupAnswer(view, grouped, block, isNamed(view), bench);
  }

  private void requireAllowed(ViewDefinition view) throws PassedOver {
    if (isNamed(view)) {
      return;
    } else if (!options.queryRewrite()) {
      throw new PassedOver("is ruled out by NO_REWRITE or query_rewrite_enabled");
    } else if (!bench.snapshot().materializedView(view.name()).policy().rewrites()) {
      throw new PassedOver("has DISABLE QUERY REWRITE");
    }
  }

  private boolean isNamed(ViewDefinition view) {
    return names.contains(view.name());
  }

  private void note(ViewDefinition view, PassedOver reason) {
    reasons.putIfAbsent(view.name(), requireNonNull(reason.getMessage()));
  }
}
