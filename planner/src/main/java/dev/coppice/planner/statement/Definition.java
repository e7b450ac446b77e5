package dev.coppice.planner.statement;

import dev.coppice.storage.catalog.RefreshPolicy;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A statement that creates, alters or drops something. Objects are named by their catalog keys. */
public sealed interface Definition extends Statement {
  /** What CREATE does when an object of its kind has the name already. */
  enum IfPresent {
    FAIL,
    /** IF NOT EXISTS. */
    KEEP,
    /** OR REPLACE. */
    REPLACE
  }

  /**
   * CREATE TABLE.
   *
   * @param partitioning null for a plain table
   * @param source the query after AS, which gives the columns their types
   * @param model the table after FOR EXCHANGE WITH TABLE, whose columns it takes
   */
  record CreateTable(
      String table,
      IfPresent ifPresent,
      List<ColumnDefinition> columns,
      List<ConstraintDefinition> constraints,
      @Nullable PartitioningDefinition partitioning,
      @Nullable Select source,
      @Nullable String model)
      implements Definition {}

  /** ALTER TABLE. */
  record AlterTable(String table, boolean ifExists, List<Alteration> alterations)
      implements Definition {}

  /** RENAME, of a table or a view. */
  record Rename(String object, String newName) implements Definition {}

  /** TRUNCATE. To cascade is to drop the foreign keys that refer to the table. */
  record Truncate(String table, boolean ifExists, boolean cascade) implements Definition {}

  /** DROP TABLE. To cascade is to drop the foreign keys that refer to the table. */
  record DropTable(String table, boolean ifExists, boolean cascade) implements Definition {}

  /** CREATE INDEX, with or without the word BITMAP. */
  record CreateIndex(
      String index, boolean ifNotExists, boolean unique, String table, List<String> columns)
      implements Definition {}

  /** ALTER INDEX REBUILD, of all of it if no partition is given. */
  record RebuildIndex(String index, @Nullable PartitionName partition) implements Definition {}

  /** DROP INDEX. */
  record DropIndex(String index, boolean ifExists) implements Definition {}

  /**
   * CREATE VIEW.
   *
   * @param force whether to create it even if its query cannot be planned yet
   * @param columns empty for the query's own names
   * @param text that of the query alone
   */
  record CreateView(
      String view,
      IfPresent ifPresent,
      boolean force,
      List<String> columns,
      Select query,
      String text)
      implements Definition {}

  /** DROP VIEW. */
  record DropView(String view, boolean ifExists) implements Definition {}

  /**
   * CREATE MATERIALIZED VIEW.
   *
   * @param plain the view that it is, apart from its stored rows
   * @param partitionedBy the key columns of its PARTITION BY clause, and then of SUBPARTITION BY
   */
  record CreateMaterializedView(CreateView plain, List<String> partitionedBy, RefreshPolicy policy)
      implements Definition {}

  /** ALTER MATERIALIZED VIEW. */
  record AlterMaterializedView(String view, boolean ifExists, RefreshClauses clauses)
      implements Definition {}

  /** DROP MATERIALIZED VIEW. */
  record DropMaterializedView(String view, boolean ifExists) implements Definition {}

  /** REFRESH MATERIALIZED VIEW. */
  record RefreshMaterializedView(String view) implements Definition {}

  /** CREATE, ALTER or DROP MATERIALIZED VIEW LOG. No refresh needs a log, and none is kept. */
  record ViewLog(String table) implements Definition {}

  /** CREATE SEQUENCE. */
  record CreateSequence(String sequence, boolean ifNotExists, SequenceOptions options)
      implements Definition {}

  /** DROP SEQUENCE. */
  record DropSequence(String sequence, boolean ifExists) implements Definition {}

  /** CREATE SCHEMA. */
  record CreateSchema(String schema, boolean ifNotExists) implements Definition {}

  /** DROP SCHEMA. To cascade is to drop all that it holds. */
  record DropSchema(String schema, boolean ifExists, boolean cascade) implements Definition {}

  /**
   * COMMENT ON a table, a view, or a column of one.
   *
   * @param text null to remove the comment
   */
  record Comment(String object, @Nullable String column, @Nullable String text)
      implements Definition {}
}
