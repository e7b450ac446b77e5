package dev.coppice.planner.calcite.translate;

import static dev.coppice.planner.list.ShortLists.mapList;

import com.google.common.collect.Iterables;
import dev.coppice.planner.calcite.node.NonScalarUse;
import dev.coppice.planner.calcite.node.Positions;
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
import dev.coppice.planner.plan.build.Variables;
import dev.coppice.planner.typing.CallTypes;
import dev.coppice.storage.core.error.ErrorCode;
import dev.coppice.storage.core.type.DataType;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.StringJoiner;
import java.util.stream.IntStream;
import org.apache.calcite.sql.SqlCall;
import org.apache.calcite.sql.SqlIdentifier;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.SqlSelect;
import org.apache.calcite.sql.SqlUtil;
import org.apache.calcite.sql.validate.AggregatingSelectScope;
import org.apache.calcite.sql.validate.SqlValidatorScope;
import org.apache.calcite.util.Litmus;
import org.jspecify.annotations.Nullable;

/** Translates one GROUP BY, with its grouping sets if it has any. */
final class AggregateTranslator {
  private final PlanTranslator plans;
  private final SqlSelect select;
  private final SqlValidatorScope scope;
  private final Variables variables;
  private final List<SqlNode> keys = new ArrayList<>();

  /** For each set, the positions of its keys. */
  private final List<List<Integer>> sets;

  /** The number of a row's set, or null for a plain GROUP BY. */
  private final @Nullable Variable setNumber;

  private final List<AggregateCall> calls = new ArrayList<>();

  AggregateTranslator(PlanTranslator plans, SqlSelect select) {
    this.plans = plans;
    this.select = select;
    scope = plans.validator().getWhereScope(select);
    variables = plans.context().variables();
    keys.addAll(
        ((AggregatingSelectScope) plans.validator().getSelectScope(select))
            .resolved.get().groupExprList);
    if (!keys.isEmpty()
        && NonScalarUse.nonScalarOf(Iterables.getLast(keys))
            instanceof NonScalarCall.SetNumber listed) {
      SqlCall number = (SqlCall) keys.remove(keys.size() - 1);
      List<Integer> positions = positionsOfOperands(number);
      sets = mapList(listed.sets(), set -> set.stream().map(positions::get).distinct().toList());
      setNumber = variables.create("GROUPING SET", DataType.INTEGER);
    } else {
      sets = List.of(IntStream.range(0, keys.size()).boxed().toList());
      setNumber = null;
    }
  }

  /** Where each operand is among the keys, or -1. */
  private List<Integer> positionsOfOperands(SqlCall call) {
    return mapList(call.getOperandList(), each -> SqlUtil.indexOfDeep(keys, each, Litmus.IGNORE));
  }

  /** Groups the rows, with the aggregates that these values call. The query then reads groups. */
  Plan translate(Plan input, List<SqlNode> values) {
    Set<SqlCall> written = new LinkedHashSet<>();
    values.forEach(value -> addAggregates(value, written));
    List<SqlNode> inputs = new ArrayList<>();
    keys.forEach(key -> inputs.add(withAlias(key)));
    for (SqlCall call : written) {
      inputs.addAll(isGrouping(call) ? List.of() : call.getOperandList());
    }
    BoundRelation rows = new ExpressionTranslator(plans, scope).project(input, inputs);
    ClausePlanner below = new ClausePlanner(rows.plan(), Map.of(), plans.context());
    List<Variable> keyColumns = new ArrayList<>();
    for (Variable key : rows.fields().subList(0, keys.size())) {
      // Two names for one column are still two keys, which a set may list apart.
      boolean isTaken = setNumber != null && keyColumns.contains(key);
      keyColumns.add(
          isTaken ? below.columns().another(new Cast(key, key.type(), null), key.name()) : key);
    }

    Map<SqlNode, Variable> results = new HashMap<>();
    Map<List<Object>, Variable> computed = new HashMap<>();
    int next = keys.size();
    for (SqlCall call : written) {
      if (!isGrouping(call)) {
        List<Variable> operands = rows.fields().subList(next, next + call.operandCount());
        next += operands.size();
        results.put(
            call,
            computed.computeIfAbsent(
                List.of(call.getOperator(), operands),
                absent -> addCall(call, operands, keyColumns, below)));
      }
    }

    List<Variable> keyOutputs = setNumber == null ? keyColumns : variables.copiesOf(keyColumns);
    ProjectionBuilder above =
        new ProjectionBuilder(grouped(below.columns().plan(), keyColumns, keyOutputs), variables);
    for (SqlCall call : written) {
      results.computeIfAbsent(
          call, absent -> above.of(flags(call), StandardFunction.GROUPING.sqlName()));
    }
    plans.columns().group(scope, new ColumnScopes.Groups(keys, keyOutputs, results, false));
    return above.plan();
  }

  private static void addAggregates(SqlNode value, Set<SqlCall> found) {
    if (value instanceof SqlCall call && call.getKind() != SqlKind.SCALAR_QUERY) {
      if (call.getOperator().isAggregator()) {
        found.add(call);
      } else {
        for (SqlNode operand : call.getOperandList()) {
          addAggregates(operand, found);
        }
      }
    }
  }

  /** Plans show a computed key by the name that the select list gives it. */
  private SqlNode withAlias(SqlNode key) {
    return key instanceof SqlIdentifier
        ? key
        : Iterables.tryFind(
                select.getSelectList(),
                item -> key.equalsDeep(SqlUtil.stripAs(item), Litmus.IGNORE))
            .or(key);
  }

  private static boolean isGrouping(SqlCall call) {
    return CallTypes.isGrouping(NonScalarUse.aggregationOf(call).call().function());
  }

  private Variable addCall(
      SqlCall call, List<Variable> operands, List<Variable> keyColumns, ClausePlanner below) {
    NonScalarCall.Aggregation aggregation = NonScalarUse.aggregationOf(call);
    if (setNumber != null && !aggregation.keep().isEmpty()) {
      throw Positions.of(call).unsupported("KEEP with ROLLUP, CUBE or GROUPING SETS");
    }
    AggregateCall template = aggregation.call();
    StringJoiner arguments = new StringJoiner(", ").setEmptyValue("*");
    template.arguments().forEach(each -> arguments.add(operands.get(each.id()).name()));
    Variable output =
        variables.create(template.function() + "(" + arguments + ")", plans.typeOf(call, scope));
    Renaming toInputs = ClausePlanner.toColumns(template, output, operands);
    calls.add(
        below.withKeep(
            toInputs.of(template), toInputs.keys(aggregation.keep()), Plans.distinct(keyColumns)));
    return output;
  }

  private Plan grouped(Plan input, List<Variable> keyColumns, List<Variable> keyOutputs) {
    if (setNumber == null) {
      return Aggregate.of(input, Plans.distinct(keyColumns), calls);
    }
    List<List<Variable>> columns = mapList(sets, set -> mapList(set, keyColumns::get));
    return new GroupingSets(input, keyColumns, keyOutputs, columns, setNumber, calls);
  }

  /** GROUPING: a bit for each argument that the row's set leaves out, the first the highest. */
  private Expression flags(SqlCall call) {
    List<Integer> arguments = positionsOfOperands(call);
    if (arguments.contains(-1)) {
      throw Positions.of(call)
          .error(ErrorCode.NOT_GROUPED, "each argument of GROUPING must be a key of GROUP BY");
    }
    Variable number = setNumber;
    if (number == null) {
      return Literal.bigint(0);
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
            branches.add(new Case.When(new InList(number, numbers), Literal.bigint(flags))));
    Literal none = Literal.bigint(0);
    return branches.isEmpty() ? none : new Case(branches, none, DataType.BIGINT);
  }
}
