package dev.coppice.engine.expression;

import dev.coppice.engine.function.Functions;
import dev.coppice.engine.kernel.Conversion;
import dev.coppice.planner.expression.Call;
import dev.coppice.planner.expression.Cast;
import dev.coppice.planner.expression.Expression;
import dev.coppice.planner.expression.FunctionLibrary;
import dev.coppice.planner.expression.Literal;
import dev.coppice.storage.core.type.DataType;
import java.time.LocalDate;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The engine's functions as the planner sees them. Constants are folded by the kernels that run.
 */
public final class BuiltinFunctions implements FunctionLibrary {
  public static final FunctionLibrary LIBRARY = new BuiltinFunctions();

  /** What is folded reads neither binds nor the clock. */
  private static final Bindings NOTHING_BOUND =
      new Bindings(List.of(), LocalDate.EPOCH.atStartOfDay());

  private final Map<String, Volatility> volatilities = Functions.BUILT_IN.volatilities();

  private BuiltinFunctions() {}

  @Override
  public Map<String, Volatility> functions() {
    return volatilities;
  }

  @Override
  public DataType resultType(String function, List<Argument> arguments) {
    return Functions.BUILT_IN.resultType(function, arguments);
  }

  @Override
  public Monotonicity monotonicity(Expression expression, int operand) {
    if (expression instanceof Call call) {
      List<DataType> types = call.operands().stream().map(Expression::type).toList();
      List<Argument> arguments =
          call.operands().stream()
              .map(
                  each ->
                      new Argument(
                          each.type(), each instanceof Literal literal ? literal.value() : null))
              .toList();
      return Functions.BUILT_IN.resolve(call.function(), types).monotonicity(arguments, operand);
    }
    return expression instanceof Cast cast
            && new Conversion(cast.operand().type(), cast.type(), null).keepsOrder()
        ? Monotonicity.NEVER_FALLS
        : Monotonicity.NEITHER;
  }

  @Override
  public boolean takesText(Call call, int operand) {
    List<DataType> types = call.operands().stream().map(Expression::type).toList();
    return (call.function().equals("TO_CHAR") && types.size() == 1)
        || Functions.BUILT_IN
            .resolve(call.function(), types)
            .operandTypes(types)
            .get(operand)
            .isText();
  }

  @Override
  public boolean canCast(DataType from, DataType to) {
    return Conversion.isPossible(from, to);
  }

  @Override
  public @Nullable Object fold(Expression constant) {
    return new ExpressionCompiler(NOTHING_BOUND).constant(constant);
  }
}
