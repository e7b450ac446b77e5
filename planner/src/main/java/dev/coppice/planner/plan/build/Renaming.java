package dev.coppice.planner.plan.build;

import static dev.coppice.planner.list.ShortLists.mapList;

import dev.coppice.planner.expression.Expression;
import dev.coppice.planner.expression.Literal;
import dev.coppice.planner.expression.Variable;
import dev.coppice.planner.expression.WindowFrame;
import dev.coppice.planner.plan.Aggregate;
import dev.coppice.planner.plan.AggregateCall;
import dev.coppice.planner.plan.FileScan;
import dev.coppice.planner.plan.Filter;
import dev.coppice.planner.plan.Generate;
import dev.coppice.planner.plan.GroupingSets;
import dev.coppice.planner.plan.Join;
import dev.coppice.planner.plan.Limit;
import dev.coppice.planner.plan.Plan;
import dev.coppice.planner.plan.Plan.RestrictedScan;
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
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * Replaces the variables of a plan that is not yet optimized. As a visitor it renames one node, and
 * leaves that node's inputs as they are.
 */
public final class Renaming implements PlanVisitor<Plan> {
  private final UnaryOperator<Variable> rename;
  private final Map<Integer, Integer> sharedIds = new HashMap<>();

  public Renaming(UnaryOperator<Variable> rename) {
    this.rename = rename;
  }

  /**
   * Renames a plan into a copy, which defines new variables and reads the same ones from outside.
   */
  public static Renaming toCopyOf(Plan original, Variables variables) {
    Map<Variable, Variable> copies = new HashMap<>();
    Renaming renaming = new Renaming(variable -> copies.getOrDefault(variable, variable));
    for (Plan node : original.flatten().toList()) {
      node.outputs().forEach(column -> copies.computeIfAbsent(column, variables::copyOf));
      Plans.sharedIdOf(node).forEach(id -> renaming.sharedIds.put(id, variables.newSharedId()));
    }
    return renaming;
  }

  /** Every variable that this one node reads or defines. */
  public static Set<Variable> mentionsOf(Plan node) {
    Set<Variable> mentions = new LinkedHashSet<>();
    node.accept(
        new Renaming(
            variable -> {
              mentions.add(variable);
              return variable;
            }));
    return mentions;
  }

  /** Renames a node and all those below it. */
  public Plan deep(Plan node) {
    return Plans.mapInputs(node, this::deep).accept(this);
  }

  @Override
  public Plan visitScan(Scan scan) {
    List<Variable> outputs = of(scan.outputs());
    return new Scan(scan.source(), outputs, positionsOf(scan), scan.access())
        .mapExpressions(this::of);
  }

  private Map<Variable, Integer> positionsOf(RestrictedScan scan) {
    Map<Variable, Integer> positions = new LinkedHashMap<>();
    scan.positions().forEach((column, position) -> positions.put(rename.apply(column), position));
    return positions;
  }

  @Override
  public Plan visitSharedScan(SharedScan scan) {
    return new SharedScan(idOf(scan.id()), scan.name(), of(scan.outputs()), scan.positions());
  }

  @Override
  public Plan visitFileScan(FileScan scan) {
    return scan.withColumns(of(scan.outputs()), positionsOf(scan)).mapExpressions(this::of);
  }

  @Override
  public Plan visitSystemScan(SystemScan scan) {
    return new SystemScan(scan.name(), scan.arguments(), of(scan.outputs()));
  }

  @Override
  public Plan visitSeries(Series series) {
    return new Series(rename.apply(series.output()), series.first(), series.last(), series.step());
  }

  @Override
  public Plan visitValueRows(ValueRows values) {
    return new ValueRows(of(values.outputs()), values.rows());
  }

  @Override
  public Plan visitFilter(Filter filter) {
    return filter.mapExpressions(this::of);
  }

  @Override
  public Plan visitProject(Project project) {
    return new Project(project.input(), of(project.outputs()), project.expressions())
        .mapExpressions(this::of);
  }

  /** The outputs are taken from the inputs again, which may have gained columns. */
  @Override
  public Plan visitJoin(Join join) {
    Join renamed = join.mapExpressions(this::of);
    return Plans.join(join.kind(), join.left(), join.right(), Literal.TRUE, orNull(join.mark()))
        .withCondition(renamed.keys(), renamed.residual(), renamed.inequalities());
  }

  @Override
  public Plan visitAggregate(Aggregate group) {
    return new Aggregate(
        group.input(), of(group.keys()), calls(group.calls()), group.isTentative());
  }

  @Override
  public Plan visitGroupingSets(GroupingSets group) {
    return new GroupingSets(
        group.input(),
        of(group.keys()),
        of(group.keyOutputs()),
        mapList(group.sets(), this::of),
        rename.apply(group.setNumber()),
        calls(group.calls()));
  }

  @Override
  public Plan visitWindow(Window window) {
    return new Window(
        window.input(),
        of(window.partitionBy()),
        keys(window.order()),
        mapList(
            window.calls(),
            each -> new WindowCall(of(each.call()), of(each.frame()), each.ignoresNulls())));
  }

  @Override
  public Plan visitSort(Sort sort) {
    return new Sort(sort.input(), keys(sort.keys()));
  }

  @Override
  public Plan visitLimit(Limit limit) {
    return limit;
  }

  @Override
  public Plan visitGenerate(Generate each) {
    return new Generate(each.input(), rename.apply(each.output()), each.source(), each.sequence());
  }

  @Override
  public Union visitUnion(Union union) {
    return new Union(union.inputs(), mapList(union.columns(), this::of), of(union.outputs()));
  }

  @Override
  public Plan visitWith(With with) {
    return new With(
        idOf(with.id()),
        with.name(),
        with.definition(),
        of(with.columns()),
        with.body(),
        with.mayBeInlined());
  }

  @Override
  public Plan visitRecursion(Recursion each) {
    return new Recursion(idOf(each.id()), each.name(), visitUnion(each.union()), each.distinct());
  }

  private int idOf(int id) {
    return sharedIds.getOrDefault(id, id);
  }

  public Expression of(Expression expression) {
    return expression.rewrite(
        each -> each instanceof Variable column ? rename.apply(column) : each);
  }

  public List<Variable> of(List<Variable> columns) {
    return mapList(columns, rename);
  }

  public AggregateCall of(AggregateCall call) {
    return new AggregateCall(
        rename.apply(call.output()),
        call.function(),
        of(call.arguments()),
        call.distinct(),
        orNull(call.filter()),
        keys(call.order()));
  }

  public WindowFrame of(WindowFrame frame) {
    return new WindowFrame(
        frame.unit(),
        new WindowFrame.Edge(frame.start().side(), orNull(frame.start().offset())),
        new WindowFrame.Edge(frame.end().side(), orNull(frame.end().offset())),
        frame.exclusion());
  }

  public List<Sort.Key> keys(List<Sort.Key> keys) {
    return mapList(
        keys, key -> new Sort.Key(rename.apply(key.column()), key.descending(), key.nullsFirst()));
  }

  public List<AggregateCall> calls(List<AggregateCall> calls) {
    return mapList(calls, this::of);
  }

  private @Nullable Variable orNull(@Nullable Variable column) {
    return column == null ? null : rename.apply(column);
  }
}
