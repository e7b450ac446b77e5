package dev.coppice.planner.calcite.translate;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.Iterables;
import dev.coppice.planner.calcite.node.CalciteTypes;
import dev.coppice.planner.calcite.node.NonScalarUse;
import dev.coppice.planner.clause.ClausePlanner;
import dev.coppice.planner.clause.NonScalarCall;
import dev.coppice.planner.expression.Case;
import dev.coppice.planner.expression.Cast;
import dev.coppice.planner.expression.Expression;
import dev.coppice.planner.expression.InList;
import dev.coppice.planner.expression.Literal;
import dev.coppice.planner.expression.Variable;
import dev.coppice.planner.function.StandardFunction;
import dev.coppice.planner.plan.Aggregate;
import dev.coppice.planner.plan.AggregateCall;
import dev.coppice.planner.plan.GroupingSets;
import dev.coppice.planner.plan.Plan;
import dev.coppice.planner.plan.build.BoundRelation;
import dev.coppice.planner.plan.build.Plans;
import dev.coppice.planner.plan.build.ProjectionBuilder;
import dev.coppice.planner.plan.build.Renaming;
import dev.coppice.planner.statement.SourcePosition;
import dev.coppice.planner.typing.BindContext;
import dev.coppice.planner.typing.CallTypes;
import dev.coppice.storage.core.error.ErrorCode;
import dev.coppice.storage.core.type.DataType;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.apache.calcite.rel.core.Project;
import org.apache.calcite.rel.logical.LogicalAggregate;
import org.apache.calcite.rex.RexCall;
import org.apache.calcite.rex.RexNode;

/** Translates one GROUP BY, with its grouping sets if it has any. */
final class AggregateTranslator {
  private final LogicalAggregate node;
  private final List<Variable> inputs;
  private final BindContext context;
  private final ClausePlanner below;

  /** The input's field with the {@link NonScalarCall.SetNumber}, or -1. */
  private final int setField;

  /** For each set, the fields that are its keys. */
  private final List<List<Integer>> sets;

  AggregateTranslator(LogicalAggregate node, BoundRelation input, BindContext context) {
    this.node = node;
    this.context = context;
    inputs = input.fields();
    below = new ClausePlanner(input.plan(), Map.of(), context);
    List<RexNode> values =
        node.getInput() instanceof Project project ? project.getProjects() : List.of();
    setField =
        Iterables.indexOf(
            values, each -> NonScalarUse.nonScalarOf(each) instanceof NonScalarCall.SetNumber);
    sets =
        setField < 0
            ? List.of(node.getGroupSet().asList())
            : setsOf((RexCall) values.get(setField), values);
  }

  private static List<List<Integer>> setsOf(RexCall number, List<RexNode> values) {
    NonScalarUse use = ((NonScalarUse.Operator) number.getOperator()).use();
    List<Integer> fields = number.getOperands().stream().map(values::indexOf).toList();
    if (fields.contains(-1)) {
      throw use.position().unsupported("a subquery as a key of ROLLUP, CUBE or GROUPING SETS");
    }
    return ((NonScalarCall.SetNumber) use.nonScalar())
        .sets().stream().map(set -> set.stream().map(fields::get).distinct().toList()).toList();
  }

  BoundRelation translate() {
    List<Integer> keyFields =
        node.getGroupSet().asList().stream().filter(at -> at != setField).toList();
    Map<Integer, Variable> keys = new LinkedHashMap<>();
    for (int field : keyFields) {
      Variable key = inputs.get(field);
      // Two names for one column are still two keys, which a set may list apart.
      boolean isTaken = setField >= 0 && keys.containsValue(key);
      keys.put(
          field,
          isTaken ? below.columns().another(new Cast(key, key.type(), null), key.name()) : key);
    }
    List<Variable> keyList = keys.values().stream().distinct().toList();
    Expression setNumber =
        setField < 0
            ? Literal.of(0L)
            : context.variables().create("GROUPING SET", DataType.INTEGER);
    List<AggregateCall> calls = new ArrayList<>();
    List<Expression> results = new ArrayList<>();
    for (var call : node.getAggCallList()) {
      NonScalarUse use = ((NonScalarUse.Operator) call.getAggregation()).use();
      NonScalarCall.Aggregation aggregation = (NonScalarCall.Aggregation) use.nonScalar();
      if (CallTypes.isGrouping(aggregation.call().function())) {
        results.add(flags(call.getArgList(), setNumber, use.position()));
      } else if (setField >= 0 && !aggregation.keep().isEmpty()) {
        throw use.position().unsupported("KEEP with ROLLUP, CUBE or GROUPING SETS");
      } else {
        DataType type = CalciteTypes.fromCalcite(call.getType());
        calls.add(callOf(aggregation, call.getArgList(), type, keyList));
        results.add(calls.get(calls.size() - 1).output());
      }
    }
    Plan input = below.columns().plan();
    List<Variable> keyOutputs = setField < 0 ? keyList : context.variables().copiesOf(keyList);
    Plan grouped =
        setNumber instanceof Variable number
            ? new GroupingSets(
                input,
                keyList,
                keyOutputs,
                sets.stream()
                    .map(set -> set.stream().map(at -> requireNonNull(keys.get(at))).toList())
                    .toList(),
                number,
                calls)
            : Aggregate.of(input, keyList, calls);
    List<Expression> keyValues =
        node.getGroupSet().asList().stream()
            .map(at -> at == setField ? setNumber : keyOutputs.get(keyList.indexOf(keys.get(at))))
            .toList();
    ProjectionBuilder above = new ProjectionBuilder(grouped, context.variables());
    List<Variable> fields =
        Plans.<Expression>concat(keyValues, results).stream()
            .map(each -> above.of(each, StandardFunction.GROUPING.sqlName()))
            .toList();
    return new BoundRelation(above.plan(), fields);
  }

  private AggregateCall callOf(
      NonScalarCall.Aggregation aggregation,
      List<Integer> operandFields,
      DataType type,
      List<Variable> keys) {
    AggregateCall template = aggregation.call();
    List<Variable> operands = operandFields.stream().map(inputs::get).toList();
    String arguments =
        template.arguments().stream()
            .map(each -> operands.get(each.id()).name())
            .collect(Collectors.joining(", "));
    String name = template.function() + "(" + (arguments.isEmpty() ? "*" : arguments) + ")";
    Variable output = context.variables().create(name, type);
    Renaming toInputs = ClausePlanner.toColumns(template, output, operands);
    return below.withKeep(toInputs.of(template), toInputs.keys(aggregation.keep()), keys);
  }

  /** GROUPING: a bit for each argument that the row's set leaves out, the first the highest. */
  private Expression flags(List<Integer> arguments, Expression setNumber, SourcePosition position) {
    if (!node.getGroupSet().asList().containsAll(arguments)) {
      throw position.error(
          ErrorCode.NOT_GROUPED, "each argument of GROUPING must be a key of GROUP BY");
    }
    Map<Long, List<Expression>> setsByFlags = new LinkedHashMap<>();
    for (int set = 0; set < sets.size(); set++) {
      long flags = 0;
      for (int argument : arguments) {
        flags = flags << 1 | (sets.get(set).contains(argument) ? 0 : 1);
      }
      setsByFlags.computeIfAbsent(flags, absent -> new ArrayList<>()).add(Literal.of((long) set));
    }
    setsByFlags.remove(0L);
    List<Case.When> branches = new ArrayList<>();
    setsByFlags.forEach(
        (flags, numbers) ->
            branches.add(new Case.When(new InList(setNumber, numbers), Literal.bigint(flags))));
    Literal none = Literal.bigint(0);
    return branches.isEmpty() ? none : new Case(branches, none, DataType.BIGINT);
  }
}
