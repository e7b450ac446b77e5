package dev.coppice.engine.session;

import dev.coppice.engine.command.CommandContext;
import dev.coppice.engine.command.DatabaseCommands;
import dev.coppice.engine.command.QueryCursor;
import dev.coppice.engine.command.ResultCursor;
import dev.coppice.engine.dictionary.Dictionary;
import dev.coppice.engine.dictionary.DictionaryRelation;
import dev.coppice.engine.file.copy.FileFinder;
import dev.coppice.engine.runtime.memory.MemoryBudget;
import dev.coppice.engine.runtime.schedule.DatabaseActivity;
import dev.coppice.engine.runtime.schedule.Scheduler;
import dev.coppice.engine.runtime.schedule.StatementControl;
import dev.coppice.planner.PlannedQuery;
import dev.coppice.planner.Planner;
import dev.coppice.planner.expression.Literal;
import dev.coppice.planner.plan.QueryPlan;
import dev.coppice.planner.resolve.FileCatalog;
import dev.coppice.planner.statement.ParsedStatement;
import dev.coppice.planner.statement.Statement;
import dev.coppice.storage.core.type.DataType;
import dev.coppice.storage.core.vector.Batch;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Tells the columns and parameters of a statement, or of a view, without running it. */
public record StatementDescriber(Session session, MemoryBudget budget) {

  /** The tables and views of all schemas, as the next statement would see them. */
  public List<DictionaryRelation> relations() {
    return DictionaryRelation.allIn(session.snapshot(), session.database().planner(), files());
  }

  /** The columns of a statement that returns rows, as a result with no rows. */
  public ResultCursor resultOf(Invocation invocation) {
    Statement statement = invocation.statement();
    if (statement instanceof Statement.Explain) {
      return ResultCursor.over(Dictionary.PLAN_OUTPUT, Batch.EMPTY);
    } else if (statement instanceof Statement.CheckDatabase) {
      return ResultCursor.over(DatabaseCommands.CHECK_OUTPUT, Batch.EMPTY);
    }
    QueryPlan plan = plan(statement, invocation.bindsIfComplete()).orElseThrow().plan();
    return ResultCursor.over(
        QueryCursor.columnsOf(plan), plan.origins(), Collections.emptyIterator());
  }

  /** The types that the context suggests for a statement's parameters; NULL where it has none. */
  public List<DataType> parameterTypes(ParsedStatement parsed) {
    // A procedure reads each of its arguments as a text.
    DataType otherwise =
        parsed.statement() instanceof Statement.Calls ? DataType.TEXT : DataType.NULL;
    return plan(parsed.statement(), null)
        .map(PlannedQuery::parameterTypes)
        .orElseGet(() -> Collections.nCopies(parsed.parameters().size(), otherwise));
  }

  /** Throws unless the statement's query, if it has one, can be planned for these binds. */
  public void checkTypes(Invocation invocation) {
    plan(invocation.statement(), invocation.bindsIfComplete());
  }

  private Optional<PlannedQuery> plan(Statement statement, @Nullable List<Literal> binds) {
    Planner planner = session.database().planner();
    List<DataType> types = CommandContext.typesOf(binds);
    Function<Statement.RowSource, PlannedQuery> plan =
        source ->
            planner.plan(source, session.snapshot(), session.state().context(), types, files());
    return statement
        .rowSource()
        .map(source -> session.call(control -> control.call(() -> plan.apply(source))));
  }

  /** What is read of a file to describe it is not counted in V$SYSSTAT. */
  private FileCatalog files() {
    StatementControl control =
        new StatementControl(Scheduler.shared(), 1, budget, new DatabaseActivity());
    return new FileFinder(session.fileAccess(), session.state().context().zone(), control);
  }
}
