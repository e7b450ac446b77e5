package dev.coppice.planner.decorrelate;

import dev.coppice.planner.expression.Case;
import dev.coppice.planner.expression.Expression;
import dev.coppice.planner.expression.Literal;
import dev.coppice.planner.expression.Logical;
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
import dev.coppice.planner.plan.Plan;
import dev.coppice.planner.plan.PlanVisitor;
import dev.coppice.planner.plan.Project;
import dev.coppice.planner.plan.Recursion;
import dev.coppice.planner.plan.SharedScan;
import dev.coppice.planner.plan.Sort;
import dev.coppice.planner.plan.Union;
import dev.coppice.planner.plan.Window;
import dev.coppice.planner.plan.With;
import dev.coppice.planner.plan.build.BoundRelation;
import dev.coppice.planner.plan.build.Expressions;
import dev.coppice.planner.plan.build.Plans;
import dev.coppice.planner.plan.build.Renaming;
import dev.coppice.planner.plan.build.Variables;
import dev.coppice.planner.plan.join.JoinKind;
import dev.coppice.storage.core.error.CoppiceException;
import dev.coppice.storage.core.error.ErrorCode;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;

/**
 * Computes a correlated subquery for all outer rows at once (Neumann and Kemper, "Unnesting
 * Arbitrary Queries"). The domain is the distinct values of the outer variables. It is joined in
 * below the lowest nodes that read them, and every node above carries its columns along: as more
 * keys in a grouping or a window, and as more equalities in a join.
 *
 * @param values its fields are the outer variables, and its rows have their values
 */
record DomainDecorrelator(BoundRelation values, Correlation outer, Variables variables)
    implements PlanVisitor.LeavesAlike<DomainDecorrelator.Rows> {
  /**
   * The rows of a node for every value of the domain.
   *
   * @param keys for each outer variable, the column that tells which of its values a row is for
   */
  record Rows(Plan plan, List<Variable> keys) {}

  private Rows read() {
    BoundRelation copy = values.copy(variables);
    return new Rows(Aggregate.of(copy.plan(), copy.fields(), List.of()), copy.fields());
  }

  Rows rowsOf(Plan node) {
    if (!outer.isReadBy(node)) {
      Rows domain = read();
      return new Rows(
          Plans.join(JoinKind.INNER, node, domain.plan(), Literal.TRUE, null), domain.keys());
    }
    return node.accept(this);
  }

  @Override
  public Rows visitLeaf(Plan.Leaf leaf) {
    throw new IllegalStateException("a leaf reads no outer variable");
  }

  @Override
  public Rows visitSharedScan(SharedScan scan) {
    List<Variable> keys = variables.copiesOf(values.fields());
    List<Variable> columns = Plans.concat(scan.outputs(), keys);
    return new Rows(SharedScan.full(scan.id(), scan.name(), columns), keys);
  }

  @Override
  public Rows visitFilter(Filter filter) {
    return passing(filter);
  }

  @Override
  public Rows visitSort(Sort sort) {
    return passing(sort);
  }

  @Override
  public Rows visitGenerate(Generate generate) {
    return passing(generate);
  }

  @Override
  public Rows visitLimit(Limit limit) {
    throw new IllegalStateException("CorrelatedLimits has replaced every correlated limit");
  }

  @Override
  public Rows visitRecursion(Recursion recursion) {
    throw new IllegalStateException("a recursive WITH cannot see an outer query");
  }

  @Override
  public Rows visitProject(Project project) {
    Rows input = rowsOf(project.input());
    return new Rows(
        Correlation.extending(project, input.plan()).accept(toKeys(input)), input.keys());
  }

  @Override
  public Rows visitAggregate(Aggregate group) {
    return group.keys().isEmpty() ? totals(group) : groupsOf(group);
  }

  @Override
  public Rows visitWindow(Window window) {
    Rows input = rowsOf(window.input());
    List<Variable> partition = Plans.concat(input.keys(), window.partitionBy());
    return new Rows(
        new Window(input.plan(), partition, window.order(), window.calls()), input.keys());
  }

  /** For a node that passes the columns of its input on. */
  private Rows passing(Plan.Unary node) {
    Rows input = rowsOf(node.input());
    return new Rows(node.withInputs(List.of(input.plan())).accept(toKeys(input)), input.keys());
  }

  private Renaming toKeys(Rows rows) {
    return new Renaming(
        variable ->
            outer.isOuter(variable)
                ? rows.keys().get(values.fields().indexOf(variable))
                : variable);
  }

  @Override
  public Rows visitJoin(Join join) {
    JoinKind kind = join.kind();
    if (kind == JoinKind.RIGHT
        || (kind == JoinKind.INNER
            && !outer.isReadBy(join.left())
            && outer.isReadBy(join.right()))) {
      return visitJoin(
          Plans.join(
              kind.mirrored().orElseThrow(), join.right(), join.left(), join.residual(), null));
    }
    Rows left = rowsOf(join.left());
    if (kind != JoinKind.FULL && !outer.isReadBy(join.right())) {
      Expression condition = toKeys(left).of(join.residual());
      return new Rows(
          Plans.join(kind, left.plan(), join.right(), condition, join.mark()), left.keys());
    }
    Rows right = rowsOf(join.right());
    List<Expression> terms = new ArrayList<>(Expressions.same(left.keys(), right.keys()));
    terms.add(toKeys(left).of(join.residual()));
    Plan joined = Plans.join(kind, left.plan(), right.plan(), Logical.and(terms), join.mark());
    if (kind != JoinKind.FULL) {
      return new Rows(joined, left.keys());
    }
    List<Variable> keys = variables.copiesOf(left.keys());
    List<Expression> either =
        IntStream.range(0, keys.size())
            .mapToObj(at -> orElse(left.keys().get(at), right.keys().get(at)))
            .toList();
    return new Rows(Plans.extend(joined, keys, either), keys);
  }

  /** A correlated definition gains the domain's columns, and so do its readers. */
  @Override
  public Rows visitWith(With with) {
    Rows definition =
        outer.isReadBy(with.definition())
            ? rowsOf(with.definition())
            : new Rows(with.definition(), List.of());
    Rows body = rowsOf(with.body());
    List<Variable> columns = Plans.concat(with.columns(), definition.keys());
    return new Rows(
        new With(with.id(), with.name(), definition.plan(), columns, body.plan()), body.keys());
  }

  @Override
  public Rows visitUnion(Union union) {
    List<Rows> inputs = union.inputs().stream().map(this::rowsOf).toList();
    List<Variable> keys = variables.copiesOf(values.fields());
    List<BoundRelation> branches = new ArrayList<>();
    for (Rows input : inputs) {
      List<Variable> own = union.columns().get(branches.size());
      branches.add(new BoundRelation(input.plan(), Plans.concat(own, input.keys())));
    }
    return new Rows(BoundRelation.union(branches, Plans.concat(union.outputs(), keys)), keys);
  }

  /** The groups of each value of the domain that has any rows. */
  Rows groupsOf(Aggregate group) {
    Rows input = rowsOf(group.input());
    return new Rows(
        group.withKeys(input.plan(), Plans.concat(input.keys(), group.keys())), input.keys());
  }

  /** A total has its row even for a value that has no rows. */
  private Rows totals(Aggregate total) {
    List<Variable> found = variables.copiesOf(total.outputs());
    Renaming toFound =
        new Renaming(
            each ->
                total.outputs().contains(each) ? found.get(total.outputs().indexOf(each)) : each);
    List<AggregateCall> calls = total.calls().stream().map(toFound::of).toList();
    Rows groups = groupsOf(Aggregate.of(total.input(), List.of(), calls));
    Rows domain = read();
    Expression same = Logical.and(Expressions.same(domain.keys(), groups.keys()));
    Plan joined = Plans.join(JoinKind.LEFT, domain.plan(), groups.plan(), same, null);
    return new Rows(
        Plans.extend(
            joined, total.outputs(), calls.stream().map(DomainDecorrelator::orOfNoRows).toList()),
        domain.keys());
  }

  /** The value of a call whose group may be missing. Over no rows only counts are not NULL. */
  static Expression orOfNoRows(AggregateCall call) {
    return call.function().is(FunctionTrait.ZERO_FOR_NO_ROWS)
        ? orElse(call.output(), Literal.of(0L))
        : call.output();
  }

  private static Expression orElse(Variable value, Expression otherwise) {
    return Case.of(Not.isNull(value), value, otherwise, value.type());
  }

  @Override
  public Rows visitGroupingSets(GroupingSets group) {
    Rows input = rowsOf(group.input());
    if (group.sets().contains(List.of())) {
      throw new CoppiceException(
          ErrorCode.UNSUPPORTED,
          "a grand total of ROLLUP, CUBE or GROUPING SETS is not supported in a correlated subquery; use UNION ALL");
    }
    List<Variable> keys = variables.copiesOf(input.keys());
    return new Rows(
        new GroupingSets(
            input.plan(),
            Plans.concat(input.keys(), group.keys()),
            Plans.concat(keys, group.keyOutputs()),
            group.sets().stream().map(set -> Plans.<Variable>concat(input.keys(), set)).toList(),
            group.setNumber(),
            group.calls()),
        keys);
  }
}
