package dev.coppice.engine.command.partition;

import static java.util.Objects.requireNonNull;

import dev.coppice.engine.command.CommandContext;
import dev.coppice.planner.statement.PartitionBoundDefinition;
import dev.coppice.planner.statement.PartitionDefinition;
import dev.coppice.planner.statement.PartitioningDefinition;
import dev.coppice.planner.typing.ColumnNames;
import dev.coppice.storage.catalog.change.Change;
import dev.coppice.storage.catalog.table.Column;
import dev.coppice.storage.catalog.table.Partition;
import dev.coppice.storage.catalog.table.PartitionHeader;
import dev.coppice.storage.catalog.table.Partitioning;
import dev.coppice.storage.catalog.table.Table;
import dev.coppice.storage.catalog.table.TableDefinition;
import dev.coppice.storage.core.error.CoppiceException;
import dev.coppice.storage.core.error.ErrorCode;
import dev.coppice.storage.core.error.ProductLimit;
import dev.coppice.storage.partition.PartitionBound;
import dev.coppice.storage.partition.PartitionInterval;
import dev.coppice.storage.partition.PartitionMethod;
import dev.coppice.storage.partition.PartitionScheme;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** Turns PARTITION and SUBPARTITION clauses into empty leaves, naming those that have no name. */
public final class NewLeaves {
  private static final int MAX_KEY_COLUMNS = 16;
  private static final String PARTITION_STEM = "SYS_P";
  private static final String SUBPARTITION_STEM = "SUBP";

  private final Table table;
  private final CommandContext context;

  /** The names that the statement gives, and those that were made up for it. */
  private final Set<String> names = new HashSet<>();

  /** For a partitioned table. Only its columns, its partitioning and its names matter. */
  NewLeaves(Table table, CommandContext context) {
    this.table = table;
    this.context = context;
  }

  /** The change that creates a table with this PARTITION BY clause. */
  public static Change creation(
      String name, List<Column> columns, PartitioningDefinition clause, CommandContext context) {
    Table plain = new Table(TableDefinition.of(0, name, columns), List.of());
    Partitioning partitioning = partitioningOf(plain, clause, context);
    List<PartitionDefinition> partitions = clause.partitions();
    if (partitions.isEmpty() && clause.key().method() != PartitionMethod.HASH) {
      throw new CoppiceException(
          ErrorCode.INVALID_DEFINITION,
          "cannot create table %s: list at least one partition after PARTITION BY".formatted(name));
    } else if (partitions.isEmpty()) {
      partitions = List.of(new PartitionDefinition(null, PartitionBoundDefinition.NONE, List.of()));
    }
    long count =
        partitions.stream()
            .mapToLong(
                each ->
                    each.subpartitions().isEmpty()
                        ? Math.max(1, partitioning.template().size())
                        : each.subpartitions().size())
            .sum();
    if (count > ProductLimit.PARTITIONS.value()) {
      throw new CoppiceException(
          ErrorCode.TOO_MANY_PARTITIONS,
          "table %s would have %s partitions or subpartitions; the limit is %s"
              .formatted(name, count, ProductLimit.PARTITIONS.value()));
    }
    Table empty =
        new Table(TableDefinition.of(0, name, columns).withPartitioning(partitioning), List.of());
    return Change.createTable(
        name, columns, partitioning, new NewLeaves(empty, context).ofPartitions(partitions));
  }

  private static Partitioning partitioningOf(
      Table plain, PartitioningDefinition clause, CommandContext context) {
    PartitionScheme key = schemeOf(plain, clause.key());
    if ((clause.interval() != null && key.method() != PartitionMethod.RANGE)
        || (clause.automatic() && key.method() != PartitionMethod.LIST)) {
      throw new CoppiceException(
          ErrorCode.WRONG_METHOD,
          "table %s is partitioned by %s, but only a RANGE takes INTERVAL, and only a LIST AUTOMATIC"
              .formatted(plain.name(), key.method()));
    }
    PartitionInterval interval =
        clause.interval() == null
            ? null
            : context.planner().intervalOf(clause.interval(), plain.columns(), key);
    PartitionScheme scheme =
        new PartitionScheme(key.method(), key.columns(), interval, clause.automatic());
    if (clause.subkey() == null) {
      return new Partitioning(scheme, null, List.of());
    }
    PartitionScheme subscheme = schemeOf(plain, clause.subkey());
    List<PartitionHeader> template = new ArrayList<>();
    for (PartitionDefinition line : clause.template()) {
      String name = line.name() == null ? SUBPARTITION_STEM + (template.size() + 1) : line.name();
      template.add(
          new PartitionHeader(
              name, context.planner().boundOf(name, line.bound(), plain.columns(), subscheme)));
    }
    if (template.isEmpty()) {
      template.add(new PartitionHeader(SUBPARTITION_STEM + 1, everyKey(subscheme.method())));
    }
    return new Partitioning(scheme, subscheme, List.copyOf(template));
  }

  private static PartitionBound everyKey(PartitionMethod method) {
    return switch (method) {
      case RANGE -> PartitionBound.MAXVALUE;
      case LIST -> PartitionBound.DEFAULT;
      case HASH -> PartitionBound.BUCKET;
    };
  }

  private static PartitionScheme schemeOf(Table table, PartitioningDefinition.Key key) {
    if (key.columns().size() > MAX_KEY_COLUMNS) {
      throw new CoppiceException(
          ErrorCode.TOO_MANY_KEY_COLUMNS,
          "the partition key of table %s has %s columns; the limit is %s"
              .formatted(table.name(), key.columns().size(), MAX_KEY_COLUMNS));
    }
    return PartitionScheme.of(key.method(), ColumnNames.positionsIn(table, key.columns()));
  }

  /** The leaves of partitions that follow those of the table. */
  List<Partition> ofPartitions(List<PartitionDefinition> partitions) {
    partitions.forEach(this::reserveNames);
    Partitioning partitioning = table.map().partitioning();
    List<Partition> leaves = new ArrayList<>();
    int position = table.map().size();
    for (PartitionDefinition partition : partitions) {
      String name = nameOf(partition, PARTITION_STEM, ++position);
      PartitionHeader header =
          new PartitionHeader(name, boundOf(name, partition, partitioning.scheme()));
      if (partition.subpartitions().isEmpty()) {
        leaves.addAll(partitioning.leavesOf(header));
      }
      int within = 0;
      for (PartitionDefinition subpartition : partition.subpartitions()) {
        leaves.add(ofSubpartition(subpartition, header, within++));
      }
    }
    return leaves;
  }

  /** A subpartition at a position, from 0, within its partition. */
  Partition ofSubpartition(PartitionDefinition subpartition, PartitionHeader parent, int position) {
    table.requirePartitioned(
        true, "partition %s cannot have subpartitions".formatted(parent.name()));
    String name = nameOf(subpartition, parent.name() + "_" + SUBPARTITION_STEM, position + 1);
    PartitionScheme subscheme = requireNonNull(table.map().partitioning().subscheme());
    return Partition.empty(name, boundOf(name, subpartition, subscheme), parent);
  }

  private void reserveNames(PartitionDefinition partition) {
    if (partition.name() != null && !names.add(partition.name())) {
      throw new CoppiceException(
          ErrorCode.DUPLICATE_PARTITION,
          "table %s names partition %s twice; rename one of them"
              .formatted(table.name(), partition.name()));
    }
    partition.subpartitions().forEach(this::reserveNames);
  }

  private String nameOf(PartitionDefinition partition, String stem, int position) {
    if (partition.name() != null) {
      return partition.name();
    }
    int number = position;
    while (table.map().has(stem + number) || !names.add(stem + number)) {
      number++;
    }
    return stem + number;
  }

  private PartitionBound boundOf(
      String name, PartitionDefinition partition, PartitionScheme scheme) {
    return context.planner().boundOf(name, partition.bound(), table.columns(), scheme);
  }
}
