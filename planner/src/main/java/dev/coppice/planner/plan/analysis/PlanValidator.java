package dev.coppice.planner.plan.analysis;

import dev.coppice.planner.expression.Expression;
import dev.coppice.planner.expression.SharedValue;
import dev.coppice.planner.expression.Variable;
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
import dev.coppice.planner.plan.SharedScan;
import dev.coppice.planner.plan.Sort;
import dev.coppice.planner.plan.Union;
import dev.coppice.planner.plan.Window;
import dev.coppice.planner.plan.WindowCall;
import dev.coppice.planner.plan.With;
import dev.coppice.planner.plan.join.Inequality;
import dev.coppice.planner.plan.join.JoinKey;
import dev.coppice.planner.plan.scan.Restriction;
import dev.coppice.storage.core.error.CoppiceException;
import dev.coppice.storage.core.error.ErrorCode;
import java.util.Collection;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/**
 * Checks that a plan is well formed: each node reads only columns that its inputs give, and each
 * reader of shared rows or of a runtime filter has its source above it. The tests switch it on, so
 * that a faulty pass is named at once.
 */
public final class PlanValidator implements PlanVisitor.LeavesAlike<PlanValidator> {
  public static final boolean IS_ON = Boolean.getBoolean("coppice.validatePlans");

  private final Set<Integer> sharedRows = new HashSet<>();
  private final Set<Integer> runtimeFilters = new HashSet<>();
  private final String pass;

  /** A scalar's definition may stand anywhere until it is hoisted. */
  private final List<Integer> defined;

  private PlanValidator(String pass, Plan root) {
    this.pass = pass;
    this.defined = root.nodesOf(With.class).stream().map(With::id).toList();
  }

  public static void check(String pass, Plan plan, List<Variable> results) {
    new PlanValidator(pass, plan).reads(results.stream(), plan).check(plan);
  }

  private PlanValidator check(Plan node) {
    List<Variable> outputs = node.outputs();
    require(Set.copyOf(outputs).size() == outputs.size(), "repeats a column of", outputs);
    for (Expression part : node.expressions().stream().flatMap(Expression::flatten).toList()) {
      if (part instanceof SharedValue value) {
        require(defined.contains(value.id()), "has no source for", value);
      }
    }
    return node.accept(this);
  }

  @Override
  public PlanValidator visitLeaf(Plan.Leaf leaf) {
    return reads(variablesOf(leaf), List.of());
  }

  @Override
  public PlanValidator visitScan(Scan scan) {
    return restricted(scan);
  }

  @Override
  public PlanValidator visitFileScan(FileScan scan) {
    return restricted(scan);
  }

  private PlanValidator restricted(RestrictedScan scan) {
    for (Restriction each : scan.restrictions()) {
      require(
          !(each instanceof Restriction.ByJoin by) || runtimeFilters.contains(by.runtimeFilter()),
          "has no source for",
          each);
    }
    Set<Variable> stored = scan.positions().keySet();
    return reads(scan.outputs().stream(), stored)
        .reads(scan.restrictions().stream().map(Restriction::column), stored)
        .reads(variablesOf(scan), stored);
  }

  @Override
  public PlanValidator visitSharedScan(SharedScan scan) {
    return require(sharedRows.contains(scan.id()), "has no source for", scan);
  }

  @Override
  public PlanValidator visitFilter(Filter filter) {
    return unary(filter, variablesOf(filter));
  }

  @Override
  public PlanValidator visitProject(Project project) {
    List<Variable> outputs = project.outputs();
    require(project.expressions().size() == outputs.size(), "lacks a value among", outputs);
    return unary(project, variablesOf(project));
  }

  @Override
  public PlanValidator visitJoin(Join join) {
    List<Variable> both =
        Stream.concat(join.left().outputs().stream(), join.right().outputs().stream()).toList();
    reads(variablesOf(join), both)
        .reads(join.outputs().stream().filter(each -> !each.equals(join.mark())), both);
    check(join.right());
    Set<Integer> offered = new HashSet<>();
    for (JoinKey key : join.keys()) {
      reads(key.left().variables().stream(), join.left())
          .reads(key.right().variables().stream(), join.right());
      Stream.ofNullable(key.runtimeFilter()).forEach(filter -> offered.add(filter.id()));
    }
    for (Inequality inequality : join.inequalities()) {
      Stream.ofNullable(inequality.runtimeFilter()).forEach(offered::add);
    }
    return checkWith(runtimeFilters, offered, join.left());
  }

  @Override
  public PlanValidator visitAggregate(Aggregate aggregate) {
    return grouping(aggregate);
  }

  @Override
  public PlanValidator visitGroupingSets(GroupingSets grouping) {
    return reads(grouping.sets().stream().flatMap(List::stream), grouping.keys())
        .grouping(grouping);
  }

  @Override
  public PlanValidator visitWindow(Window window) {
    reads(window.partitionBy().stream(), window.input())
        .reads(window.order().stream().map(Sort.Key::column), window.input());
    return unary(window, window.calls().stream().flatMap(WindowCall::variables));
  }

  @Override
  public PlanValidator visitSort(Sort sort) {
    return unary(sort, sort.keys().stream().map(Sort.Key::column));
  }

  @Override
  public PlanValidator visitLimit(Limit limit) {
    return reads(variablesOf(limit), List.of()).check(limit.input());
  }

  @Override
  public PlanValidator visitGenerate(Generate generate) {
    return check(generate.input());
  }

  @Override
  public PlanValidator visitUnion(Union union) {
    for (int at = 0; at < union.inputs().size(); at++) {
      List<Variable> columns = union.columns().get(at);
      require(columns.size() == union.outputs().size(), "lacks a value among", union.outputs());
      reads(columns.stream(), union.inputs().get(at)).check(union.inputs().get(at));
    }
    return this;
  }

  @Override
  public PlanValidator visitWith(With with) {
    reads(with.columns().stream(), with.definition()).check(with.definition());
    return checkWith(sharedRows, Set.of(with.id()), with.body());
  }

  @Override
  public PlanValidator visitRecursion(Recursion recursion) {
    return checkWith(sharedRows, Set.of(recursion.id()), recursion.union());
  }

  private PlanValidator checkWith(Set<Integer> sources, Set<Integer> added, Plan below) {
    List<Integer> fresh = added.stream().filter(sources::add).toList();
    check(below);
    fresh.forEach(sources::remove);
    return this;
  }

  private PlanValidator grouping(Plan.Grouping node) {
    return unary(
        node,
        Stream.concat(
            node.keys().stream(), node.calls().stream().flatMap(AggregateCall::variables)));
  }

  private PlanValidator unary(Plan.Unary node, Stream<Variable> read) {
    return reads(read, node.input()).check(node.input());
  }

  private static Stream<Variable> variablesOf(Plan node) {
    return node.expressions().stream().flatMap(each -> each.variables().stream());
  }

  private PlanValidator reads(Stream<Variable> read, Plan input) {
    return reads(read, input.outputs());
  }

  private PlanValidator reads(Stream<Variable> read, Collection<Variable> given) {
    Set<Variable> known = new HashSet<>(given);
    read.forEach(each -> require(known.contains(each), "has no source for", each));
    return this;
  }

  private PlanValidator require(boolean holds, String fault, Object subject) {
    if (!holds) {
      throw new CoppiceException(
          ErrorCode.INTERNAL, "after %s the plan %s %s".formatted(pass, fault, subject));
    }
    return this;
  }
}
