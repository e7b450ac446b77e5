package dev.coppice.engine.session;

import com.google.common.primitives.Longs;
import dev.coppice.engine.command.BatchPage;
import dev.coppice.engine.command.CommandContext;
import dev.coppice.engine.command.CommandResult;
import dev.coppice.engine.command.GeneratedKeys;
import dev.coppice.engine.command.dml.BatchInsertCommand;
import dev.coppice.planner.expression.Literal;
import dev.coppice.planner.statement.ParsedStatement;
import dev.coppice.planner.statement.Statement;
import dev.coppice.storage.core.error.CoppiceException;
import dev.coppice.storage.core.error.ErrorCode;
import java.util.Arrays;
import java.util.List;
import java.util.OptionalLong;

/** Runs the entries of a JDBC batch, all in one transaction. */
record BatchCommand(Session session, List<BatchPage> pages, GeneratedKeys keys) {
  BatchCommand {
    for (BatchPage page : pages) {
      if (!page.parsed().statement().kind().writes()) {
        throw new CoppiceException(
            ErrorCode.INVALID_CALL,
            "batch entry %s: a batch can only change tables; run queries, EXPLAIN, ALTER SESSION, BACKUP, CHECK DATABASE and the statements that control a transaction by themselves"
                .formatted(page.first() + 1));
      }
    }
  }

  QueuedBatch.Result run(CommandContext context) {
    long[] counts = new long[pages.stream().mapToInt(BatchPage::size).sum()];
    ParsedStatement first = pages.get(0).parsed();
    OptionalLong rowsOfEach =
        first.statement() instanceof Statement.Insert insert
                && pages.stream().allMatch(page -> page.parsed().equals(first))
            ? BatchInsertCommand.tryRun(insert, pages, keys, context.withBinds(List.of()))
            : OptionalLong.empty();
    if (rowsOfEach.isPresent()) {
      Arrays.fill(counts, rowsOfEach.getAsLong());
    } else {
      for (BatchPage page : pages) {
        // Once for the page, which spares each entry a verification of its own.
        StatementDispatcher.verifying(
            page.parsed().statement(), context, () -> runEach(page, counts, context));
      }
    }
    return new QueuedBatch.Result(Longs.asList(counts), List.copyOf(context.warnings()));
  }

  private long[] runEach(BatchPage page, long[] counts, CommandContext context) {
    List<List<Literal>> binds = page.binds();
    for (int entry = 0; entry < page.size(); entry++) {
      CommandContext bound = context.withBinds(binds.get(entry));
      StatementDispatcher dispatcher =
          new StatementDispatcher(
              session, context.control(), keys, command -> command.apply(bound));
      try {
        CommandResult result = page.parsed().statement().accept(dispatcher);
        counts[page.first() + entry] = ((CommandResult.UpdateCount) result).rows();
      } catch (CoppiceException e) {
        throw page.atEntry(entry, e);
      }
    }
    return counts;
  }
}
