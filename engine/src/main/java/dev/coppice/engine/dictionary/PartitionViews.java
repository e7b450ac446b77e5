package dev.coppice.engine.dictionary;

import dev.coppice.storage.catalog.segment.Segment;
import dev.coppice.storage.catalog.table.Index;
import dev.coppice.storage.catalog.table.Partition;
import dev.coppice.storage.catalog.table.PositionRange;
import dev.coppice.storage.catalog.table.Table;
import dev.coppice.storage.file.DataFile;
import dev.coppice.storage.partition.PartitionBound;
import dev.coppice.storage.partition.PartitionInterval;
import dev.coppice.storage.partition.PartitionMethod;
import dev.coppice.storage.partition.PartitionScheme;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The views of partitions and subpartitions, of tables and of their indexes. */
final class PartitionViews {
  /**
   * A partition or subpartition of a table, or of one of its indexes; or all of a plain one.
   *
   * @param position from 0, among its siblings
   */
  record Region(
      Table table,
      @Nullable Index index,
      PositionRange leaves,
      boolean isSubpartition,
      int position) {
    String objectName() {
      return index == null ? table.name() : index.name();
    }

    Partition first() {
      return table.partitions().get(leaves.from());
    }

    String partitionName() {
      return first().header().name();
    }

    /** From 1: its own, or that of the partition that it lies in. */
    int partitionNumber() {
      return table.map().parentOf(leaves.from()) + 1;
    }

    boolean isComposite() {
      return table.map().isComposite();
    }

    /** Null under HASH. */
    @Nullable String highValue() {
      PartitionScheme scheme = table.map().partitioning().schemes().get(isSubpartition ? 1 : 0);
      PartitionBound bound = isSubpartition ? first().bound() : first().header().bound();
      return scheme.method() == PartitionMethod.HASH ? null : bound.toSql(scheme);
    }

    List<Segment> segments() {
      return table.segmentsOf(leaves);
    }

    List<Partition> leafPartitions() {
      return leaves.of(table.partitions());
    }

    long rowCount() {
      return leafPartitions().stream().mapToLong(Partition::rowCount).sum();
    }

    List<DataFile> files() {
      return index == null
          ? segments().stream().flatMap(segment -> segment.columnFiles().stream()).toList()
          : CatalogViews.filesOf(index, segments());
    }

    long bytes() {
      return files().stream().mapToLong(DataFile::length).sum();
    }

    String type() {
      String level = isSubpartition ? " SUBPARTITION" : " PARTITION";
      return (index == null ? "TABLE" : "INDEX") + (table.isPartitioned() ? level : "");
    }
  }

  record KeyColumn(String object, String objectType, String column, int position) {}

  private static final SystemView<KeyColumn> KEY =
      new SystemView<KeyColumn>()
          .name("NAME", KeyColumn::object)
          .text("OBJECT_TYPE", KeyColumn::objectType)
          .text("COLUMN_NAME", KeyColumn::column)
          .count("COLUMN_POSITION", row -> row.position() + 1);

  private static final SystemView<Region> BOUND =
      new SystemView<Region>()
          .text("HIGH_VALUE", Region::highValue)
          .count(
              "HIGH_VALUE_LENGTH",
              row -> Objects.toString(row.highValue(), "").codePoints().count());

  private static final SystemView<Region> PARTITION =
      new SystemView<Region>()
          .text("PARTITION_NAME", Region::partitionName)
          .count("PARTITION_POSITION", Region::partitionNumber)
          .include(BOUND)
          .yesOrNo("COMPOSITE", Region::isComposite)
          .count("SUBPARTITION_COUNT", row -> row.isComposite() ? row.leaves().size() : 0)
          .yesOrNo("INTERVAL", row -> row.first().header().bound() instanceof PartitionBound.Slot);

  private static final SystemView<Region> SUBPARTITION =
      new SystemView<Region>()
          .text("PARTITION_NAME", Region::partitionName)
          .text("SUBPARTITION_NAME", row -> row.first().name())
          .count("PARTITION_POSITION", Region::partitionNumber)
          .count("SUBPARTITION_POSITION", row -> row.position() + 1)
          .include(BOUND);

  private static final SystemView<Region> SIZE =
      new SystemView<Region>()
          .count("NUM_ROWS", Region::rowCount)
          .count("SEGMENT_COUNT", row -> row.segments().size())
          .count("BYTES", Region::bytes);

  private static final SystemView<Region> OF_TABLE =
      new SystemView<Region>()
          .include(SIZE)
          .include(StatisticsViews.GATHERING, Region::leafPartitions);

  private static final SystemView<Region> OF_INDEX =
      new SystemView<Region>()
          .text("STATUS", row -> row.isComposite() && !row.isSubpartition() ? "N/A" : "USABLE")
          .count(
              "DISTINCT_KEYS",
              row ->
                  row.index() == null
                      ? null
                      : CatalogViews.distinctKeys(row.index(), row.segments()))
          .include(SIZE);

  private PartitionViews() {}

  static void defineIn(SystemViews views) {
    views
        .define("USER_PART_TABLES", PartitionViews::tables)
        .name("TABLE_NAME", Table::name)
        .text("PARTITIONING_TYPE", table -> schemeOf(table).method().name())
        .text(
            "SUBPARTITIONING_TYPE",
            table -> subschemeOf(table).map(each -> each.method().name()).orElse("NONE"))
        .count("PARTITION_COUNT", table -> table.map().size())
        .count("DEF_SUBPARTITION_COUNT", table -> table.map().partitioning().template().size())
        .count("PARTITIONING_KEY_COUNT", table -> schemeOf(table).columns().size())
        .count(
            "SUBPARTITIONING_KEY_COUNT",
            table -> subschemeOf(table).map(each -> each.columns().size()).orElse(0))
        .text(
            "INTERVAL",
            table ->
                Optional.ofNullable(schemeOf(table).interval())
                    .map(PartitionInterval::toSql)
                    .orElse(null))
        .yesOrNo("AUTOLIST", table -> schemeOf(table).automatic());

    views.define("USER_PART_KEY_COLUMNS", dictionary -> keyColumns(dictionary, 0)).include(KEY);
    views.define("USER_SUBPART_KEY_COLUMNS", dictionary -> keyColumns(dictionary, 1)).include(KEY);
    views
        .define("USER_TAB_PARTITIONS", PartitionViews::tablePartitions)
        .name("TABLE_NAME", Region::objectName)
        .include(PARTITION)
        .include(OF_TABLE);
    views
        .define("USER_TAB_SUBPARTITIONS", PartitionViews::tableSubpartitions)
        .name("TABLE_NAME", Region::objectName)
        .include(SUBPARTITION)
        .include(OF_TABLE);
    views
        .define("USER_IND_PARTITIONS", PartitionViews::indexPartitions)
        .name("INDEX_NAME", Region::objectName)
        .include(PARTITION)
        .include(OF_INDEX);
    views
        .define(
            "USER_IND_SUBPARTITIONS", dictionary -> subpartitionsOf(indexPartitions(dictionary)))
        .name("INDEX_NAME", Region::objectName)
        .include(SUBPARTITION)
        .include(OF_INDEX);

    views
        .define("USER_SEGMENTS", PartitionViews::segments)
        .name("SEGMENT_NAME", Region::objectName)
        .text("PARTITION_NAME", row -> row.table().isPartitioned() ? row.first().name() : null)
        .text("SEGMENT_TYPE", Region::type)
        .count("NUM_ROWS", Region::rowCount)
        .count("SEGMENTS", row -> row.index() == null ? row.segments().size() : row.files().size())
        .count("BYTES", Region::bytes);
  }

  private static Stream<Table> tables(DictionaryState dictionary) {
    return dictionary.tables().filter(Table::isPartitioned);
  }

  /** The level is 0 for partitions and 1 for subpartitions. */
  private static Stream<KeyColumn> keyColumns(DictionaryState dictionary, int level) {
    List<KeyColumn> rows = new ArrayList<>();
    for (Table table : tables(dictionary).toList()) {
      List<PartitionScheme> schemes = table.map().partitioning().schemes();
      List<String> names =
          level < schemes.size() ? table.columnNames(schemes.get(level).columns()) : List.of();
      for (int at = 0; at < names.size(); at++) {
        rows.add(new KeyColumn(table.name(), "TABLE", names.get(at), at));
        for (Index index : table.indexes()) {
          rows.add(new KeyColumn(index.name(), "INDEX", names.get(at), at));
        }
      }
    }
    return rows.stream();
  }

  static Stream<Region> tablePartitions(DictionaryState dictionary) {
    return tables(dictionary).flatMap(table -> partitionsOf(table, null));
  }

  static Stream<Region> tableSubpartitions(DictionaryState dictionary) {
    return subpartitionsOf(tablePartitions(dictionary));
  }

  private static Stream<Region> indexPartitions(DictionaryState dictionary) {
    return tables(dictionary).flatMap(PartitionViews::indexPartitionsOf);
  }

  /** The leaves of all tables and indexes. */
  private static Stream<Region> segments(DictionaryState dictionary) {
    return dictionary
        .tables()
        .flatMap(table -> Stream.concat(partitionsOf(table, null), indexPartitionsOf(table)))
        .flatMap(PartitionViews::leavesOf);
  }

  private static Stream<Region> indexPartitionsOf(Table table) {
    return table.indexes().stream().flatMap(index -> partitionsOf(table, index));
  }

  static Stream<Region> partitionsOf(Table table, @Nullable Index index) {
    return IntStream.range(0, table.map().size())
        .mapToObj(at -> new Region(table, index, table.map().leavesOf(at), false, at));
  }

  static Stream<Region> subpartitionsOf(Stream<Region> partitions) {
    return partitions.filter(Region::isComposite).flatMap(PartitionViews::leavesOf);
  }

  private static Stream<Region> leavesOf(Region partition) {
    int first = partition.leaves().from();
    return IntStream.range(first, partition.leaves().to())
        .mapToObj(
            leaf ->
                new Region(
                    partition.table(),
                    partition.index(),
                    new PositionRange(leaf, leaf + 1),
                    partition.isComposite(),
                    leaf - first));
  }

  private static PartitionScheme schemeOf(Table table) {
    return table.map().partitioner().scheme();
  }

  private static Optional<PartitionScheme> subschemeOf(Table table) {
    return Optional.ofNullable(table.map().partitioning().subscheme());
  }
}
