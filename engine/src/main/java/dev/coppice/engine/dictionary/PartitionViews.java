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
import java.util.function.Function;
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
  record Piece(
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

    long rowCount() {
      return leaves.of(table.partitions()).stream().mapToLong(Partition::rowCount).sum();
    }

    List<DataFile> files() {
      return index == null
          ? segments().stream().map(Segment::file).toList()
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

  static final SystemView<Table> TABLES =
      new SystemView<Table>()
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

  static final SystemView<KeyColumn> KEY_COLUMNS =
      new SystemView<KeyColumn>()
          .name("NAME", KeyColumn::object)
          .text("OBJECT_TYPE", KeyColumn::objectType)
          .text("COLUMN_NAME", KeyColumn::column)
          .count("COLUMN_POSITION", row -> row.position() + 1);

  static final SystemView<Piece> TABLE_PARTITIONS = ofTable(partitions("TABLE_NAME"));
  static final SystemView<Piece> TABLE_SUBPARTITIONS = ofTable(subpartitions("TABLE_NAME"));
  static final SystemView<Piece> INDEX_PARTITIONS = ofIndex(partitions("INDEX_NAME"));
  static final SystemView<Piece> INDEX_SUBPARTITIONS = ofIndex(subpartitions("INDEX_NAME"));

  static final SystemView<Piece> SEGMENTS =
      new SystemView<Piece>()
          .name("SEGMENT_NAME", Piece::objectName)
          .text("PARTITION_NAME", row -> row.table().isPartitioned() ? row.first().name() : null)
          .text("SEGMENT_TYPE", Piece::type)
          .count("NUM_ROWS", Piece::rowCount)
          .count("SEGMENTS", row -> row.files().size())
          .count("BYTES", Piece::bytes);

  private PartitionViews() {}

  private static SystemView<Piece> partitions(String nameColumn) {
    return bounded(
            new SystemView<Piece>()
                .name(nameColumn, Piece::objectName)
                .text("PARTITION_NAME", Piece::partitionName)
                .count("PARTITION_POSITION", row -> row.position() + 1))
        .yesOrNo("COMPOSITE", Piece::isComposite)
        .count("SUBPARTITION_COUNT", row -> row.isComposite() ? row.leaves().size() : 0)
        .yesOrNo("INTERVAL", row -> row.first().header().bound() instanceof PartitionBound.Slot);
  }

  private static SystemView<Piece> subpartitions(String nameColumn) {
    return bounded(
        new SystemView<Piece>()
            .name(nameColumn, Piece::objectName)
            .text("PARTITION_NAME", Piece::partitionName)
            .text("SUBPARTITION_NAME", row -> row.first().name())
            .count("PARTITION_POSITION", row -> row.table().map().parentOf(row.leaves().from()) + 1)
            .count("SUBPARTITION_POSITION", row -> row.position() + 1));
  }

  private static SystemView<Piece> bounded(SystemView<Piece> view) {
    return view.text("HIGH_VALUE", Piece::highValue)
        .count(
            "HIGH_VALUE_LENGTH", row -> Objects.toString(row.highValue(), "").codePoints().count());
  }

  private static SystemView<Piece> measured(SystemView<Piece> view) {
    return view.count("NUM_ROWS", Piece::rowCount)
        .count("SEGMENT_COUNT", row -> row.segments().size())
        .count("BYTES", Piece::bytes);
  }

  private static SystemView<Piece> ofTable(SystemView<Piece> view) {
    return StatisticsViews.withGathering(
        measured(view), row -> row.leaves().of(row.table().partitions()));
  }

  private static SystemView<Piece> ofIndex(SystemView<Piece> view) {
    return measured(
        view.text("STATUS", row -> row.isComposite() && !row.isSubpartition() ? "N/A" : "USABLE")
            .count(
                "DISTINCT_KEYS",
                row ->
                    row.index() == null
                        ? null
                        : CatalogViews.distinctKeys(row.index(), row.segments())));
  }

  static List<Table> tables(SchemaContents schema) {
    return schema.tables().stream().filter(Table::isPartitioned).toList();
  }

  static List<KeyColumn> keyColumns(SchemaContents schema) {
    return keyColumns(schema, table -> Optional.of(schemeOf(table)));
  }

  static List<KeyColumn> subkeyColumns(SchemaContents schema) {
    return keyColumns(schema, PartitionViews::subschemeOf);
  }

  private static List<KeyColumn> keyColumns(
      SchemaContents schema, Function<Table, Optional<PartitionScheme>> level) {
    List<KeyColumn> rows = new ArrayList<>();
    for (Table table : tables(schema)) {
      List<String> names =
          table.columnNames(level.apply(table).map(PartitionScheme::columns).orElse(List.of()));
      for (int at = 0; at < names.size(); at++) {
        rows.add(new KeyColumn(table.name(), "TABLE", names.get(at), at));
        for (Index index : table.indexes()) {
          rows.add(new KeyColumn(index.name(), "INDEX", names.get(at), at));
        }
      }
    }
    return rows;
  }

  static List<Piece> tablePartitions(SchemaContents schema) {
    return tables(schema).stream().flatMap(table -> partitionsOf(table, null)).toList();
  }

  static List<Piece> tableSubpartitions(SchemaContents schema) {
    return subpartitionsOf(tablePartitions(schema));
  }

  static List<Piece> indexPartitions(SchemaContents schema) {
    return tables(schema).stream().flatMap(PartitionViews::indexPartitionsOf).toList();
  }

  static List<Piece> indexSubpartitions(SchemaContents schema) {
    return subpartitionsOf(indexPartitions(schema));
  }

  /** The leaves of all tables and indexes. */
  static List<Piece> segments(SchemaContents schema) {
    return schema.tables().stream()
        .flatMap(table -> Stream.concat(partitionsOf(table, null), indexPartitionsOf(table)))
        .flatMap(PartitionViews::leavesOf)
        .toList();
  }

  private static Stream<Piece> indexPartitionsOf(Table table) {
    return table.indexes().stream().flatMap(index -> partitionsOf(table, index));
  }

  static Stream<Piece> partitionsOf(Table table, @Nullable Index index) {
    return IntStream.range(0, table.map().size())
        .mapToObj(at -> new Piece(table, index, table.map().leavesOf(at), false, at));
  }

  static List<Piece> subpartitionsOf(List<Piece> partitions) {
    return partitions.stream()
        .filter(Piece::isComposite)
        .flatMap(PartitionViews::leavesOf)
        .toList();
  }

  private static Stream<Piece> leavesOf(Piece partition) {
    int first = partition.leaves().from();
    return IntStream.range(first, partition.leaves().to())
        .mapToObj(
            leaf ->
                new Piece(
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
