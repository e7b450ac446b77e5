package dev.coppice.planner.bind;

import dev.coppice.planner.bind.scope.SnapshotCatalog;
import dev.coppice.planner.bind.scope.SystemTables;
import dev.coppice.planner.calcite.QueryBinder;
import dev.coppice.planner.calcite.node.SqlNodes;
import dev.coppice.planner.expression.Expression;
import dev.coppice.planner.expression.FunctionLibrary;
import dev.coppice.planner.parse.ParsedQuery;
import dev.coppice.planner.parse.grammar.Positions;
import dev.coppice.planner.plan.build.Variables;
import dev.coppice.planner.statement.Query;
import dev.coppice.planner.typing.Parameters;
import dev.coppice.planner.typing.TypeChecker;
import dev.coppice.storage.catalog.Snapshot;
import dev.coppice.storage.core.error.ErrorCode;
import dev.coppice.storage.core.type.DataType;
import java.util.List;
import java.util.Map;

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
    SnapshotCatalog noTables = new SnapshotCatalog(new Snapshot(0, Map.of()), systemTables, typing);
    return SqlNodes.constantOf(
            parsed.toNode(new QueryBinder(typing, new Variables()).nodes(), noTables))
        .orElseThrow(
            () ->
                Positions.error(
                    parsed.position(),
                    ErrorCode.INVALID_PROCEDURE_CALL,
                    "an argument of a procedure cannot read a column or a query; put a name in single quotes"));
  }
}
