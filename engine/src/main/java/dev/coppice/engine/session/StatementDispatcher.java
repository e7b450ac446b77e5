package dev.coppice.engine.session;

import static java.util.Objects.requireNonNull;

import com.google.common.primitives.Longs;
import dev.coppice.engine.command.BatchPage;
import dev.coppice.engine.command.BatchResult;
import dev.coppice.engine.command.CallArguments;
import dev.coppice.engine.command.CommandContext;
import dev.coppice.engine.command.CommandResult;
import dev.coppice.engine.command.DatabaseCommands;
import dev.coppice.engine.command.ExplainCommand;
import dev.coppice.engine.command.GeneratedKeys;
import dev.coppice.engine.command.QueryCursor;
import dev.coppice.engine.command.dml.BatchInsertCommand;
import dev.coppice.engine.command.dml.CopyCommand;
import dev.coppice.engine.command.dml.CopyToCommand;
import dev.coppice.engine.command.dml.InsertCommand;
import dev.coppice.engine.command.dml.ModifyCommand;
import dev.coppice.engine.command.statistics.StatisticsCommands;
import dev.coppice.engine.command.view.RefreshCommands;
import dev.coppice.engine.dictionary.PartitionsRead;
import dev.coppice.planner.expression.Literal;
import dev.coppice.planner.plan.QueryPlan;
import dev.coppice.planner.statement.Definition;
import dev.coppice.planner.statement.Modification;
import dev.coppice.planner.statement.ParsedStatement;
import dev.coppice.planner.statement.ProcedureCall;
import dev.coppice.planner.statement.Statement;
import dev.coppice.storage.core.error.CoppiceException;
import dev.coppice.storage.core.work.YieldPoint;
import java.util.Arrays;
import java.util.List;
import java.util.OptionalLong;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Hands each statement to its command. */
public final class StatementDispatcher {
  private StatementDispatcher() {}

  /** Runs one statement. The binds are null only for an EXPLAIN that leaves parameters unbound. */
  public static CommandResult run(
      Statement statement,
      @Nullable List<Literal> binds,
      GeneratedKeys keys,
      CommandContext context) {
    context.transaction().files().startStatement();
    if (statement instanceof Statement.Explain explain) {
      return ExplainCommand.run(explain, binds, context);
    } else if (statement instanceof Statement.Select select) {
      QueryPlan plan = context.plan(select, CommandContext.typesOf(requireNonNull(binds)));
      return QueryCursor.open(plan, binds, context);
    }
    keys.clear();
    long rows =
        guarded(statement, context, () -> change(statement, requireNonNull(binds), keys, context));
    return new CommandResult.RowCount(rows, List.copyOf(context.warnings()));
  }

  /** Runs the entries of a batch, whose statements change the database. */
  public static BatchResult runAll(
      List<BatchPage> pages, GeneratedKeys keys, CommandContext context) {
    context.transaction().files().startStatement();
    keys.clear();
    long[] counts = new long[pages.stream().mapToInt(BatchPage::size).sum()];
    ParsedStatement first = pages.get(0).parsed();
    OptionalLong rowsOfEach =
        first.statement() instanceof Statement.Insert insert
                && pages.stream().allMatch(page -> page.parsed().equals(first))
            ? BatchInsertCommand.tryRun(insert, pages, keys, context)
            : OptionalLong.empty();
    if (rowsOfEach.isPresent()) {
      Arrays.fill(counts, rowsOfEach.getAsLong());
    } else {
      for (BatchPage page : pages) {
        guarded(page.parsed().statement(), context, () -> runEach(page, counts, keys, context));
      }
    }
    return new BatchResult(Longs.asList(counts), List.copyOf(context.warnings()));
  }

  /**
   * Verifies the files that a change reads. A load is spared that for the keys that its constraints
   * look up, or each row inserted would cost a pass over them.
   */
  private static <T> T guarded(Statement statement, CommandContext context, Supplier<T> work) {
    return statement instanceof Statement.Insert || statement instanceof Statement.Copy
        ? work.get()
        : context.transaction().files().freshness().verifying(work);
  }

  private static long[] runEach(
      BatchPage page, long[] counts, GeneratedKeys keys, CommandContext context) {
    List<List<Literal>> binds = page.binds();
    for (int entry = 0; entry < page.size(); entry++) {
      try {
        counts[page.first() + entry] =
            change(page.parsed().statement(), binds.get(entry), keys, context);
      } catch (CoppiceException e) {
        throw page.blame(entry, e);
      }
    }
    return counts;
  }

  private static long change(
      Statement statement, List<Literal> binds, GeneratedKeys keys, CommandContext context) {
    YieldPoint.pass();
    if (statement instanceof Statement.Insert insert) {
      return InsertCommand.run(insert, binds, keys, context);
    } else if (statement instanceof Modification modification) {
      return ModifyCommand.run(modification, binds, context);
    } else if (statement instanceof Statement.Copy copy) {
      return CopyCommand.run(copy, context);
    } else if (statement instanceof Statement.CopyTo copy) {
      return CopyToCommand.run(copy, binds, context);
    } else if (statement instanceof Statement.Restore restore) {
      return DatabaseCommands.restore(restore.backup(), context);
    } else if (statement instanceof Statement.Calls calls) {
      call(calls, binds, context);
      return 0;
    } else if (statement instanceof Definition definition) {
      return DefinitionDispatcher.run(definition, binds, context);
    }
    throw new IllegalArgumentException("no command for " + statement);
  }

  /** Each call sees what those before it did. */
  private static void call(Statement.Calls statement, List<Literal> binds, CommandContext context) {
    PartitionsRead.Builder read = new PartitionsRead.Builder();
    for (ProcedureCall call : statement.calls()) {
      YieldPoint.pass();
      CallArguments arguments = new CallArguments(call, binds, context);
      switch (call.routine().owner()) {
        case DBMS_STATS -> StatisticsCommands.run(call.routine(), arguments, context, read);
        case DBMS_MVIEW -> RefreshCommands.call(call.routine(), arguments, context, read);
      }
    }
    context.dictionary().show(read.build());
  }
}
