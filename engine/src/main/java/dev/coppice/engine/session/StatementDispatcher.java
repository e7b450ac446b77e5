package dev.coppice.engine.session;

import dev.coppice.engine.command.CallArguments;
import dev.coppice.engine.command.CommandContext;
import dev.coppice.engine.command.CommandResult;
import dev.coppice.engine.command.DatabaseCommands;
import dev.coppice.engine.command.ExplainCommand;
import dev.coppice.engine.command.GeneratedKeys;
import dev.coppice.engine.command.QueryCursor;
import dev.coppice.engine.command.ddl.DefinitionCommands;
import dev.coppice.engine.command.dml.CopyCommand;
import dev.coppice.engine.command.dml.CopyToCommand;
import dev.coppice.engine.command.dml.InsertCommand;
import dev.coppice.engine.command.dml.ModifyCommand;
import dev.coppice.engine.command.statistics.StatisticsCommands;
import dev.coppice.engine.command.view.RefreshCommands;
import dev.coppice.engine.dictionary.PartitionsRead;
import dev.coppice.engine.runtime.schedule.StatementControl;
import dev.coppice.planner.statement.Definition;
import dev.coppice.planner.statement.Modification;
import dev.coppice.planner.statement.ProcedureCall;
import dev.coppice.planner.statement.Statement;
import dev.coppice.storage.core.work.YieldPoint;
import java.util.List;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.function.ToLongFunction;

/** Hands each kind of statement to the command that carries it out. */
record StatementDispatcher(
    Session session, StatementControl control, GeneratedKeys keys, InTransaction inTransaction)
    implements Statement.Visitor<CommandResult> {

  /** Runs a command in the statement's transaction, or in that of its batch. */
  interface InTransaction {
    CommandResult run(Function<CommandContext, CommandResult> command);
  }

  @Override
  public CommandResult visit(Statement.Select select) {
    return inTransaction.run(context -> QueryCursor.open(context.plan(select), context));
  }

  @Override
  public CommandResult visit(Statement.Explain explain) {
    return inTransaction.run(context -> new ExplainCommand(context).run(explain));
  }

  @Override
  public CommandResult visit(Statement.Insert insert) {
    return update(insert, context -> InsertCommand.run(insert, keys, context));
  }

  @Override
  public CommandResult visit(Modification change) {
    return update(change, context -> ModifyCommand.run(change, context));
  }

  @Override
  public CommandResult visit(Statement.Copy copy) {
    return update(copy, context -> CopyCommand.run(copy, context));
  }

  @Override
  public CommandResult visit(Statement.CopyTo copy) {
    return update(copy, context -> CopyToCommand.run(copy, context));
  }

  @Override
  public CommandResult visit(Definition definition) {
    return update(definition, context -> DefinitionCommands.run(definition, context));
  }

  @Override
  public CommandResult visit(Statement.Calls calls) {
    return update(calls, context -> call(calls, context));
  }

  @Override
  public CommandResult visit(Statement.Restore restore) {
    return update(restore, context -> DatabaseCommands.restore(restore.backup(), context));
  }

  @Override
  public CommandResult visit(Statement.Backup backup) {
    return control.call(() -> DatabaseCommands.backUp(backup.directory(), session.fileAccess()));
  }

  @Override
  public CommandResult visit(Statement.CheckDatabase check) {
    return control.call(() -> DatabaseCommands.check(session.database().store()));
  }

  @Override
  public CommandResult visit(Statement.AlterSession alter) {
    session.state().alter(alter, session::snapshot);
    return CommandResult.UpdateCount.NONE;
  }

  @Override
  public CommandResult visit(Statement.TransactionControl statement) {
    session.transactions().execute(statement, control);
    return CommandResult.UpdateCount.NONE;
  }

  /** Runs a command whose result is a count of rows. */
  private CommandResult update(Statement statement, ToLongFunction<CommandContext> command) {
    return inTransaction.run(
        context -> {
          YieldPoint.pass();
          long rows = verifying(statement, context, () -> command.applyAsLong(context));
          return new CommandResult.UpdateCount(rows, List.copyOf(context.warnings()));
        });
  }

  /**
   * Verifies the files that a change reads. A load is spared that for the keys that its constraints
   * look up, or each row inserted would cost a pass over them.
   */
  static <T> T verifying(Statement statement, CommandContext context, Supplier<T> work) {
    return statement instanceof Statement.Insert || statement instanceof Statement.Copy
        ? work.get()
        : context.dataFiles().verification().verifying(work);
  }

  /** Each call sees what those before it did. */
  private static long call(Statement.Calls statement, CommandContext context) {
    PartitionsRead.Builder read = new PartitionsRead.Builder();
    for (ProcedureCall call : statement.calls()) {
      YieldPoint.pass();
      CallArguments arguments = new CallArguments(call, context);
      switch (call.routine().owner()) {
        case DBMS_STATS -> new StatisticsCommands(arguments, context, read).run(call.routine());
        case DBMS_MVIEW -> new RefreshCommands(context).call(call.routine(), arguments, read);
      }
    }
    context.dictionary().show(read.build());
    return 0;
  }
}
