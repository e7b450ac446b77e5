package dev.coppice.planner.statement;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** One step of ALTER TABLE. */
public sealed interface Alteration
    permits PartitionMaintenance,
        Alteration.RenameTable,
        Alteration.AddColumn,
        Alteration.ModifyColumn,
        Alteration.RenameColumn,
        Alteration.DropColumns,
        Alteration.AddConstraints,
        Alteration.DropConstraint,
        Alteration.SwitchConstraint,
        Alteration.Cluster {

  void accept(Visitor visitor);

  /** Has a method for each, so that one which is not handled fails to compile. */
  interface Visitor {
    void visit(PartitionMaintenance step);

    void visit(RenameTable step);

    void visit(AddColumn step);

    void visit(ModifyColumn step);

    void visit(RenameColumn step);

    void visit(DropColumns step);

    void visit(AddConstraints step);

    void visit(DropConstraint step);

    void visit(SwitchConstraint step);

    void visit(Cluster step);
  }

  /** RENAME TO. */
  record RenameTable(String newName) implements Alteration {
    @Override
    public void accept(Visitor visitor) {
      visitor.visit(this);
    }
  }

  /** ADD COLUMN. */
  record AddColumn(ColumnDefinition column, boolean ifNotExists) implements Alteration {
    @Override
    public void accept(Visitor visitor) {
      visitor.visit(this);
    }
  }

  /** MODIFY or ALTER COLUMN. What the definition leaves out stays as it is. */
  record ModifyColumn(ColumnDefinition column) implements Alteration {
    @Override
    public void accept(Visitor visitor) {
      visitor.visit(this);
    }
  }

  /** RENAME COLUMN. */
  record RenameColumn(String column, String newName) implements Alteration {
    @Override
    public void accept(Visitor visitor) {
      visitor.visit(this);
    }
  }

  /** DROP COLUMN. To cascade is to drop the constraints that also concern other columns. */
  record DropColumns(List<String> columns, boolean ifExists, boolean cascade)
      implements Alteration {
    @Override
    public void accept(Visitor visitor) {
      visitor.visit(this);
    }
  }

  /** ADD CONSTRAINT, of some that may refer to each other. */
  record AddConstraints(List<ConstraintDefinition> constraints) implements Alteration {
    @Override
    public void accept(Visitor visitor) {
      visitor.visit(this);
    }
  }

  /** DROP CONSTRAINT. To cascade is to drop the foreign keys that need it. */
  record DropConstraint(ConstraintName constraint, boolean ifExists, boolean cascade)
      implements Alteration {
    @Override
    public void accept(Visitor visitor) {
      visitor.visit(this);
    }
  }

  /**
   * ENABLE, DISABLE or MODIFY CONSTRAINT. To cascade is to disable the foreign keys that need it.
   *
   * @param enforced null if the statement names only states that have no effect, such as RELY
   */
  record SwitchConstraint(ConstraintName constraint, @Nullable Boolean enforced, boolean cascade)
      implements Alteration {
    @Override
    public void accept(Visitor visitor) {
      visitor.visit(this);
    }
  }

  /** ADD or MODIFY CLUSTERING; with no definition, DROP CLUSTERING. */
  record Cluster(boolean isNew, @Nullable ClusteringDefinition definition) implements Alteration {
    @Override
    public void accept(Visitor visitor) {
      visitor.visit(this);
    }
  }

  /**
   * A constraint by its name; with none, the unique key on the columns; with neither, the primary
   * key.
   */
  record ConstraintName(@Nullable String name, List<String> columns) {}
}
