package dev.coppice.planner.statement;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** A step of ALTER TABLE that adds, drops or reshapes partitions, or moves their rows. */
public sealed interface PartitionMaintenance extends Alteration {
  @Override
  default void accept(Alteration.Visitor visitor) {
    visitor.visit(this);
  }

  void accept(Visitor visitor);

  /** Has a method for each, so that one which is not handled fails to compile. */
  interface Visitor {
    void visit(SetInterval step);

    void visit(AddPartition step);

    void visit(DropPartition step);

    void visit(Exchange step);

    void visit(Split step);

    void visit(Merge step);

    void visit(Coalesce step);

    void visit(ChangeValues step);

    void visit(Truncate step);

    void visit(Rename step);

    void visit(Move step);
  }

  /** SET INTERVAL. With no width, the table becomes an ordinary range table. */
  record SetInterval(@Nullable Query width) implements PartitionMaintenance {
    @Override
    public void accept(Visitor visitor) {
      visitor.visit(this);
    }
  }

  /** ADD PARTITION, or ADD SUBPARTITION into a partition. */
  record AddPartition(PartitionDefinition partition, @Nullable PartitionName into)
      implements PartitionMaintenance {
    @Override
    public void accept(Visitor visitor) {
      visitor.visit(this);
    }
  }

  /** DROP PARTITION or DROP SUBPARTITION. */
  record DropPartition(PartitionName partition) implements PartitionMaintenance {
    @Override
    public void accept(Visitor visitor) {
      visitor.visit(this);
    }
  }

  /** EXCHANGE. Rows are checked with or without the word VALIDATION. */
  record Exchange(PartitionName partition, String otherTable, boolean includingIndexes)
      implements PartitionMaintenance {
    @Override
    public void accept(Visitor visitor) {
      visitor.visit(this);
    }
  }

  /**
   * SPLIT, in any of its forms.
   *
   * @param names of the parts, null where none is given
   * @param cuts the bounds of all parts but the last
   */
  record Split(
      PartitionName partition, List<@Nullable String> names, List<PartitionBoundDefinition> cuts)
      implements PartitionMaintenance {
    @Override
    public void accept(Visitor visitor) {
      visitor.visit(this);
    }
  }

  /** MERGE. With {@code through}, the two partitions stand for those between them too. */
  record Merge(List<PartitionName> partitions, boolean through, @Nullable String into)
      implements PartitionMaintenance {
    @Override
    public void accept(Visitor visitor) {
      visitor.visit(this);
    }
  }

  /** COALESCE PARTITION, or COALESCE SUBPARTITION within a partition. */
  record Coalesce(@Nullable PartitionName within) implements PartitionMaintenance {
    @Override
    public void accept(Visitor visitor) {
      visitor.visit(this);
    }
  }

  /** ADD VALUES or DROP VALUES. */
  record ChangeValues(PartitionName partition, boolean adding, PartitionBoundDefinition values)
      implements PartitionMaintenance {
    @Override
    public void accept(Visitor visitor) {
      visitor.visit(this);
    }
  }

  /** TRUNCATE. */
  record Truncate(List<PartitionName> partitions) implements PartitionMaintenance {
    @Override
    public void accept(Visitor visitor) {
      visitor.visit(this);
    }
  }

  /** RENAME. */
  record Rename(PartitionName partition, String newName) implements PartitionMaintenance {
    @Override
    public void accept(Visitor visitor) {
      visitor.visit(this);
    }
  }

  /** MOVE, of the whole table if no partition is given. */
  record Move(
      @Nullable PartitionName partition, List<SortKey> order, @Nullable Boolean allowsClustering)
      implements PartitionMaintenance {
    @Override
    public void accept(Visitor visitor) {
      visitor.visit(this);
    }
  }

  /** One column of MOVE's ORDER BY. */
  record SortKey(String column, boolean descending, boolean nullsFirst) {}
}
