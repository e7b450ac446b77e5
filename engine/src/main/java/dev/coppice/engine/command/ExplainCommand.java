package dev.coppice.engine.command;

import dev.coppice.engine.dictionary.Dictionary;
import dev.coppice.engine.expression.BuiltinFunctions;
import dev.coppice.planner.Planner;
import dev.coppice.planner.explain.Explanation;
import dev.coppice.planner.plan.QueryPlan;
import dev.coppice.planner.statement.Modification;
import dev.coppice.planner.statement.Statement;
import dev.coppice.storage.core.type.DataType;
import java.util.List;

/** EXPLAIN in all its forms. Of a change it explains, or runs, only the query for its rows. */
public record ExplainCommand(CommandContext context) {

  public CommandResult run(Statement.Explain explain) {
    List<DataType> types = CommandContext.typesOf(context.binds());
    if (explain.mode() == Statement.Explain.Mode.PASSES) {
      Planner planner = context.planner();
      return show(
          planner.tracePasses(
              explain.subject(), context.snapshot(), context.session(), types, context.files()));
    }
    QueryPlan plan = context.plan(explain.subject(), types);
    Explanation explanation =
        headed(
            explain.subject(),
            explain.mode() == Statement.Explain.Mode.ANALYZE
                ? analyze(plan)
                : Explanation.of(plan, context.snapshot(), BuiltinFunctions.LIBRARY));
    if (explain.mode() != Statement.Explain.Mode.STORE) {
      return show(explain.asJson() ? explanation.json() : explanation.lines());
    }
    context.dictionary().store(explanation, explain.statementId(), context.session().now());
    return CommandResult.UpdateCount.NONE;
  }

  private static Explanation headed(Statement.RowSource subject, Explanation query) {
    if (subject instanceof Statement.Insert insert) {
      return query.ofChange("INSERT", insert.table());
    }
    return subject instanceof Modification change
        ? query.ofChange(change.verb().name(), change.table())
        : query;
  }

  private Explanation analyze(QueryPlan plan) {
    try (QueryRun run = new QueryRun(plan, context, /* timed= */ true)) {
      run.forEach(batch -> {});
      return Explanation.analyzed(
          plan, context.snapshot(), BuiltinFunctions.LIBRARY, run.profile());
    }
  }

  private static ResultCursor show(List<String> lines) {
    return ResultCursor.over(Dictionary.PLAN_OUTPUT, Dictionary.planOutput(lines));
  }
}
