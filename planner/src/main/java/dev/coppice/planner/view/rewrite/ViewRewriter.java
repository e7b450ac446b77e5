package dev.coppice.planner.view.rewrite;

import static java.util.Objects.requireNonNull;

import dev.coppice.planner.bind.BoundQuery;
import dev.coppice.planner.expression.Expression;
import dev.coppice.planner.expression.FunctionLibrary;
import dev.coppice.planner.expression.Variable;
import dev.coppice.planner.optimize.predicate.FoldConstants;
import dev.coppice.planner.optimize.predicate.SimplifyOuterJoins;
import dev.coppice.planner.plan.Join;
import dev.coppice.planner.plan.Plan;
import dev.coppice.planner.plan.PlanOptions;
import dev.coppice.planner.plan.Project;
import dev.coppice.planner.plan.Scan;
import dev.coppice.planner.plan.Sort;
import dev.coppice.planner.plan.build.Plans;
import dev.coppice.planner.plan.build.Variables;
import dev.coppice.planner.plan.scan.ViewSplit;
import dev.coppice.planner.view.definition.JoinBlock;
import dev.coppice.planner.view.definition.ViewDefinition;
import dev.coppice.storage.catalog.Snapshot;
import dev.coppice.storage.catalog.ViewFreshness;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** Puts materialized views in place of the parts of one statement that they can answer. */
public final class ViewRewriter {
  /** The new plan, and why views were passed over. */
  public record Result(Plan root, List<String> notes) {}

  private final BoundQuery query;
  private final Plan root;

  private final List<ViewDefinition> views;

  private final PlanOptions options;
  private final RewriteContext context;
  private final SimplifyOuterJoins outerJoins;
  private final Set<String> used = new HashSet<>();
  private final Map<String, String> reasons = new LinkedHashMap<>();

  public ViewRewriter(
      BoundQuery query,
      List<ViewDefinition> views,
      PlanOptions options,
      Snapshot snapshot,
      FunctionLibrary functions) {
    this.query = query;
    this.views = views;
    this.options = options;
    FoldConstants folder = new FoldConstants(functions);
    root = folder.apply(query.root());

    context = new RewriteContext(snapshot, functions, Variables.after(root));
    outerJoins = new SimplifyOuterJoins(folder);
  }

  public Result rewrite() {
    Plan plan = rewritten(root);
    for (ViewDefinition view : views) {
      if (wouldBeExpected(view)) {
        reasons.putIfAbsent(view.name(), "is kept whole, and answers only its own query");
      }
    }
    reasons.keySet().removeAll(used);
    List<String> notes = new ArrayList<>();
    reasons.forEach((view, reason) -> notes.add(passedOver(view, reason)));
    return new Result(used.isEmpty() ? query.root() : plan, notes);
  }

  public static String passedOver(String view, String reason) {
    return "materialized view %s was passed over: it %s".formatted(view, reason);
  }

  /**
   * Whether a view that is kept whole is meant for rewrite, and has tables for the query to share.
   */
  private boolean wouldBeExpected(ViewDefinition view) {
    return view.rollup() == null
        && !view.layout().others().isEmpty()
        && context.snapshot().materializedView(view.name()).policy().rewrites();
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
    return plan instanceof Plan.Grouping grouped ? fromRollup(grouped).orElse(plan) : plan;
  }

  private Optional<Plan> fromWhole(Plan step, ViewDefinition view) {
    ViewFreshness freshness = context.snapshot().viewFreshnessOf(view.name());
    List<Variable> columns = ExactMatchRewrite.columnsOf(step, view).orElse(null);
    try {
      if (columns == null && (freshness.isFresh() || !isNamed(view))) {
        return Optional.empty();
      }
      requireAllowed(view);
      if (columns == null || !freshness.isFresh()) {
        throw RewriteRefusal.notFresh(freshness);
      } else if (!view.layout().orderedBy().isEmpty()
          && step.flatten().anyMatch(Sort.class::isInstance)) {
        throw new RewriteRefusal("keeps its rows in another order");
      } else if (!ExactMatchRewrite.suffice(columns, step, root, query.results())) {
        throw new RewriteRefusal("lacks a column that the query reads");
      }
    } catch (RewriteRefusal reason) {
      note(view, reason);
      return Optional.empty();
    }
    used.add(view.name());
    List<Variable> stored = context.variables().forColumns(view.layout().columns());
    List<Variable> outputs = Plans.distinct(columns);
    return Optional.of(
        new Project(
            Scan.ofView(ViewSplit.ofWhole(view.name(), isNamed(view)), null, stored),
            outputs,
            outputs.stream().<Expression>map(each -> stored.get(columns.indexOf(each))).toList()));
  }

  private Optional<Plan> fromRollup(Plan.Grouping grouped) {
    JoinBlock block = JoinBlock.of(grouped.input());
    List<RollupRewrite> candidates = new ArrayList<>();
    for (ViewDefinition view : views) {
      if (block.tables().stream().anyMatch(scan -> scan.table().equals(view.layout().fact()))) {
        try {
          requireAllowed(view);
          candidates.add(rewriteWith(view, grouped, block));
        } catch (RewriteRefusal reason) {
          note(view, reason);
        }
      }
    }
    if (candidates.isEmpty()) {
      return Optional.empty();
    }
    RollupRewrite best =
        Collections.min(
            candidates,
            Comparator.<RollupRewrite, Boolean>comparing(each -> !each.viewSplit().isNamed())
                .thenComparingLong(RollupRewrite::rowsRead));
    String name = best.viewSplit().view();
    used.add(name);
    String reason =
        best.viewSplit().isNamed()
            ? "could answer, but the query names " + name
            : "would read no fewer rows than " + name;
    candidates.forEach(other -> reasons.put(other.viewSplit().view(), reason));
    return Optional.of(best.toPlan());
  }

  /**
   * A left join whose NULLs a filter removes matches a view's left join, and its inner join too.
   */
  private RollupRewrite rewriteWith(ViewDefinition view, Plan.Grouping grouped, JoinBlock block)
      throws RewriteRefusal {
    JoinBlock simplified =
        block.attachments().isEmpty() ? block : JoinBlock.of(outerJoins.apply(grouped.input()));
    if (simplified.attachments().size() < block.attachments().size()) {
      try {
        return new RollupRewrite(view, grouped, simplified, isNamed(view), context);
      } catch (RewriteRefusal asInnerJoin) {
        // The view may have the left join itself.
      }
    }
    return new RollupRewrite(view, grouped, block, isNamed(view), context);
  }

  private void requireAllowed(ViewDefinition view) throws RewriteRefusal {
    if (isNamed(view)) {
      return;
    } else if (!options.queryRewrite()) {
      throw new RewriteRefusal("is ruled out by NO_REWRITE or query_rewrite_enabled");
    } else if (!context.snapshot().materializedView(view.name()).policy().rewrites()) {
      throw new RewriteRefusal("has DISABLE QUERY REWRITE");
    }
  }

  private boolean isNamed(ViewDefinition view) {
    return query.names().contains(view.name());
  }

  private void note(ViewDefinition view, RewriteRefusal reason) {
    reasons.putIfAbsent(view.name(), requireNonNull(reason.getMessage()));
  }
}
