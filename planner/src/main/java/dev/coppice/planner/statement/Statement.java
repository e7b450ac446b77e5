package dev.coppice.planner.statement;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** One SQL statement: one of those here, a {@link Modification} or a {@link Definition}. */
public sealed interface Statement
    permits Definition,
        Statement.RowSource,
        Statement.Explain,
        Statement.Copy,
        Statement.AlterSession,
        Statement.Calls,
        Statement.Backup,
        Statement.Restore,
        Statement.CheckDatabase,
        Statement.TransactionControl {

  /** The classes of statement. The session treats all statements of one class alike. */
  enum Kind {
    /** Returns rows. */
    QUERY,
    /** Writes the rows of a query to a file. */
    EXPORT,
    /** Reads the database, but returns no rows. */
    UTILITY,
    /** Changes rows. */
    DML,
    /** Makes any other change to the database. */
    DDL,
    TRANSACTION_CONTROL,
    SESSION_CONTROL;

    public boolean returnsRows() {
      return this == QUERY;
    }

    /** Whether it changes the database. Only such a statement may be in a batch. */
    public boolean writes() {
      return switch (this) {
        case DML, DDL -> true;
        case QUERY, EXPORT, UTILITY, TRANSACTION_CONTROL, SESSION_CONTROL -> false;
      };
    }

    /** Whether it acts on the session alone, and so is not listed among the running statements. */
    public boolean isControl() {
      return this == TRANSACTION_CONTROL || this == SESSION_CONTROL;
    }
  }

  Kind kind();

  /** The part of it that is planned as a query, if any. */
  default Optional<RowSource> rowSource() {
    return Optional.empty();
  }

  /** Whether every parameter must have a value. */
  default boolean needsBinds() {
    return true;
  }

  <R> R accept(Visitor<R> visitor);

  /** Has a method for each, so that one which is not handled fails to compile. */
  interface Visitor<R> extends RowSourceVisitor<R> {

    R visit(Explain statement);

    R visit(Copy statement);

    R visit(AlterSession statement);

    R visit(Calls statement);

    R visit(Backup statement);

    R visit(Restore statement);

    R visit(CheckDatabase statement);

    R visit(TransactionControl statement);

    R visit(Definition statement);
  }

  /** The same for the statements that have a plan. */
  interface RowSourceVisitor<R> {
    R visit(Select statement);

    R visit(Insert statement);

    R visit(CopyTo statement);

    R visit(Modification statement);
  }

  /** A query. */
  record Select(Query query) implements RowSource {
    @Override
    public Kind kind() {
      return Kind.QUERY;
    }

    @Override
    public <R> R accept(RowSourceVisitor<R> visitor) {
      return visitor.visit(this);
    }
  }

  /**
   * Shows a plan.
   *
   * @param subject a {@link Select} or an {@link Insert}, whose source is what is explained
   * @param statementId what {@code SET STATEMENT_ID} gave
   */
  record Explain(Mode mode, RowSource subject, @Nullable String statementId, boolean asJson)
      implements Statement {
    @Override
    public Kind kind() {
      return mode == Mode.STORE ? Kind.UTILITY : Kind.QUERY;
    }

    @Override
    public Optional<RowSource> rowSource() {
      return Optional.of(subject);
    }

    @Override
    public boolean needsBinds() {
      return mode == Mode.ANALYZE;
    }

    @Override
    public <R> R accept(Visitor<R> visitor) {
      return visitor.visit(this);
    }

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
      implements RowSource {
    @Override
    public Kind kind() {
      return Kind.DML;
    }

    @Override
    public <R> R accept(RowSourceVisitor<R> visitor) {
      return visitor.visit(this);
    }
  }

  /**
   * COPY FROM.
   *
   * @param columns empty for all of them
   */
  record Copy(String table, List<String> columns, String path, FileOptions options)
      implements Statement {
    @Override
    public Kind kind() {
      return Kind.DML;
    }

    @Override
    public <R> R accept(Visitor<R> visitor) {
      return visitor.visit(this);
    }
  }

  /** COPY TO. */
  record CopyTo(Query query, String path, FileOptions options) implements RowSource {
    @Override
    public Kind kind() {
      return Kind.EXPORT;
    }

    @Override
    public <R> R accept(RowSourceVisitor<R> visitor) {
      return visitor.visit(this);
    }
  }

  /**
   * ALTER SESSION SET. {@code SET SCHEMA} is a way to spell its CURRENT_SCHEMA.
   *
   * @param settings in the form of {@link FileOptions#values}
   */
  record AlterSession(Map<String, String> settings) implements Statement {
    public static final String SCHEMA = "CURRENT_SCHEMA";

    @Override
    public Kind kind() {
      return Kind.SESSION_CONTROL;
    }

    @Override
    public <R> R accept(Visitor<R> visitor) {
      return visitor.visit(this);
    }
  }

  /** CALL or EXEC, or the calls of a {@code BEGIN ... END} block. */
  record Calls(List<ProcedureCall> calls) implements Statement {
    @Override
    public Kind kind() {
      return Kind.DDL;
    }

    @Override
    public <R> R accept(Visitor<R> visitor) {
      return visitor.visit(this);
    }
  }

  /** BACKUP TO. */
  record Backup(String directory) implements Statement {
    @Override
    public Kind kind() {
      return Kind.UTILITY;
    }

    @Override
    public <R> R accept(Visitor<R> visitor) {
      return visitor.visit(this);
    }
  }

  /** RESTORE DAMAGED FILES FROM. */
  record Restore(String backup) implements Statement {
    @Override
    public Kind kind() {
      return Kind.DDL;
    }

    @Override
    public <R> R accept(Visitor<R> visitor) {
      return visitor.visit(this);
    }
  }

  /** CHECK DATABASE. */
  record CheckDatabase() implements Statement {
    @Override
    public Kind kind() {
      return Kind.QUERY;
    }

    @Override
    public <R> R accept(Visitor<R> visitor) {
      return visitor.visit(this);
    }
  }

  /** BEGIN, COMMIT, ROLLBACK, or a statement about a savepoint, which alone has a name. */
  record TransactionControl(Action action, @Nullable String savepoint) implements Statement {
    @Override
    public Kind kind() {
      return Kind.TRANSACTION_CONTROL;
    }

    @Override
    public <R> R accept(Visitor<R> visitor) {
      return visitor.visit(this);
    }

    /** What it does. */
    public enum Action {
      BEGIN,
      COMMIT,
      ROLLBACK,
      SAVEPOINT,
      ROLLBACK_TO,
      RELEASE
    }
  }

  /** A statement that needs a plan for its rows. */
  sealed interface RowSource extends Statement permits Select, Insert, Modification, CopyTo {
    Query query();

    <R> R accept(RowSourceVisitor<R> visitor);

    @Override
    default <R> R accept(Visitor<R> visitor) {
      return accept((RowSourceVisitor<R>) visitor);
    }

    @Override
    default Optional<RowSource> rowSource() {
      return Optional.of(this);
    }
  }
}
