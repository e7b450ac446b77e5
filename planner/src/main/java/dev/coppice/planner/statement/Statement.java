package dev.coppice.planner.statement;

import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** One SQL statement: one of those here, or a {@link Definition}. */
public interface Statement {
  /** A query. */
  record Select(Query query) implements RowSource {}

  /**
   * Shows a plan.
   *
   * @param subject a {@link Select} or an {@link Insert}, whose source is what is explained
   * @param statementId what {@code SET STATEMENT_ID} gave
   */
  record Explain(Mode mode, RowSource subject, @Nullable String statementId, boolean asJson)
      implements Statement {
    /** The forms of EXPLAIN. */
    public enum Mode {
      /** {@code EXPLAIN}: returns the plan. */
      SHOW,
      /** {@code EXPLAIN ANALYZE}: runs it too. */
      ANALYZE,
      /** {@code EXPLAIN PASSES}: returns the plan after each pass of the optimizer. */
      PASSES,
      /** {@code EXPLAIN PLAN FOR}: fills PLAN_TABLE. */
      STORE
    }
  }

  /**
   * INSERT.
   *
   * @param partition the one partition that the rows must belong to, if the statement names it
   * @param columns empty for all of them
   */
  record Insert(String table, @Nullable PartitionName partition, List<String> columns, Query query)
      implements RowSource {}

  /**
   * COPY FROM.
   *
   * @param columns empty for all of them
   */
  record Copy(String table, List<String> columns, String path, FileOptions options)
      implements Statement {}

  /** COPY TO. */
  record CopyTo(Query query, String path, FileOptions options) implements RowSource {}

  /**
   * ALTER SESSION SET. {@code SET SCHEMA} is a way to spell its CURRENT_SCHEMA.
   *
   * @param settings in the form of {@link FileOptions#values}
   */
  record AlterSession(Map<String, String> settings) implements Statement {
    public static final String SCHEMA = "CURRENT_SCHEMA";
  }

  /** CALL or EXEC, or the calls of a {@code BEGIN ... END} block. */
  record Calls(List<ProcedureCall> calls) implements Statement {}

  /** BACKUP TO. */
  record Backup(String directory) implements Statement {}

  /** RESTORE DAMAGED FILES FROM. */
  record Restore(String backup) implements Statement {}

  /** CHECK DATABASE. */
  record CheckDatabase() implements Statement {}

  /** BEGIN or START TRANSACTION. */
  record Begin() implements Statement {}

  /** COMMIT. */
  record Commit() implements Statement {}

  /** ROLLBACK. */
  record Rollback() implements Statement {}

  /** SAVEPOINT. */
  record SetSavepoint(String name) implements Statement {}

  /** ROLLBACK TO SAVEPOINT. */
  record RollbackTo(String name) implements Statement {}

  /** RELEASE SAVEPOINT. */
  record ReleaseSavepoint(String name) implements Statement {}

  /** A statement that needs a plan for its rows. */
  interface RowSource extends Statement {
    Query query();
  }
}
