package dev.coppice.planner.optimize.projection;

import static dev.coppice.planner.list.ShortLists.filterList;
import static dev.coppice.planner.list.ShortLists.mapList;

import com.google.common.collect.Maps;
import dev.coppice.planner.expression.Expression;
import dev.coppice.planner.expression.Logical;
import dev.coppice.planner.expression.Variable;
import dev.coppice.planner.optimize.cte.CteUsage;
import dev.coppice.planner.plan.Aggregate;
import dev.coppice.planner.plan.AggregateCall;
import dev.coppice.planner.plan.FileScan;
import dev.coppice.planner.plan.Filter;
import dev.coppice.planner.plan.Generate;
import dev.coppice.planner.plan.GroupingSets;
import dev.coppice.planner.plan.Join;
import dev.coppice.planner.plan.Limit;
import dev.coppice.planner.plan.Plan;
import dev.coppice.planner.plan.PlanVisitor;
import dev.coppice.planner.plan.Project;
import dev.coppice.planner.plan.Recursion;
import dev.coppice.planner.plan.Scan;
import dev.coppice.planner.plan.Series;
import dev.coppice.planner.plan.SharedScan;
import dev.coppice.planner.plan.Sort;
import dev.coppice.planner.plan.SystemScan;
import dev.coppice.planner.plan.Union;
import dev.coppice.planner.plan.ValueRows;
import dev.coppice.planner.plan.Window;
import dev.coppice.planner.plan.WindowCall;
import dev.coppice.planner.plan.With;
import dev.coppice.planner.plan.build.Plans;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/**
 * Drops the columns that nothing above reads. Every node comes out as a new object, used in one
 * place.
 */
public final class PruneColumns implements PlanVisitor<Plan> {
  private final Set<Variable> needed;

  private PruneColumns(Collection<Variable> needed) {
    this.needed = new HashSet<>(needed);
  }

  /** A plan that gives the needed columns, and as few others as it can. */
  public static Plan apply(Plan plan, Collection<Variable> needed) {
    return plan.accept(new PruneColumns(needed));
  }

  @Override
  public Plan visitScan(Scan scan) {
    List<Variable> outputs = pick(scan.outputs(), neededOf(scan));
    List<Variable> read = new ArrayList<>(outputs);
    scan.restrictions().forEach(restriction -> read.add(restriction.column()));
    read.addAll(Logical.and(scan.combinations()).variables());
    return new Scan(scan.source(), outputs, Maps.toMap(read, scan::positionOf), scan.access());
  }

  @Override
  public Plan visitSharedScan(SharedScan scan) {
    List<Integer> kept = neededOf(scan);
    return new SharedScan(
        scan.id(), scan.name(), pick(scan.outputs(), kept), pick(scan.positions(), kept));
  }

  @Override
  public Plan visitFileScan(FileScan scan) {
    List<Variable> outputs = pick(scan.outputs(), neededOf(scan));
    List<Variable> read = new ArrayList<>(outputs);
    scan.restrictions().forEach(restriction -> read.add(restriction.column()));
    return scan.withColumns(outputs, Maps.toMap(read, scan::positionOf));
  }

  @Override
  public Plan visitSystemScan(SystemScan scan) {
    return new SystemScan(scan.name(), scan.arguments(), scan.outputs());
  }

  @Override
  public Plan visitSeries(Series series) {
    return new Series(series.output(), series.first(), series.last(), series.step());
  }

  @Override
  public Plan visitValueRows(ValueRows values) {
    List<Integer> kept = neededOf(values);
    return new ValueRows(
        pick(values.outputs(), kept), mapList(values.rows(), row -> pick(row, kept)));
  }

  @Override
  public Plan visitFilter(Filter filter) {
    return withInputsPruned(filter);
  }

  @Override
  public Plan visitProject(Project project) {
    List<Integer> kept = neededOf(project);
    List<Variable> outputs = pick(project.outputs(), kept);
    List<Expression> expressions = pick(project.expressions(), kept);
    Plan input =
        apply(
            project.input(),
            expressions.stream().flatMap(each -> each.variables().stream()).toList());
    return expressions.equals(outputs) ? input : new Project(input, outputs, expressions);
  }

  @Override
  public Plan visitJoin(Join join) {
    List<Variable> outputs = pick(join.outputs(), neededOf(join));
    return new PruneColumns(outputs).withInputsPruned(join.withOutputs(outputs));
  }

  @Override
  public Plan visitAggregate(Aggregate aggregate) {
    return pruneGrouping(aggregate);
  }

  @Override
  public Plan visitGroupingSets(GroupingSets grouping) {
    return pruneGrouping(grouping);
  }

  /** The keys stay, read or not, because they decide how many rows there are. */
  private Plan pruneGrouping(Plan.Grouping grouping) {
    List<AggregateCall> calls =
        filterList(grouping.calls(), call -> needed.contains(call.output()));
    List<Variable> read = new ArrayList<>(grouping.keys());
    calls.forEach(call -> call.variables().forEach(read::add));
    return grouping.with(apply(grouping.input(), read), calls);
  }

  @Override
  public Plan visitWindow(Window window) {
    List<WindowCall> calls =
        filterList(window.calls(), call -> needed.contains(call.call().output()));
    if (calls.isEmpty()) {
      return apply(window.input(), needed);
    }
    Set<Variable> read = Set.copyOf(needed);
    needed.addAll(window.partitionBy());
    window.order().forEach(key -> needed.add(key.column()));
    calls.stream().flatMap(WindowCall::variables).forEach(needed::add);
    return window.pruned(apply(window.input(), needed), calls, read);
  }

  @Override
  public Plan visitSort(Sort sort) {
    sort.keys().forEach(key -> needed.add(key.column()));
    return withInputsPruned(sort);
  }

  @Override
  public Plan visitLimit(Limit limit) {
    return withInputsPruned(limit);
  }

  /** A sequence advances whether or not its value is read. */
  @Override
  public Plan visitGenerate(Generate generate) {
    return generate.source() == Generate.Source.SEQUENCE || needed.contains(generate.output())
        ? withInputsPruned(generate)
        : apply(generate.input(), needed);
  }

  @Override
  public Plan visitUnion(Union union) {
    List<Integer> kept = neededOf(union);
    List<List<Variable>> columns = mapList(union.columns(), each -> pick(each, kept));
    List<Plan> inputs = new ArrayList<>();
    for (Plan input : union.inputs()) {
      inputs.add(apply(input, columns.get(inputs.size())));
    }
    return new Union(List.copyOf(inputs), columns, pick(union.outputs(), kept));
  }

  @Override
  public Plan visitRecursion(Recursion recursion) {
    return recursion.withInputs(apply(recursion.union(), recursion.outputs()).inputs());
  }

  @Override
  public Plan visitWith(With with) {
    Plan body = apply(with.body(), needed);
    if (CteUsage.isReadAsValue(with.id(), body)) {
      return with.withInputs(List.of(apply(with.definition(), with.columns()), body));
    }
    List<SharedScan> readers = CteUsage.scansOf(with.id(), body);
    if (readers.isEmpty()) {
      return body;
    }
    List<Integer> kept =
        readers.stream().flatMap(scan -> scan.positions().stream()).distinct().sorted().toList();
    List<Variable> columns = pick(with.columns(), kept);
    return new With(
        with.id(),
        with.name(),
        apply(with.definition(), columns),
        columns,
        renumbered(body, with.id(), kept));
  }

  /** For a node that passes its inputs' columns on. */
  private Plan withInputsPruned(Plan node) {
    node.expressions().forEach(each -> needed.addAll(each.variables()));
    return Plans.mapInputs(node, input -> apply(input, needed));
  }

  /** The positions of the needed columns among a node's outputs. */
  private List<Integer> neededOf(Plan node) {
    List<Variable> outputs = node.outputs();
    List<Integer> positions = new ArrayList<>();
    for (int at = 0; at < outputs.size(); at++) {
      if (needed.contains(outputs.get(at))) {
        positions.add(at);
      }
    }
    return positions;
  }

  private static Plan renumbered(Plan plan, int id, List<Integer> kept) {
    return plan instanceof SharedScan scan && scan.id() == id
        ? new SharedScan(id, scan.name(), scan.outputs(), mapList(scan.positions(), kept::indexOf))
        : Plans.mapInputs(plan, input -> renumbered(input, id, kept));
  }

  private static <T> List<T> pick(List<T> items, List<Integer> positions) {
    List<T> picked = new ArrayList<>(positions.size());
    for (int position : positions) {
      picked.add(items.get(position));
    }
    return List.copyOf(picked);
  }
}
