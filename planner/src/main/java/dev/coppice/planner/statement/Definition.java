package dev.coppice.planner.statement;

import dev.coppice.storage.catalog.RefreshPolicy;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** A statement that creates, alters or drops something. Objects are named by their catalog keys. */
public sealed interface Definition extends Statement {
  @Override
  default Kind kind() {
    return Kind.DDL;
  }

  @Override
  default <R> R accept(Statement.Visitor<R> visitor) {
    return visitor.visit(this);
  }

  void accept(Visitor visitor);

  /** Has a method for each, so that one which is not handled fails to compile. */
  interface Visitor {
    void visit(CreateTable statement);

    void visit(AlterTable statement);

    void visit(Rename statement);

    void visit(Truncate statement);

    void visit(CreateIndex statement);

    void visit(RebuildIndex statement);

    void visit(CreateView statement);

    void visit(CreateMaterializedView statement);

    void visit(AlterMaterializedView statement);

    void visit(RefreshMaterializedView statement);

    void visit(ViewLog statement);

    void visit(CreateSequence statement);

    void visit(CreateSchema statement);

    void visit(Comment statement);

    void visit(Drop statement);
  }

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
      @Nullable ClusteringDefinition clustering,
      @Nullable Select source,
      @Nullable String model)
      implements Definition {
    @Override
    public Optional<RowSource> rowSource() {
      return Optional.ofNullable(source);
    }

    @Override
    public void accept(Visitor visitor) {
      visitor.visit(this);
    }
  }

  /** ALTER TABLE. */
  record AlterTable(String table, boolean ifExists, List<Alteration> alterations)
      implements Definition {
    @Override
    public void accept(Visitor visitor) {
      visitor.visit(this);
    }
  }

  /** RENAME, of a table or a view. */
  record Rename(String object, String newName) implements Definition {
    @Override
    public void accept(Visitor visitor) {
      visitor.visit(this);
    }
  }

  /** TRUNCATE. To cascade is to drop the foreign keys that refer to the table. */
  record Truncate(String table, boolean ifExists, boolean cascade) implements Definition {
    @Override
    public void accept(Visitor visitor) {
      visitor.visit(this);
    }
  }

  /** CREATE INDEX, with or without the word BITMAP. */
  record CreateIndex(
      String index, boolean ifNotExists, boolean unique, String table, List<String> columns)
      implements Definition {
    @Override
    public void accept(Visitor visitor) {
      visitor.visit(this);
    }
  }

  /** ALTER INDEX REBUILD, of all of it if no partition is given. */
  record RebuildIndex(String index, @Nullable PartitionName partition) implements Definition {
    @Override
    public void accept(Visitor visitor) {
      visitor.visit(this);
    }
  }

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
      implements Definition {
    @Override
    public void accept(Visitor visitor) {
      visitor.visit(this);
    }
  }

  /**
   * CREATE MATERIALIZED VIEW.
   *
   * @param plain the view that it is, apart from its stored rows
   * @param partitionedBy the key columns of its PARTITION BY clause, and then of SUBPARTITION BY
   */
  record CreateMaterializedView(CreateView plain, List<String> partitionedBy, RefreshPolicy policy)
      implements Definition {
    @Override
    public void accept(Visitor visitor) {
      visitor.visit(this);
    }
  }

  /** ALTER MATERIALIZED VIEW. */
  record AlterMaterializedView(String view, boolean ifExists, RefreshClauses clauses)
      implements Definition {
    @Override
    public void accept(Visitor visitor) {
      visitor.visit(this);
    }
  }

  /** REFRESH MATERIALIZED VIEW. */
  record RefreshMaterializedView(String view) implements Definition {
    @Override
    public void accept(Visitor visitor) {
      visitor.visit(this);
    }
  }

  /** CREATE, ALTER or DROP MATERIALIZED VIEW LOG. No refresh needs a log, and none is kept. */
  record ViewLog(String table) implements Definition {
    @Override
    public void accept(Visitor visitor) {
      visitor.visit(this);
    }
  }

  /** CREATE SEQUENCE. */
  record CreateSequence(String sequence, boolean ifNotExists, SequenceOptions options)
      implements Definition {
    @Override
    public void accept(Visitor visitor) {
      visitor.visit(this);
    }
  }

  /** CREATE SCHEMA. */
  record CreateSchema(String schema, boolean ifNotExists) implements Definition {
    @Override
    public void accept(Visitor visitor) {
      visitor.visit(this);
    }
  }

  /**
   * COMMENT ON a table, a view, or a column of one.
   *
   * @param text null to remove the comment
   */
  record Comment(String object, @Nullable String column, @Nullable String text)
      implements Definition {
    @Override
    public void accept(Visitor visitor) {
      visitor.visit(this);
    }
  }

  /**
   * DROP. For a table, to cascade is to drop the foreign keys that refer to it; for a schema, all
   * that it holds.
   */
  record Drop(ObjectType type, String name, boolean ifExists, boolean cascade)
      implements Definition {
    @Override
    public void accept(Visitor visitor) {
      visitor.visit(this);
    }
  }

  /** What can be dropped. */
  enum ObjectType {
    TABLE,
    INDEX,
    VIEW,
    MATERIALIZED_VIEW,
    SEQUENCE,
    SCHEMA
  }
}
