package dev.coppice.planner.plan.analysis;

import static dev.coppice.planner.list.ShortLists.mapList;
import static dev.coppice.planner.plan.Origin.Nullability.NOT_NULL;
import static dev.coppice.planner.plan.Origin.Nullability.NULLABLE;
import static dev.coppice.planner.plan.Origin.Nullability.UNKNOWN;

import com.google.common.collect.Lists;
import dev.coppice.planner.expression.Case;
import dev.coppice.planner.expression.Cast;
import dev.coppice.planner.expression.Expression;
import dev.coppice.planner.expression.Literal;
import dev.coppice.planner.expression.Not;
import dev.coppice.planner.expression.Variable;
import dev.coppice.planner.function.FunctionTrait;
import dev.coppice.planner.plan.Aggregate;
import dev.coppice.planner.plan.AggregateCall;
import dev.coppice.planner.plan.Filter;
import dev.coppice.planner.plan.Generate;
import dev.coppice.planner.plan.GroupingSets;
import dev.coppice.planner.plan.Join;
import dev.coppice.planner.plan.Limit;
import dev.coppice.planner.plan.Origin;
import dev.coppice.planner.plan.Origin.Nullability;
import dev.coppice.planner.plan.Plan;
import dev.coppice.planner.plan.PlanVisitor;
import dev.coppice.planner.plan.Project;
import dev.coppice.planner.plan.QueryPlan.ResultColumn;
import dev.coppice.planner.plan.Recursion;
import dev.coppice.planner.plan.Scan;
import dev.coppice.planner.plan.Series;
import dev.coppice.planner.plan.SharedScan;
import dev.coppice.planner.plan.Sort;
import dev.coppice.planner.plan.Union;
import dev.coppice.planner.plan.ValueRows;
import dev.coppice.planner.plan.Window;
import dev.coppice.planner.plan.WindowCall;
import dev.coppice.planner.plan.With;
import dev.coppice.planner.plan.join.JoinKind;
import dev.coppice.storage.catalog.Snapshot;
import dev.coppice.storage.catalog.table.Column;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * Finds the {@link Origin} of a result's columns, in one pass from the scans upward. It reads the
 * plan as it was bound, so that no rewrite changes what it says.
 */
public final class Lineage implements PlanVisitor.LeavesAlike<Map<Variable, Origin>> {
  private final Snapshot snapshot;

  /** As of the last step visited: an outer join changes what is known of its inputs' columns. */
  private final Map<Variable, Origin> origins = new HashMap<>();

  private final Map<Integer, List<Variable>> shared = new HashMap<>();

  private Lineage(Snapshot snapshot) {
    this.snapshot = snapshot;
  }

  /** The same columns, with their origins. */
  public static List<ResultColumn> trace(Plan root, List<ResultColumn> columns, Snapshot snapshot) {
    Lineage lineage = new Lineage(snapshot);
    root.nodesOf(With.class).forEach(with -> lineage.shared.put(with.id(), with.columns()));
    lineage.visit(root);
    return mapList(
        columns,
        each -> new ResultColumn(each.name(), each.variable(), lineage.of(each.variable())));
  }

  /** Each visit gives the origins of the columns that its node defines or changes. */
  private void visit(Plan node) {
    for (Plan input : node.inputs()) {
      visit(input);
    }
    origins.putAll(node.accept(this));
  }

  @Override
  public Map<Variable, Origin> visitLeaf(Plan.Leaf leaf) {
    return Map.of();
  }

  @Override
  public Map<Variable, Origin> visitScan(Scan scan) {
    if (scan.source().readsView()) {
      return Map.of();
    }
    List<Column> columns = scan.tableIn(snapshot).columns();
    // Most columns are never asked about, so they are not worth a map of their own.
    scan.positions()
        .forEach(
            (column, at) -> {
              if (at != Scan.ROW_ID) {
                origins.put(column, Origin.of(scan.table(), columns.get(at)));
              }
            });
    return Map.of();
  }

  /** A recursive step reads rows of unknown origin, so what comes of it holds for every round. */
  @Override
  public Map<Variable, Origin> visitSharedScan(SharedScan scan) {
    List<Variable> columns = shared.get(scan.id());
    return columns == null
        ? Map.of()
        : mix(scan.outputs(), List.of(Lists.transform(scan.positions(), columns::get)));
  }

  @Override
  public Map<Variable, Origin> visitSeries(Series series) {
    return Map.of(series.output(), Origin.computed(NOT_NULL));
  }

  @Override
  public Map<Variable, Origin> visitValueRows(ValueRows values) {
    return mix(values.outputs(), values.rows());
  }

  @Override
  public Map<Variable, Origin> visitFilter(Filter filter) {
    return Map.of();
  }

  @Override
  public Map<Variable, Origin> visitProject(Project project) {
    return mix(project.outputs(), List.of(project.expressions()));
  }

  @Override
  public Map<Variable, Origin> visitJoin(Join join) {
    Map<Variable, Origin> changed = new HashMap<>();
    if (join.kind().padsLeft()) {
      join.left().outputs().forEach(column -> changed.put(column, of(column).orNull()));
    }
    if (join.kind().padsRight()) {
      join.right().outputs().forEach(column -> changed.put(column, of(column).orNull()));
    }
    if (join.mark() != null && join.kind() == JoinKind.MARK_EXISTS) {
      changed.put(join.mark(), Origin.computed(NOT_NULL));
    }
    return changed;
  }

  @Override
  public Map<Variable, Origin> visitAggregate(Aggregate aggregate) {
    return ofCalls(aggregate.calls(), !aggregate.keys().isEmpty());
  }

  @Override
  public Map<Variable, Origin> visitGroupingSets(GroupingSets grouping) {
    Map<Variable, Origin> defined = mix(grouping.keyOutputs(), List.of(grouping.keys()));
    Set<Variable> alwaysThere = grouping.keysInEverySet().keySet();
    defined.replaceAll((key, origin) -> alwaysThere.contains(key) ? origin : origin.orNull());
    defined.putAll(ofCalls(grouping.calls(), !grouping.sets().contains(List.of())));
    defined.put(grouping.setNumber(), Origin.computed(NOT_NULL));
    return defined;
  }

  @Override
  public Map<Variable, Origin> visitWindow(Window window) {
    return ofCalls(Lists.transform(window.calls(), WindowCall::call), /* hasRows= */ false);
  }

  @Override
  public Map<Variable, Origin> visitSort(Sort sort) {
    return Map.of();
  }

  @Override
  public Map<Variable, Origin> visitLimit(Limit limit) {
    return Map.of();
  }

  @Override
  public Map<Variable, Origin> visitGenerate(Generate generate) {
    return Map.of(generate.output(), Origin.computed(NOT_NULL));
  }

  @Override
  public Map<Variable, Origin> visitUnion(Union union) {
    return mix(union.outputs(), union.columns());
  }

  @Override
  public Map<Variable, Origin> visitWith(With with) {
    return Map.of();
  }

  @Override
  public Map<Variable, Origin> visitRecursion(Recursion recursion) {
    return visitUnion(recursion.union());
  }

  /** For outputs that take their values from any of these rows. */
  private Map<Variable, Origin> mix(
      List<Variable> outputs, List<? extends List<? extends Expression>> rows) {
    Map<Variable, Origin> defined = new HashMap<>();
    for (List<? extends Expression> row : rows) {
      for (int at = 0; at < outputs.size(); at++) {
        defined.merge(outputs.get(at), of(row.get(at)), Origin::or);
      }
    }
    return defined;
  }

  private Map<Variable, Origin> ofCalls(List<AggregateCall> calls, boolean hasRows) {
    Map<Variable, Origin> defined = new HashMap<>();
    calls.forEach(
        call -> defined.put(call.output(), Origin.computed(nullabilityOf(call, hasRows))));
    return defined;
  }

  private Nullability nullabilityOf(AggregateCall call, boolean hasRows) {
    if (call.function().is(FunctionTrait.NEVER_NULL)) {
      return NOT_NULL;
    } else if (call.function().is(FunctionTrait.KEEPS_NOT_NULL)) {
      return hasRows && call.filter() == null ? anyOf(call.arguments()) : NULLABLE;
    }
    return anyOf(call.arguments()).or(UNKNOWN);
  }

  private Origin of(Expression value) {
    if (value instanceof Variable variable) {
      return origins.getOrDefault(variable, Origin.UNKNOWN);
    } else if (value instanceof Cast cast && cast.type().equals(cast.operand().type())) {
      return of(cast.operand());
    }
    return Origin.computed(nullabilityOf(value));
  }

  private Nullability nullabilityOf(Expression value) {
    if (value instanceof Literal literal) {
      return literal.value() == null ? NULLABLE : NOT_NULL;
    } else if (ExpressionTrait.NEVER_NULL.holdsFor(value)) {
      return NOT_NULL;
    } else if (value instanceof Case choice) {
      return nullabilityOf(choice);
    }
    boolean followsOperands = ExpressionTrait.KEEPS_NOT_NULL.holdsFor(value);
    return anyOf(value.operands()).or(followsOperands ? NOT_NULL : UNKNOWN);
  }

  private Nullability nullabilityOf(Case choice) {
    Nullability all = of(choice.otherwise()).nullability();
    for (Case.When branch : choice.branches()) {
      // This is how COALESCE arrives.
      if (!branch.condition().equals(Not.isNull(branch.result()))) {
        all = all.or(of(branch.result()).nullability());
      }
    }
    return all;
  }

  private Nullability anyOf(List<? extends Expression> values) {
    Nullability all = NOT_NULL;
    for (Expression value : values) {
      all = all.or(of(value).nullability());
    }
    return all;
  }
}
