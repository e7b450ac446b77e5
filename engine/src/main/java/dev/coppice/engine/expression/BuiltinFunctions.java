package dev.coppice.engine.expression;

import dev.coppice.engine.function.Functions;
import dev.coppice.engine.function.ScalarOverload;
import dev.coppice.engine.kernel.Conversion;
import dev.coppice.planner.expression.Call;
import dev.coppice.planner.expression.Cast;
import dev.coppice.planner.expression.Expression;
import dev.coppice.planner.expression.FunctionLibrary;
import dev.coppice.planner.function.ResolvedFunction;
import dev.coppice.storage.core.error.CoppiceException;
import dev.coppice.storage.core.type.DataType;
import java.time.LocalDate;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The engine's functions as the planner sees them. It folds constants with the real kernels. */
public final class BuiltinFunctions implements FunctionLibrary {
  public static final FunctionLibrary LIBRARY = new BuiltinFunctions();

  /** What is folded reads neither binds nor the clock. */
  private static final Bindings NOTHING_BOUND =
      new Bindings(List.of(), LocalDate.EPOCH.atStartOfDay());

  private BuiltinFunctions() {}

  @Override
  public Map<String, ResolvedFunction> functions() {
    return Functions.BUILT_IN.byName();
  }

  @Override
  public DataType resultType(ResolvedFunction function, List<Argument> arguments) {
    return Functions.BUILT_IN.resultType(function, arguments);
  }

  @Override
  public Optional<Granularity> granularity(Call call) {
    try {
      return overloadOf(call).granularity().apply(argumentsOf(call));
    } catch (CoppiceException failsOnlyIfItRuns) {
      return Optional.empty();
    }
  }

  private static ScalarOverload overloadOf(Call call) {
    return Functions.BUILT_IN.resolve(
        call.function(), call.operands().stream().map(Expression::type).toList());
  }

  private static List<Argument> argumentsOf(Call call) {
    return call.operands().stream().map(Argument::of).toList();
  }

  @Override
  public Monotonicity monotonicity(Expression expression, int operand) {
    if (expression instanceof Call call) {
      return overloadOf(call).monotonicity().apply(argumentsOf(call), operand);
    }
    return expression instanceof Cast cast
            && new Conversion(cast.operand().type(), cast.type(), null).keepsOrder()
        ? Monotonicity.NEVER_FALLS
        : Monotonicity.NEITHER;
  }

  @Override
  public boolean takesText(Call call, int operand) {
    List<DataType> types = call.operands().stream().map(Expression::type).toList();
    return overloadOf(call).takesText(types, operand);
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
