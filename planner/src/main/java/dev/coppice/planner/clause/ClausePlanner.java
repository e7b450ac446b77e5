package dev.coppice.planner.clause;

import static java.util.Objects.requireNonNull;

import dev.coppice.planner.clause.NonScalarCall.Kind;
import dev.coppice.planner.decorrelate.Correlation;
import dev.coppice.planner.decorrelate.DependentJoin;
import dev.coppice.planner.decorrelate.SharedRows;
import dev.coppice.planner.expression.Case;
import dev.coppice.planner.expression.Expression;
import dev.coppice.planner.expression.IsNull;
import dev.coppice.planner.expression.Literal;
import dev.coppice.planner.expression.Logical;
import dev.coppice.planner.expression.Not;
import dev.coppice.planner.expression.Variable;
import dev.coppice.planner.function.AnalyticFunction;
import dev.coppice.planner.function.ResolvedFunction;
import dev.coppice.planner.function.StandardFunction;
import dev.coppice.planner.plan.Aggregate;
import dev.coppice.planner.plan.AggregateCall;
import dev.coppice.planner.plan.Generate;
import dev.coppice.planner.plan.Plan;
import dev.coppice.planner.plan.Sort;
import dev.coppice.planner.plan.Window;
import dev.coppice.planner.plan.WindowCall;
import dev.coppice.planner.plan.analysis.FailureAnalysis;
import dev.coppice.planner.plan.build.BoundRelation;
import dev.coppice.planner.plan.build.Expressions;
import dev.coppice.planner.plan.build.PendingProjection;
import dev.coppice.planner.plan.build.Plans;
import dev.coppice.planner.plan.build.ProjectionBuilder;
import dev.coppice.planner.plan.build.Renaming;
import dev.coppice.planner.plan.join.JoinKind;
import dev.coppice.planner.statement.SourcePosition;
import dev.coppice.planner.typing.BindContext;
import dev.coppice.planner.typing.CallTypes;
import dev.coppice.planner.typing.ScalarSyntax;
import dev.coppice.storage.core.type.DataType;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Adds to a plan the nodes that the {@link NonScalarCall}s of one clause need. */
public final class ClausePlanner {
  private record WindowKey(List<Variable> partitionBy, List<Sort.Key> order) {}

  /** The other side of the outer join that this is one side of. */
  private record OtherSide(ClausePlanner clause, Consumer<UnaryOperator<Plan>> definitions) {}

  private final Map<Variable, DeferredCall> deferred;
  private final BindContext context;
  private final ProjectionBuilder columns;
  private final SubqueryGuards guards;

  /** The subqueries whose guards are being computed. */
  private final Set<SourcePosition> waiting = new HashSet<>();

  private @Nullable OtherSide otherSide;

  private final Map<Variable, Expression> resolved = new HashMap<>();

  /** A subquery that is written once runs once, as a second run might give another row. */
  private final Map<SourcePosition, List<Expression>> subqueryRows = new HashMap<>();

  public ClausePlanner(Plan input, Map<Variable, DeferredCall> deferred, BindContext context) {
    this.deferred = deferred;
    this.context = context;
    columns = new ProjectionBuilder(input, context.variables());
    guards = new SubqueryGuards(deferred);
  }

  /**
   * Makes this one side of an outer join, for the subqueries in its ON.
   *
   * @param definitions takes what must be put around the join, outermost first, to share rows
   */
  void pairWith(ClausePlanner other, Expression on, Consumer<UnaryOperator<Plan>> definitions) {
    guards.addCondition(on);
    otherSide = new OtherSide(other, definitions);
  }

  public ProjectionBuilder columns() {
    return columns;
  }

  /** The same values over the plan's columns. */
  public List<Expression> resolve(List<Expression> values) {
    guards.addValues(values);

    // Rows are numbered in the order that they come in, which a join or a window does not keep.
    DeferredCall.find(values, deferred, each -> each.nonScalar() instanceof NonScalarCall.Generated)
        .forEach(this::resolve);
    addWindows(DeferredCall.find(values, deferred, each -> each.kind() == Kind.WINDOW));
    return values.stream().map(this::resolve).toList();
  }

  Expression resolve(Expression value) {
    for (Variable variable : value.variables()) {
      DeferredCall each = deferred.get(variable);
      if (each != null && !resolved.containsKey(variable)) {
        resolved.put(variable, each.nonScalar().accept(new Value(variable, each)));
      }
    }
    return Expressions.substitute(value, resolved);
  }

  /** Keeps the rows that satisfy one term of a condition. */
  void addFilter(Expression term) {
    Expression test = term instanceof Not not ? not.operand() : term;
    boolean negated = term instanceof Not;
    DeferredCall each = deferred.get(test);
    // NOT IN is no anti join: one NULL in the subquery makes every miss unknown.
    if (each != null
        && (each.nonScalar() instanceof NonScalarCall.Exists
            || (each.nonScalar() instanceof NonScalarCall.Any && !negated))) {
      each.operands().forEach(operand -> guards.addValues(List.of(operand)));
      joinWith(each, negated ? JoinKind.LEFT_ANTI : JoinKind.LEFT_SEMI, null);
    } else {
      guards.addCondition(term);
      Expression condition = resolve(term);
      columns.add(plan -> Plans.filter(plan, List.of(condition)));
    }
  }

  /** Adds the plan nodes that a call needs, and returns its value over their columns. */
  private final class Value implements NonScalarCall.Visitor<Expression> {
    private final Variable variable;
    private final DeferredCall call;

    Value(Variable variable, DeferredCall call) {
      this.variable = variable;
      this.call = call;
    }

    @Override
    public Expression visitGenerated(NonScalarCall.Generated next) {
      columns.add(plan -> new Generate(plan, variable, next.source(), next.sequence()));
      return variable;
    }

    @Override
    public Expression visitScalar(NonScalarCall.Scalar scalar) {
      if (!subqueryRows.containsKey(call.position())) {
        subqueryRows.put(call.position(), onlyRow(call));
      }
      return requireNonNull(subqueryRows.get(call.position())).get(scalar.column());
    }

    @Override
    public Expression visitExists(NonScalarCall.Exists exists) {
      joinWith(call, JoinKind.MARK_EXISTS, variable);
      return variable;
    }

    @Override
    public Expression visitAny(NonScalarCall.Any any) {
      joinWith(call, JoinKind.MARK_IN, variable);
      return variable;
    }

    @Override
    public Expression visitMark(NonScalarCall.Mark mark) {
      return resolve(call.operands().get(0));
    }

    @Override
    public Expression visitAggregation(NonScalarCall.Aggregation aggregation) {
      throw new IllegalStateException("aggregates are planned with GROUP BY");
    }

    @Override
    public Expression visitSetNumber(NonScalarCall.SetNumber number) {
      throw new IllegalStateException("grouping sets are planned with GROUP BY");
    }

    @Override
    public Expression visitOver(NonScalarCall.Over over) {
      throw new IllegalStateException("the windows of a clause are planned together");
    }
  }

  /** A column that is true in the rows that reach a subquery, or null if they all do. */
  private @Nullable Variable guardOf(DeferredCall each) {
    waiting.add(each.position());
    Expression written = guards.of(each, this::isKnown);
    Map<Variable, Expression> values = new HashMap<>(resolvedOpposite());
    written.variables().forEach(variable -> values.computeIfAbsent(variable, this::resolve));
    Expression guard = Expressions.substitute(written, values);
    waiting.remove(each.position());
    if (otherSide == null || !opposite().isReadBy(guard)) {
      return guard.equals(Literal.TRUE) ? null : columns.of(Case.truthOf(guard), "REACHED");
    }
    // In ON, a row reaches the subquery if it does so with any row of the other side.
    ProjectionBuilder rows = otherSide.clause().columns;
    if (!DependentJoin.canBeCopied(rows.plan())) {
      SharedRows shared = SharedRows.of(rows.plan(), context.variables());
      otherSide.definitions().accept(shared::around);
      rows.add(plan -> shared.reader());
    }
    BoundRelation other = new BoundRelation(rows.plan(), rows.plan().outputs());
    BoundRelation copy = other.copy(context.variables());
    Map<Variable, Variable> copies = new HashMap<>();
    other.fields().forEach(column -> copies.put(column, copy.fields().get(copies.size())));
    Variable mark = context.variables().create("REACHED", DataType.BOOLEAN);
    Expression condition = Expressions.substitute(guard, copies);
    columns.add(plan -> Plans.join(JoinKind.MARK_EXISTS, plan, copy.plan(), condition, mark));
    return mark;
  }

  private Correlation opposite() {
    return new Correlation(
        otherSide == null ? PendingProjection.ONE_ROW : otherSide.clause().columns.plan());
  }

  private Map<Variable, Expression> resolvedOpposite() {
    return otherSide == null ? Map.of() : otherSide.clause().resolved;
  }

  /** Whether a term of a guard can be computed here, before the subqueries that wait for it. */
  private boolean isKnown(Expression term) {
    return term.variables().stream()
        .filter(variable -> !resolvedOpposite().containsKey(variable))
        .map(deferred::get)
        .allMatch(each -> each == null || isKnown(each, opposite()));
  }

  private boolean isKnown(DeferredCall each, Correlation other) {
    BoundRelation subquery = each.subquery();
    return !waiting.contains(each.position())
        && (subquery == null || !other.isReadBy(subquery.plan()))
        && each.operands().stream()
            .allMatch(operand -> !other.isReadBy(operand) && isKnown(operand));
  }

  /**
   * One that can fail is given the columns of the queries further out as columns of this one, so
   * that it runs only for this one's rows.
   */
  private BoundRelation subqueryOf(DeferredCall each) {
    BoundRelation subquery = requireNonNull(each.subquery());
    if (!each.needsGuard()) {
      return subquery;
    }
    Map<Variable, Variable> own = new HashMap<>();
    Correlation.freeIn(subquery.plan())
        .forEach(free -> own.put(free, columns.of(free, free.name())));
    Renaming toOwn = new Renaming(variable -> own.getOrDefault(variable, variable));
    return new BoundRelation(toOwn.deep(subquery.plan()), subquery.fields());
  }

  private List<Expression> onlyRow(DeferredCall each) {
    Variable guard = each.needsGuard() ? guardOf(each) : null;
    BoundRelation subquery = subqueryOf(each);
    DependentJoin join = new DependentJoin(columns.plan(), guard, context);
    PendingProjection joined = each.position().locate(() -> join.onlyRow(subquery));
    columns.add(plan -> joined.input());
    return joined.values();
  }

  private void joinWith(DeferredCall each, JoinKind kind, @Nullable Variable mark) {
    List<Expression> row = each.operands().stream().map(this::resolve).toList();
    boolean canFail = each.needsGuard() || row.stream().anyMatch(FailureAnalysis::canFail);
    Variable guard = mark != null && canFail ? guardOf(each) : null;
    if (mark != null) {
      row = row.stream().map(value -> operand(value, guard)).toList();
    }
    BoundRelation given = subqueryOf(each);
    DependentJoin join = new DependentJoin(columns.plan(), guard, context);
    ScalarSyntax.CompareRows comparison =
        each.nonScalar() instanceof NonScalarCall.Any any ? any.comparison() : null;
    BoundRelation subquery =
        comparison == null || join.isCorrelated(given.plan()) ? given : extremes(given, comparison);
    Expression condition =
        comparison == null
            ? Literal.TRUE
            : comparison.apply(context.typing(), Plans.concat(row, subquery.fields()));
    columns.add(
        plan -> each.position().locate(() -> join.join(kind, subquery.plan(), condition, mark)));
  }

  /** The left side of IN as a column, if it can fail: a mark join has no lenient keys. */
  private Expression operand(Expression value, @Nullable Variable guard) {
    if (!FailureAnalysis.canFail(value)) {
      return value;
    }
    Expression guarded =
        guard == null ? value : Case.of(guard, value, Literal.of(null), value.type());
    return columns.of(guarded, "OPERAND");
  }

  /** For {@code x < ANY}, the greatest value and one NULL can stand for all the rows. */
  private BoundRelation extremes(BoundRelation subquery, ScalarSyntax.CompareRows comparison) {
    List<ResolvedFunction> functions =
        switch (comparison.operator()) {
          case LESS, LESS_OR_EQUAL -> List.of(StandardFunction.MAX);
          case GREATER, GREATER_OR_EQUAL -> List.of(StandardFunction.MIN);
          case NOT_EQUAL -> List.of(StandardFunction.MIN, StandardFunction.MAX);
          case EQUAL, NOT_DISTINCT -> List.of();
        };
    if (functions.isEmpty() || comparison.width() > 1) {
      return subquery;
    }
    Variable value = subquery.fields().get(0);
    ProjectionBuilder input = new ProjectionBuilder(subquery.plan(), context.variables());
    Variable isNull = input.of(new IsNull(value), value.name() + " IS NULL");
    List<AggregateCall> calls = new ArrayList<>();
    for (ResolvedFunction function : functions) {
      Variable output =
          context.variables().create(function + "(" + value.name() + ")", value.type());
      calls.add(AggregateCall.of(output, function, List.of(value)));
    }
    return new BoundRelation(
        Aggregate.of(input.plan(), List.of(isNull), calls),
        calls.stream().map(AggregateCall::output).toList());
  }

  private void addWindows(List<Variable> outputs) {
    Map<WindowKey, List<WindowCall>> windows = new LinkedHashMap<>();
    for (Variable output : outputs) {
      DeferredCall each = requireNonNull(deferred.get(output));
      NonScalarCall.Over over = (NonScalarCall.Over) each.nonScalar();
      AggregateCall template = over.function().call();
      List<Expression> operands =
          new ArrayList<>(each.operands().stream().map(this::resolve).toList());
      List<Expression> arguments = operands.subList(0, template.arguments().size());
      Collections.copy(
          arguments,
          CallTypes.unified(template.function(), List.copyOf(arguments), context.typing()));
      List<Variable> inputs =
          operands.stream().map(value -> columns.of(value, "EXPRESSION")).toList();
      Renaming toInputs = toColumns(template, output, inputs);
      List<Variable> partition = toInputs.of(over.partitionBy()).stream().distinct().toList();
      AggregateCall call =
          withKeep(toInputs.of(template), toInputs.keys(over.function().keep()), partition);
      windows
          .computeIfAbsent(
              new WindowKey(partition, toInputs.keys(over.order())), absent -> new ArrayList<>())
          .add(new WindowCall(call, toInputs.of(over.frame()), over.ignoresNulls()));
      resolved.put(output, output);
    }
    windows.forEach(
        (key, calls) ->
            columns.add(plan -> new Window(plan, key.partitionBy(), key.order(), calls)));
  }

  /** From the variables of a {@link NonScalarCall} to the columns that they stand for. */
  public static Renaming toColumns(
      AggregateCall template, Variable output, List<Variable> operands) {
    return new Renaming(each -> each.equals(template.output()) ? output : operands.get(each.id()));
  }

  /** The call over only those rows of each group that come first in an order, if there is one. */
  public AggregateCall withKeep(AggregateCall call, List<Sort.Key> order, List<Variable> group) {
    if (order.isEmpty()) {
      return call;
    }
    Variable rank = context.counter(AnalyticFunction.RANK.sqlName());
    Variable filter = call.filter();
    // The rows that FILTER leaves out must not take the first rank.
    List<Variable> partition = Plans.concat(group, Stream.ofNullable(filter).toList());
    columns.add(plan -> Plans.number(plan, rank, AnalyticFunction.RANK, partition, order));
    Expression kept =
        Logical.and(Expressions.isFirst(rank), filter == null ? Literal.TRUE : filter);
    Variable keeps = columns.of(kept, "KEEP");
    return new AggregateCall(
        call.output(), call.function(), call.arguments(), call.distinct(), keeps, call.order());
  }
}
