package dev.coppice.cli.shell;

import java.io.IOException;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;

/**
 * Decides when the shell's work commits. The connection stays in autocommit: to behave as SQL*Plus
 * does, the shell says BEGIN before a change, and COMMIT after a definition and at the end.
 */
final class CommitPolicy {
  interface StatementBody {
    void run() throws IOException, SQLException;
  }

  private enum Open {
    NONE,
    /** By a change. */
    IMPLICIT,
    /** By BEGIN, so only a COMMIT keeps it. */
    EXPLICIT
  }

  private final Connection connection;
  private final ShellSettings settings;
  private Open open = Open.NONE;

  CommitPolicy(Connection connection, ShellSettings settings) {
    this.connection = connection;
    this.settings = settings;
  }

  /**
   * Runs a statement.
   *
   * @param autoCommit whether a change outside a transaction commits by itself
   */
  void run(TransactionEffect kind, boolean autoCommit, StatementBody statement)
      throws IOException, SQLException {
    boolean joins = kind == TransactionEffect.CHANGE || kind == TransactionEffect.SAVEPOINT;
    if (!autoCommit && open == Open.NONE && (joins || kind == TransactionEffect.END)) {
      try (Statement begin = connection.createStatement()) {
        begin.execute("BEGIN");
      }
      open = Open.IMPLICIT;
    } else if (kind == TransactionEffect.BEGIN && open == Open.IMPLICIT) {
      end(true);
    }
    if (kind == TransactionEffect.END) {
      // A COMMIT that fails rolls back.
      open = Open.NONE;
    }
    statement.run();
    if (kind == TransactionEffect.BEGIN) {
      open = Open.EXPLICIT;
    } else if (open == Open.IMPLICIT
        && (kind == TransactionEffect.DEFINITION
            || (kind == TransactionEffect.CHANGE && settings.autoCommit().orElse(false)))) {
      end(true);
    }
  }

  void apply(ExitAction action) throws SQLException {
    if (action.completion() != ExitAction.Completion.NONE) {
      end(action.completion() == ExitAction.Completion.COMMIT);
    }
  }

  boolean isOpen() {
    return open != Open.NONE;
  }

  /**
   * What a script has left half done must not be committed by leaving, or by the next DDL. Returns
   * whether there was such work.
   */
  boolean awaitCommit() {
    boolean wasImplicit = open == Open.IMPLICIT;
    open = wasImplicit ? Open.EXPLICIT : open;
    return wasImplicit;
  }

  /** Fails if the work of a BEGIN is still open, as it would otherwise vanish without a word. */
  void finish() throws SQLException {
    boolean wasExplicit = open == Open.EXPLICIT;
    end(!wasExplicit && settings.exitCommit());
    if (wasExplicit) {
      throw new SQLException(
          "the input ended inside a transaction, which was rolled back; end it with COMMIT or ROLLBACK");
    }
  }

  private void end(boolean commit) throws SQLException {
    if (isOpen()) {
      open = Open.NONE;
      if (commit) {
        connection.commit();
      } else {
        connection.rollback();
      }
    }
  }
}
