package dev.coppice.engine.command;

import static java.util.Objects.requireNonNull;

import dev.coppice.engine.expression.ExpressionCompiler;
import dev.coppice.planner.statement.ProcedureCall;
import dev.coppice.storage.core.error.CoppiceException;
import dev.coppice.storage.core.error.ErrorCode;
import dev.coppice.storage.core.type.DataType;
import dev.coppice.storage.core.type.Values;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The values of a procedure call's arguments, as texts. */
public final class CallArguments {
  private final Map<String, @Nullable String> values = new HashMap<>();

  public CallArguments(ProcedureCall call, CommandContext context) {
    values.putAll(call.constants());
    List<DataType> types = requireNonNull(CommandContext.typesOf(context.binds()));
    ExpressionCompiler compiler = new ExpressionCompiler(context.bindings());
    call.expressions()
        .forEach(
            (parameter, argument) -> {
              Object value = compiler.constant(context.planner().argumentOf(argument, types));
              values.put(parameter, value == null ? null : Values.toText(value));
            });
  }

  /** Null if it is NULL, empty or left out. */
  public @Nullable String text(String parameter) {
    String value = values.get(parameter);
    return value == null || value.isEmpty() ? null : value;
  }

  public boolean isFalse(String parameter) {
    String value = text(parameter);
    if (value != null && !value.equalsIgnoreCase("TRUE") && !value.equalsIgnoreCase("FALSE")) {
      throw new CoppiceException(
          ErrorCode.INVALID_PROCEDURE_ARGUMENT,
          "%s cannot be %s; it must be TRUE or FALSE"
              .formatted(parameter.toLowerCase(Locale.ROOT), Values.toSql(value)));
    }
    return "FALSE".equalsIgnoreCase(value);
  }

  /** Whether the call has it, be it as NULL. */
  public boolean has(String parameter) {
    return values.containsKey(parameter);
  }
}
