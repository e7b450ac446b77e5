package dev.coppice.planner.optimize.projection;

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
import dev.coppice.planner.plan.Plan;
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
import dev.coppice.planner.plan.join.JoinKey;
import dev.coppice.planner.plan.scan.Restriction;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Drops what nothing above reads. Every step comes out as a new object, used in one place. */
public final class PruneColumns {
  private PruneColumns() {}

  /** A plan that gives the needed columns, and as few others as it can. */
  public static Plan apply(Plan plan, Collection<Variable> columns) {
    Set<Variable> needed = new HashSet<>(columns);
    if (plan instanceof Scan scan) {
      return trimScan(scan, needed);
    } else if (plan instanceof Project project) {
      return trimProject(project, needed);
    } else if (plan instanceof Join join) {
      return trimJoin(join, needed);
    } else if (plan instanceof Aggregate aggregate) {
      return trimAggregate(aggregate, needed);
    } else if (plan instanceof GroupingSets grouping) {
      return trimGroupingSets(grouping, needed);
    } else if (plan instanceof Window window) {
      return trimWindow(window, needed);
    } else if (plan instanceof With with) {
      return trimWith(with, needed);
    } else if (plan instanceof SharedScan scan) {
      List<Integer> kept = positionsOf(needed, scan);
      return new SharedScan(
          scan.id(), scan.name(), pick(scan.outputs(), kept), pick(scan.positions(), kept));
    } else if (plan instanceof FileScan scan) {
      List<Integer> kept = positionsOf(needed, scan);
      return new FileScan(
          scan.files(), scan.alias(), pick(scan.outputs(), kept), pick(scan.positions(), kept));
    } else if (plan instanceof Recursion recursion) {
      return recursion.withInputs(
          trimUnion(recursion.union(), Set.copyOf(recursion.outputs())).inputs());
    } else if (plan instanceof Generate generate
        && generate.source() != Generate.Source.SEQUENCE
        && !needed.contains(generate.output())) {
      return apply(generate.input(), needed);
    } else if (plan instanceof Union union) {
      return trimUnion(union, needed);
    } else if (plan instanceof ValueRows values) {
      List<Integer> kept = positionsOf(needed, values);
      return new ValueRows(
          pick(values.outputs(), kept),
          values.rows().stream().map(row -> pick(row, kept)).toList());
    } else if (plan instanceof Series series) {
      return new Series(series.output(), series.first(), series.last(), series.step());
    } else if (plan instanceof SystemScan scan) {
      return new SystemScan(scan.name(), scan.arguments(), scan.outputs());
    } else if (plan instanceof Filter filter) {
      needed.addAll(filter.condition().variables());
    } else if (plan instanceof Sort sort) {
      sort.keys().forEach(key -> needed.add(key.column()));
    }
    return Plans.mapInputs(plan, input -> apply(input, needed));
  }

  private static Plan trimScan(Scan scan, Set<Variable> needed) {
    List<Variable> outputs = pick(scan.outputs(), positionsOf(needed, scan));
    Map<Variable, Integer> positions = new LinkedHashMap<>();
    List<Variable> read = new ArrayList<>(outputs);
    for (Restriction restriction : scan.restrictions()) {
      read.add(restriction.column());
    }
    read.addAll(Logical.and(scan.combinations()).variables());
    for (Variable column : read) {
      positions.put(column, scan.positionOf(column));
    }
    return new Scan(
        scan.table(),
        scan.alias(),
        scan.partition(),
        Collections.unmodifiableMap(positions),
        outputs,
        scan.restrictions(),
        scan.prunes(),
        scan.forcesBitmaps(),
        scan.combinations(),
        scan.viewSplit());
  }

  private static Plan trimProject(Project project, Set<Variable> needed) {
    List<Integer> kept = positionsOf(needed, project);
    List<Variable> outputs = pick(project.outputs(), kept);
    List<Expression> expressions = pick(project.expressions(), kept);
    Plan input =
        apply(
            project.input(),
            expressions.stream().flatMap(expression -> expression.variables().stream()).toList());
    return expressions.equals(outputs) ? input : new Project(input, outputs, expressions);
  }

  private static Plan trimJoin(Join join, Set<Variable> needed) {
    List<Variable> outputs = pick(join.outputs(), positionsOf(needed, join));
    Set<Variable> read = new HashSet<>(outputs);
    read.addAll(join.residual().variables());
    for (JoinKey key : join.keys()) {
      read.addAll(key.left().variables());
      read.addAll(key.right().variables());
    }
    return new Join(
        join.kind(),
        apply(join.left(), read),
        apply(join.right(), read),
        join.keys(),
        join.residual(),
        join.mark(),
        outputs);
  }

  /** The keys stay, read or not, because they decide how many rows there are. */
  private static Plan trimAggregate(Aggregate aggregate, Set<Variable> needed) {
    List<AggregateCall> calls = callsNeeded(aggregate.calls(), needed);
    return new Aggregate(
        inputFor(aggregate.keys(), calls, aggregate.input()),
        aggregate.keys(),
        calls,
        aggregate.isTentative());
  }

  private static Plan trimGroupingSets(GroupingSets grouping, Set<Variable> needed) {
    List<AggregateCall> calls = callsNeeded(grouping.calls(), needed);
    return new GroupingSets(
        inputFor(grouping.keys(), calls, grouping.input()),
        grouping.keys(),
        grouping.keyOutputs(),
        grouping.sets(),
        grouping.setNumber(),
        calls);
  }

  private static List<AggregateCall> callsNeeded(List<AggregateCall> calls, Set<Variable> needed) {
    return calls.stream().filter(call -> needed.contains(call.output())).toList();
  }

  private static Plan inputFor(List<Variable> keys, List<AggregateCall> calls, Plan input) {
    return apply(
        input,
        Stream.concat(keys.stream(), calls.stream().flatMap(AggregateCall::variables)).toList());
  }

  private static Plan trimWindow(Window window, Set<Variable> needed) {
    List<WindowCall> calls =
        window.calls().stream().filter(call -> needed.contains(call.call().output())).toList();
    if (calls.isEmpty()) {
      return apply(window.input(), needed);
    }
    Set<Variable> read = new HashSet<>(needed);
    read.addAll(window.partitionBy());
    window.order().forEach(key -> read.add(key.column()));
    calls.stream().flatMap(WindowCall::variables).forEach(read::add);
    return new Window(apply(window.input(), read), window.partitionBy(), window.order(), calls);
  }

  private static Plan trimWith(With with, Set<Variable> needed) {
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

  private static Plan renumbered(Plan plan, int id, List<Integer> kept) {
    return plan instanceof SharedScan scan && scan.id() == id
        ? new SharedScan(
            id, scan.name(), scan.outputs(), scan.positions().stream().map(kept::indexOf).toList())
        : Plans.mapInputs(plan, input -> renumbered(input, id, kept));
  }

  private static Plan trimUnion(Union union, Set<Variable> needed) {
    List<Integer> kept = positionsOf(needed, union);
    List<List<Variable>> columns = union.columns().stream().map(each -> pick(each, kept)).toList();
    List<Plan> inputs =
        IntStream.range(0, columns.size())
            .mapToObj(branch -> apply(union.inputs().get(branch), columns.get(branch)))
            .toList();
    return new Union(inputs, columns, pick(union.outputs(), kept));
  }

  private static List<Integer> positionsOf(Set<Variable> needed, Plan plan) {
    List<Variable> outputs = plan.outputs();
    List<Integer> positions = new ArrayList<>();
    for (int at = 0; at < outputs.size(); at++) {
      if (needed.contains(outputs.get(at))) {
        positions.add(at);
      }
    }
    return positions;
  }

  private static <T> List<T> pick(List<T> items, List<Integer> positions) {
    List<T> picked = new ArrayList<>(positions.size());
    for (int position : positions) {
      picked.add(items.get(position));
    }
    return List.copyOf(picked);
  }
}
