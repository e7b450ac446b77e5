package dev.coppice.planner.bind;

import dev.coppice.planner.expression.Comparison;
import dev.coppice.planner.expression.Expression;
import dev.coppice.planner.expression.Literal;
import dev.coppice.planner.expression.Logical;
import dev.coppice.planner.expression.Variable;
import dev.coppice.planner.plan.Aggregate;
import dev.coppice.planner.plan.AggregateCall;
import dev.coppice.planner.plan.Filter;
import dev.coppice.planner.plan.Join;
import dev.coppice.planner.plan.JoinKind;
import dev.coppice.planner.plan.Limit;
import dev.coppice.planner.plan.Plan;
import dev.coppice.planner.plan.Project;
import dev.coppice.planner.plan.Sort;
import dev.coppice.planner.plan.Union;
import dev.coppice.planner.plan.ValueRows;
import dev.coppice.planner.tree.Nodes;
import dev.coppice.planner.tree.Source;
import dev.coppice.planner.tree.Types;
import dev.coppice.storage.type.DataType;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.calcite.rel.RelFieldCollation;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.JoinRelType;
import org.apache.calcite.rel.logical.LogicalAggregate;
import org.apache.calcite.rel.logical.LogicalFilter;
import org.apache.calcite.rel.logical.LogicalJoin;
import org.apache.calcite.rel.logical.LogicalProject;
import org.apache.calcite.rel.logical.LogicalSort;
import org.apache.calcite.rel.logical.LogicalTableScan;
import org.apache.calcite.rel.logical.LogicalUnion;
import org.apache.calcite.rel.logical.LogicalValues;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.sql.SqlKind;

/** Turns Calcite's algebra, where columns are positions, into a plan, where they are variables. */
final class PlanTranslator {
  private final Nodes nodes;
  private final Variables variables;

  PlanTranslator(Nodes nodes, Variables variables) {
    this.nodes = nodes;
    this.variables = variables;
  }

  Relation translate(RelNode node) {
    if (node instanceof LogicalTableScan scan) {
      Plan plan = scan.getTable().unwrapOrThrow(Source.class).read(variables::create);
      return new Relation(plan, plan.outputs());
    } else if (node instanceof LogicalValues values) {
      return values(values);
    } else if (node instanceof LogicalFilter filter) {
      Relation input = translate(filter.getInput());
      return new Relation(
          new Filter(input.plan(), expression(filter.getCondition(), input.fields())),
          input.fields());
    } else if (node instanceof LogicalProject project) {
      return project(project);
    } else if (node instanceof LogicalJoin join) {
      return join(join);
    } else if (node instanceof LogicalAggregate aggregate) {
      return aggregate(aggregate);
    } else if (node instanceof LogicalSort sort) {
      return sort(sort);
    } else if (node instanceof LogicalUnion union) {
      return union(union);
    }
    throw ExpressionTranslator.unsupportedSubquery();
  }

  private Expression expression(RexNode node, List<Variable> fields) {
    return new ExpressionTranslator(nodes.typing(), fields).translate(node);
  }

  private List<Variable> newColumns(RelNode node) {
    return node.getRowType().getFieldList().stream()
        .map(field -> variables.create(field.getName(), Types.fromCalcite(field.getType())))
        .toList();
  }

  private Relation values(LogicalValues values) {
    List<Variable> outputs = newColumns(values);
    List<List<Expression>> rows =
        values.getTuples().stream()
            .map(row -> row.stream().map(value -> expression(value, List.of())).toList())
            .toList();
    return new Relation(new ValueRows(outputs, rows), outputs);
  }

  private Relation project(LogicalProject project) {
    Relation input = translate(project.getInput());
    List<Expression> values =
        project.getProjects().stream().map(each -> expression(each, input.fields())).toList();
    return compute(input.plan(), values, project.getRowType().getFieldNames());
  }

  private Relation compute(Plan input, List<Expression> values, List<String> names) {
    Map<Expression, Variable> columns = new LinkedHashMap<>();
    List<Variable> fields = new ArrayList<>();
    for (Expression value : values) {
      String name = names.get(fields.size());
      fields.add(
          columns.computeIfAbsent(
              value,
              absent ->
                  absent instanceof Variable column
                      ? column
                      : variables.create(name, absent.type())));
    }
    boolean computes = !values.stream().allMatch(Variable.class::isInstance);
    return new Relation(
        computes
            ? new Project(input, List.copyOf(columns.values()), List.copyOf(columns.keySet()))
            : input,
        fields);
  }

  private Relation join(LogicalJoin join) {
    Relation left = translate(join.getLeft());
    Relation right = translate(join.getRight());
    Expression condition = expression(join.getCondition(), concat(left.fields(), right.fields()));
    JoinKind kind = kindOf(join.getJoinType(), condition);
    Variable mark =
        join.getJoinType() == JoinRelType.LEFT_MARK
            ? variables.create("MARK", DataType.BOOLEAN)
            : null;
    List<Variable> added = mark == null ? List.of() : List.of(mark);
    boolean keepsRight = join.getJoinType().projectsRight();
    List<Variable> outputs =
        concat(left.plan().outputs(), keepsRight ? right.plan().outputs() : added);
    return new Relation(
        new Join(kind, left.plan(), right.plan(), List.of(), condition, mark, outputs),
        concat(left.fields(), keepsRight ? right.fields() : added));
  }

  private static JoinKind kindOf(JoinRelType type, Expression condition) {
    return switch (type) {
      case INNER -> JoinKind.INNER;
      case LEFT -> JoinKind.LEFT;
      case RIGHT -> JoinKind.RIGHT;
      case FULL -> JoinKind.FULL;
      case SEMI -> JoinKind.LEFT_SEMI;
      case ANTI -> JoinKind.LEFT_ANTI;
      case LEFT_MARK -> isNeverUnknown(condition) ? JoinKind.MARK_EXISTS : JoinKind.MARK_IN;
      default -> throw new IllegalStateException("unexpected join: " + type);
    };
  }

  private static boolean isNeverUnknown(Expression condition) {
    return Logical.conjuncts(condition).stream()
        .allMatch(
            term ->
                term instanceof Comparison comparison
                    && comparison.operator() == Comparison.Operator.NOT_DISTINCT);
  }

  private Relation aggregate(LogicalAggregate aggregate) {
    Relation input = translate(aggregate.getInput());
    List<Variable> keys =
        aggregate.getGroupSet().asList().stream().map(input.fields()::get).toList();
    List<Expression> values = new ArrayList<>(keys);
    List<AggregateCall> calls = new ArrayList<>();
    for (var call : aggregate.getAggCallList()) {
      if (call.getAggregation().getKind() == SqlKind.LITERAL_AGG) {
        values.add(expression(call.rexList.get(0), List.of()));
        continue;
      }
      String function = call.getAggregation().getName();
      List<Variable> arguments = call.getArgList().stream().map(input.fields()::get).toList();
      String argumentNames =
          arguments.isEmpty()
              ? "*"
              : arguments.stream().map(Variable::name).collect(Collectors.joining(", "));
      Variable output =
          variables.create(function + "(" + argumentNames + ")", Types.fromCalcite(call.getType()));
      Variable filter = call.hasFilter() ? input.fields().get(call.filterArg) : null;
      calls.add(new AggregateCall(output, function, arguments, call.isDistinct(), filter));
      values.add(output);
    }
    Plan plan = new Aggregate(input.plan(), keys.stream().distinct().toList(), calls);
    return compute(plan, values, aggregate.getRowType().getFieldNames());
  }

  private Relation sort(LogicalSort sort) {
    Relation input = translate(sort.getInput());
    List<Sort.Key> keys = new ArrayList<>();
    for (RelFieldCollation key : sort.getCollation().getFieldCollations()) {
      boolean nullsFirst = key.nullDirection == RelFieldCollation.NullDirection.FIRST;
      keys.add(
          new Sort.Key(
              input.fields().get(key.getFieldIndex()), key.direction.isDescending(), nullsFirst));
    }
    Plan plan = keys.isEmpty() ? input.plan() : new Sort(input.plan(), keys);
    if (sort.offset != null || sort.fetch != null) {
      Expression offset =
          sort.offset == null ? new Literal(0L, DataType.BIGINT) : nodes.rowCountOf(sort.offset);
      plan = new Limit(plan, offset, sort.fetch == null ? null : nodes.rowCountOf(sort.fetch));
    }
    return new Relation(plan, input.fields());
  }

  private Relation union(LogicalUnion union) {
    List<Relation> inputs = branches(union, union.getRowType()).map(this::translate).toList();
    List<Variable> outputs = newColumns(union);
    Plan all =
        new Union(
            inputs.stream().map(Relation::plan).toList(),
            inputs.stream().map(Relation::fields).toList(),
            outputs);
    return new Relation(union.all ? all : new Aggregate(all, outputs, List.of()), outputs);
  }

  /** The inputs, with those of each UNION ALL of the same types in its place. */
  private static Stream<RelNode> branches(LogicalUnion union, RelDataType rowType) {
    return union.getInputs().stream()
        .flatMap(
            input ->
                input instanceof LogicalUnion inner
                        && inner.all
                        && inner.getRowType().equalsSansFieldNames(rowType)
                    ? branches(inner, rowType)
                    : Stream.of(input));
  }

  private static List<Variable> concat(List<Variable> first, List<Variable> second) {
    return Stream.concat(first.stream(), second.stream()).toList();
  }
}
