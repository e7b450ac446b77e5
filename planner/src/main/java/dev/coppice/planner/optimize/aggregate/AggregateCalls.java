package dev.coppice.planner.optimize.aggregate;

import dev.coppice.planner.expression.FunctionLibrary;
import dev.coppice.planner.expression.Variable;
import dev.coppice.planner.function.ResolvedFunction;
import dev.coppice.planner.plan.AggregateCall;
import dev.coppice.planner.plan.build.Variables;
import dev.coppice.storage.core.type.DataType;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** The calls of an aggregate that is being built, each of them once. */
public final class AggregateCalls {
  private final Variables variables;
  private final FunctionLibrary functions;
  private final List<AggregateCall> calls = new ArrayList<>();

  public AggregateCalls(Variables variables, FunctionLibrary functions) {
    this.variables = variables;
    this.functions = functions;
  }

  public List<AggregateCall> list() {
    return List.copyOf(calls);
  }

  /** The column with the call's result: its own, or that of an equal call before it. */
  public Variable add(AggregateCall call) {
    for (AggregateCall known : calls) {
      if (known.function().equals(call.function())
          && known.arguments().equals(call.arguments())
          && known.distinct() == call.distinct()
          && Objects.equals(known.filter(), call.filter())
          && known.order().equals(call.order())) {
        return known.output();
      }
    }
    calls.add(call);
    return call.output();
  }

  public Variable add(
      ResolvedFunction function, List<Variable> arguments, @Nullable Variable filter) {
    DataType type =
        functions.resultType(
            function, arguments.stream().map(FunctionLibrary.Argument::of).toList());
    String name = function + "(" + (arguments.isEmpty() ? "*" : arguments.get(0).name()) + ")";
    return add(
        new AggregateCall(
            variables.create(name, type), function, arguments, false, filter, List.of()));
  }
}
