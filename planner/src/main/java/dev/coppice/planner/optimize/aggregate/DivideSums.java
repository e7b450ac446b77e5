package dev.coppice.planner.optimize.aggregate;

import dev.coppice.planner.expression.Call;
import dev.coppice.planner.expression.Expression;
import dev.coppice.planner.expression.FunctionLibrary;
import dev.coppice.planner.expression.Literal;
import dev.coppice.planner.expression.Variable;
import dev.coppice.planner.function.StandardFunction;
import dev.coppice.planner.plan.AggregateCall;
import dev.coppice.planner.plan.Plan;
import dev.coppice.planner.plan.Project;
import dev.coppice.planner.plan.analysis.Magnitudes;
import dev.coppice.planner.plan.build.Plans;
import dev.coppice.planner.plan.build.Variables;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * Turns {@code SUM(cents / 100)} into {@code SUM(cents) / 100}, where no quotient is rounded. That
 * divides once for each group, and adds numbers that fit a long.
 */
public record DivideSums(Variables variables, FunctionLibrary functions) {

  public Plan apply(Plan step) {
    Plan plan = Plans.mapInputs(step, this::apply);
    if (!(plan instanceof Plan.Grouping grouped) || !(grouped.input() instanceof Project project)) {
      return plan;
    }
    List<Variable> outputs = new ArrayList<>(project.outputs());
    List<Expression> values = new ArrayList<>(project.expressions());
    AggregateCalls calls = new AggregateCalls(variables, functions);
    Map<Variable, Expression> results = new HashMap<>();
    for (AggregateCall call : grouped.calls()) {
      if (call.function() == StandardFunction.SUM
          && !call.distinct()
          && values.get(outputs.indexOf(call.arguments().get(0))) instanceof Call quotient
          && isExactQuotient(quotient)) {
        Expression dividend = quotient.operands().get(0);
        Variable column = variables.create("DIVIDEND", dividend.type());
        outputs.add(column);
        values.add(dividend);
        Variable sum = calls.add(StandardFunction.SUM, List.of(column), call.filter());
        List<Expression> operands = List.of(sum, quotient.operands().get(1));
        results.put(
            call.output(), new Call(StandardFunction.DIVIDE, operands, call.output().type()));
      } else {
        results.put(call.output(), calls.add(call));
      }
    }
    return outputs.size() == project.outputs().size()
        ? plan
        : Plans.project(
            grouped.with(new Project(project.input(), outputs, values), calls.list()),
            grouped.outputs(),
            results);
  }

  private static boolean isExactQuotient(Call call) {
    if (call.function() != StandardFunction.DIVIDE || !Double.isFinite(Magnitudes.of(call))) {
      return false;
    }
    // One unit of the dividend's last place must divide evenly within the quotient's places.
    int morePlaces = call.type().scale() - call.operands().get(0).type().scale();
    BigDecimal divisor =
        new BigDecimal(String.valueOf(((Literal) call.operands().get(1)).value())).abs();
    BigDecimal unit = BigDecimal.ONE.movePointRight(morePlaces);
    return unit.remainder(divisor).signum() == 0;
  }
}
