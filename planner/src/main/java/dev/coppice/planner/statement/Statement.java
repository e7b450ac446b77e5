package dev.coppice.planner.statement;

import dev.coppice.storage.catalog.Column;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** One SQL statement. */
public sealed interface Statement {
  /** A query. */
  record Select(Query query) implements RowSource {}

  /**
   * Shows a plan.
   *
   * @param subject a {@link Select} or an {@link Insert}, whose source is what is explained
   * @param statementId what {@code SET STATEMENT_ID} gave
   */
  record Explain(Mode mode, RowSource subject, @Nullable String statementId) implements Statement {
    /** The three forms of EXPLAIN. */
    public enum Mode {
      /** {@code EXPLAIN}: returns the plan. */
      SHOW,
      /** {@code EXPLAIN ANALYZE}: runs it too. */
      ANALYZE,
      /** {@code EXPLAIN PLAN FOR}: fills PLAN_TABLE. */
      STORE
    }
  }

  /**
   * CREATE TABLE.
   *
   * @param partitionKey the column of {@code PARTITION BY RANGE}; null, with no partitions, for a
   *     plain table
   */
  record CreateTable(
      String table,
      boolean ifNotExists,
      List<Column> columns,
      @Nullable String partitionKey,
      List<PartitionDefinition> partitions)
      implements Statement {}

  /** CREATE INDEX, with or without the word BITMAP. */
  record CreateIndex(
      String index, boolean ifNotExists, String table, List<String> columns, boolean local)
      implements Statement {}

  /** DROP TABLE. */
  record DropTable(String table, boolean ifExists) implements Statement {}

  /** DROP INDEX. */
  record DropIndex(String index, boolean ifExists) implements Statement {}

  /**
   * INSERT.
   *
   * @param partition the one partition that the rows must belong to, if the statement names it
   * @param columns empty for all of them
   */
  record Insert(String table, @Nullable String partition, List<String> columns, Query query)
      implements RowSource {}

  /** ALTER TABLE ADD PARTITION, of one partition or more. */
  record AddPartitions(String table, List<PartitionDefinition> partitions) implements Statement {}

  /** ALTER TABLE DROP PARTITION, of one partition or more. */
  record DropPartitions(String table, List<String> partitions) implements Statement {}

  /** ALTER TABLE EXCHANGE PARTITION. Rows are checked with or without the word VALIDATION. */
  record ExchangePartition(
      String table, String partition, String otherTable, boolean includingIndexes)
      implements Statement {}

  /**
   * COPY FROM.
   *
   * @param columns empty for all of them
   * @param options by name, in upper case. A string keeps its case, a bare word is in upper case,
   *     and an option with no value has {@code TRUE}.
   */
  record Copy(String table, List<String> columns, String path, Map<String, String> options)
      implements Statement {}

  /**
   * ALTER SESSION SET.
   *
   * @param settings in the form of {@link Copy#options}
   */
  record AlterSession(Map<String, String> settings) implements Statement {}

  /** BEGIN or START TRANSACTION. */
  record Begin() implements Statement {}

  /** COMMIT. */
  record Commit() implements Statement {}

  /** ROLLBACK. */
  record Rollback() implements Statement {}

  /** A statement that needs a plan for its rows. */
  non-sealed interface RowSource extends Statement {
    Query query();
  }
}
