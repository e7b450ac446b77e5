package dev.coppice.planner.calcite.translate;

import static java.util.Objects.requireNonNull;

import dev.coppice.planner.calcite.node.CalciteTypes;
import dev.coppice.planner.calcite.node.NonScalarUse;
import dev.coppice.planner.calcite.node.SourceTable;
import dev.coppice.planner.calcite.node.SqlNodes;
import dev.coppice.planner.calcite.translate.RelConverter.CorrelatedOperator;
import dev.coppice.planner.calcite.validate.SemiJoin;
import dev.coppice.planner.clause.ClausePlanner;
import dev.coppice.planner.clause.JoinPlanner;
import dev.coppice.planner.clause.NonScalarCall;
import dev.coppice.planner.clause.OuterJoinMarks;
import dev.coppice.planner.clause.RowLimits;
import dev.coppice.planner.clause.RowLimits.RowCount;
import dev.coppice.planner.clause.SetOperations;
import dev.coppice.planner.expression.Expression;
import dev.coppice.planner.expression.Logical;
import dev.coppice.planner.expression.Variable;
import dev.coppice.planner.optimize.predicate.FoldConstants;
import dev.coppice.planner.plan.Plan;
import dev.coppice.planner.plan.Sort;
import dev.coppice.planner.plan.ValueRows;
import dev.coppice.planner.plan.build.BoundRelation;
import dev.coppice.planner.plan.build.Plans;
import dev.coppice.planner.plan.build.Variables;
import dev.coppice.planner.plan.join.JoinKind;
import dev.coppice.planner.typing.BindContext;
import dev.coppice.storage.core.type.DataType;
import dev.coppice.storage.core.work.YieldPoint;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.apache.calcite.rel.RelFieldCollation;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.SetOp;
import org.apache.calcite.rel.logical.LogicalAggregate;
import org.apache.calcite.rel.logical.LogicalFilter;
import org.apache.calcite.rel.logical.LogicalIntersect;
import org.apache.calcite.rel.logical.LogicalJoin;
import org.apache.calcite.rel.logical.LogicalProject;
import org.apache.calcite.rel.logical.LogicalSort;
import org.apache.calcite.rel.logical.LogicalTableScan;
import org.apache.calcite.rel.logical.LogicalUnion;
import org.apache.calcite.rel.logical.LogicalValues;
import org.apache.calcite.rex.RexCall;
import org.apache.calcite.rex.RexNode;
import org.jspecify.annotations.Nullable;

/** Turns Calcite's algebra, where columns are positions, into a plan, where they are variables. */
final class PlanTranslator {
  private final SqlNodes nodes;

  private final BindContext context;
  private final Map<Variable, Expression> outerColumns = new HashMap<>();

  PlanTranslator(SqlNodes nodes) {
    this.nodes = nodes;
    context = nodes.context();
  }

  BoundRelation translate(RelNode node) {
    YieldPoint.pass();
    if (node instanceof LogicalTableScan scan) {
      return scan.getTable().unwrapOrThrow(SourceTable.class).source().read(context.variables());
    } else if (node instanceof LogicalValues values) {
      return values(values);
    } else if (node instanceof LogicalFilter filter) {
      return filter(filter);
    } else if (node instanceof LogicalProject project) {
      return project(project);
    } else if (node instanceof LogicalJoin join) {
      return join(join);
    } else if (node instanceof SemiJoin semi) {
      return join(semi.pairs());
    } else if (node instanceof LogicalAggregate aggregate) {
      return new AggregateTranslator(aggregate, translate(aggregate.getInput()), context)
          .translate();
    } else if (node instanceof LogicalSort sort) {
      return sort(sort);
    } else if (node instanceof SetOp operation) {
      return setOperation(operation);
    }
    throw new IllegalStateException("no plan node for " + node.getRelTypeName());
  }

  /** Its constants are folded now, so that they are not taken for things that can fail. */
  BoundRelation subquery(RelNode node) {
    BoundRelation rows = translate(node);
    return new BoundRelation(
        new FoldConstants(nodes.typing().library()).apply(rows.plan()), rows.fields());
  }

  /** Tells a subquery what its outer columns are, and returns the other operands. */
  List<Expression> bindOuterColumns(CorrelatedOperator subquery, List<Expression> operands) {
    int first = operands.size() - subquery.placeholders.size();
    for (int at = first; at < operands.size(); at++) {
      outerColumns.put(subquery.placeholders.get(at - first), operands.get(at));
    }
    return operands.subList(0, first);
  }

  Expression outerColumn(Variable placeholder) {
    return requireNonNull(outerColumns.get(placeholder));
  }

  private ExpressionTranslator over(List<Variable> fields) {
    return new ExpressionTranslator(this, context.variables(), fields);
  }

  private List<Variable> newColumns(RelNode node) {
    Variables variables = context.variables();
    return node.getRowType().getFieldList().stream()
        .map(field -> variables.create(field.getName(), CalciteTypes.fromCalcite(field.getType())))
        .toList();
  }

  private BoundRelation values(LogicalValues values) {
    List<Variable> outputs = newColumns(values);
    List<List<Expression>> rows =
        values.getTuples().stream()
            .map(row -> row.stream().map(over(List.of())::translate).toList())
            .toList();
    return new BoundRelation(new ValueRows(outputs, rows), outputs);
  }

  private BoundRelation filter(LogicalFilter filter) {
    boolean hasMarks = hasOuterMark(filter.getCondition());
    List<BoundRelation> tables =
        (hasMarks ? tablesOf(filter.getInput()) : Stream.of(filter.getInput()))
            .map(this::translate)
            .toList();
    List<Variable> fields = tables.stream().flatMap(table -> table.fields().stream()).toList();
    ExpressionTranslator expressions = over(fields);
    List<Expression> terms = Logical.conjuncts(expressions.translate(filter.getCondition()));
    JoinPlanner joins = new JoinPlanner(expressions.deferred(), context);
    if (!hasMarks) {
      return new BoundRelation(joins.filter(tables.get(0).plan(), terms), fields);
    }
    OuterJoinMarks marks =
        new OuterJoinMarks(
            tables.stream().map(BoundRelation::plan).toList(), terms, expressions.deferred());
    return new BoundRelation(joins.filter(marks.joined(), marks.rest()), fields);
  }

  private static boolean hasOuterMark(RexNode node) {
    return NonScalarUse.nonScalarOf(node) == NonScalarCall.Mark.OUTER
        || (node instanceof RexCall call
            && call.getOperands().stream().anyMatch(PlanTranslator::hasOuterMark));
  }

  /** The tables between the commas of FROM. */
  private static Stream<RelNode> tablesOf(RelNode from) {
    return from instanceof LogicalJoin join && join.getCondition().isAlwaysTrue()
        ? join.getInputs().stream().flatMap(PlanTranslator::tablesOf)
        : Stream.of(from);
  }

  private BoundRelation project(LogicalProject project) {
    BoundRelation input = translate(project.getInput());
    ExpressionTranslator expressions = over(input.fields());
    List<Expression> values = project.getProjects().stream().map(expressions::translate).toList();
    ClausePlanner clause = new ClausePlanner(input.plan(), expressions.deferred(), context);
    List<Variable> fields = new ArrayList<>();
    for (Expression value : clause.resolve(values)) {
      fields.add(
          clause.columns().of(value, project.getRowType().getFieldNames().get(fields.size())));
    }
    return new BoundRelation(clause.columns().plan(), fields);
  }

  private BoundRelation join(LogicalJoin join) {
    BoundRelation left = translate(join.getLeft());
    RexNode on = join.getCondition();
    if (on instanceof RexCall call
        && call.getOperator() instanceof CorrelatedOperator lateral
        && lateral.use.nonScalar() == NonScalarCall.Mark.LATERAL) {
      List<RexNode> columns = call.getOperands().subList(1, call.getOperands().size());
      bindOuterColumns(lateral, columns.stream().map(over(left.fields())::translate).toList());
      return lateral.use.position().locate(() -> join(join, left, call.getOperands().get(0)));
    }
    return join(join, left, on);
  }

  private BoundRelation join(LogicalJoin join, BoundRelation left, RexNode on) {
    BoundRelation right = translate(join.getRight());
    List<Variable> fields = Plans.concat(left.fields(), right.fields());
    ExpressionTranslator expressions = over(fields);
    JoinKind kind = SemiJoin.kindOf(on).orElse(JoinKind.valueOf(join.getJoinType().name()));
    boolean isSemi = !kind.returnsRight();
    Expression condition = expressions.translate(isSemi ? ((RexCall) on).getOperands().get(0) : on);
    return new BoundRelation(
        new JoinPlanner(expressions.deferred(), context)
            .join(kind, left.plan(), right.plan(), condition),
        isSemi ? left.fields() : fields);
  }

  private BoundRelation sort(LogicalSort sort) {
    BoundRelation input = translate(sort.getInput());
    List<Sort.Key> keys = new ArrayList<>();
    Set<Variable> distinctOn = new LinkedHashSet<>();
    for (RelFieldCollation key : sort.getCollation().getFieldCollations()) {
      Variable column = input.fields().get(key.getFieldIndex());
      if (sort.getInput() instanceof LogicalProject project
          && NonScalarUse.nonScalarOf(project.getProjects().get(key.getFieldIndex()))
              == NonScalarCall.Mark.DISTINCT_ON) {
        distinctOn.add(column);
      } else {
        boolean nullsFirst = key.nullDirection == RelFieldCollation.NullDirection.FIRST;
        keys.add(new Sort.Key(column, key.direction.isDescending(), nullsFirst));
      }
    }
    RowLimits limits = new RowLimits(context);
    Plan rows =
        distinctOn.isEmpty()
            ? input.plan()
            : limits.firstOfEach(input.plan(), List.copyOf(distinctOn), keys);
    return new BoundRelation(
        limits.sorted(rows, keys, rowCount(sort.offset), rowCount(sort.fetch)), input.fields());
  }

  private @Nullable RowCount rowCount(@Nullable RexNode node) {
    return node == null ? null : nodes.rowCountOf(node);
  }

  private BoundRelation setOperation(SetOp node) {
    List<List<DataType>> inputTypes =
        node.getInputs().stream().map(PlanTranslator::typesOf).toList();
    SetOperations operations = new SetOperations(context, inputTypes);
    if (node instanceof LogicalUnion union) {
      List<BoundRelation> inputs = branches(union, typesOf(union)).map(this::translate).toList();
      return operations.union(inputs, newColumns(union), union.all);
    }
    JoinKind kind = node instanceof LogicalIntersect ? JoinKind.LEFT_SEMI : JoinKind.LEFT_ANTI;
    return operations.matching(
        kind, translate(node.getInput(0)), translate(node.getInput(1)), newColumns(node), node.all);
  }

  /** The inputs, with those of each UNION ALL of the same types in its place. */
  private static Stream<RelNode> branches(LogicalUnion union, List<DataType> types) {
    return union.getInputs().stream()
        .flatMap(
            input ->
                input instanceof LogicalUnion inner && inner.all && typesOf(inner).equals(types)
                    ? branches(inner, types)
                    : Stream.of(input));
  }

  private static List<DataType> typesOf(RelNode node) {
    return CalciteTypes.columnTypes(node.getRowType());
  }
}
