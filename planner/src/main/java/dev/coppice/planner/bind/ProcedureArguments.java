package dev.coppice.planner.bind;

import dev.coppice.planner.expression.Expression;
import dev.coppice.planner.expression.FunctionLibrary;
import dev.coppice.planner.parse.grammar.ParsedQuery;
import dev.coppice.planner.resolve.SystemTables;
import dev.coppice.planner.statement.Query;
import dev.coppice.planner.typing.Parameters;
import dev.coppice.planner.typing.TypeChecker;
import dev.coppice.storage.core.error.ErrorCode;
import dev.coppice.storage.core.type.DataType;
import java.util.List;

/** Binds the arguments of procedures. */
public final class ProcedureArguments {
  private ProcedureArguments() {}

  /** The argument as an expression of literals, binds and the session's values. */
  public static Expression bind(
      Query argument,
      List<DataType> parameterTypes,
      FunctionLibrary functions,
      SystemTables systemTables) {
    ParsedQuery parsed = (ParsedQuery) argument;
    TypeChecker typing =
        new TypeChecker(functions, new Parameters(parsed.parameterCount(), parameterTypes));
    return Binder.constantOf(parsed, typing, systemTables)
        .orElseThrow(
            () ->
                parsed
                    .position()
                    .error(
                        ErrorCode.INVALID_PROCEDURE_CALL,
                        "an argument of a procedure cannot read a column or a query; put a name in single quotes"));
  }
}
