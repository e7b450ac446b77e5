package dev.coppice.engine.dictionary;

import java.util.List;
import java.util.Map;
import java.util.function.Function;

/** The USER_ views, by name. */
final class SchemaViews {
  static final Map<String, ViewSource<SchemaContents>> BY_NAME =
      Map.ofEntries(
          view("USER_TABLES", CatalogViews.TABLES, SchemaContents::tables),
          view("USER_PART_TABLES", PartitionViews.TABLES, PartitionViews::tables),
          view("USER_PART_KEY_COLUMNS", PartitionViews.KEY_COLUMNS, PartitionViews::keyColumns),
          view(
              "USER_SUBPART_KEY_COLUMNS",
              PartitionViews.KEY_COLUMNS,
              PartitionViews::subkeyColumns),
          view(
              "USER_TAB_PARTITIONS",
              PartitionViews.TABLE_PARTITIONS,
              PartitionViews::tablePartitions),
          view(
              "USER_TAB_SUBPARTITIONS",
              PartitionViews.TABLE_SUBPARTITIONS,
              PartitionViews::tableSubpartitions),
          view(
              "USER_IND_PARTITIONS",
              PartitionViews.INDEX_PARTITIONS,
              PartitionViews::indexPartitions),
          view(
              "USER_IND_SUBPARTITIONS",
              PartitionViews.INDEX_SUBPARTITIONS,
              PartitionViews::indexSubpartitions),
          view("USER_SEGMENTS", PartitionViews.SEGMENTS, PartitionViews::segments),
          view("USER_IND_COLUMNS", CatalogViews.INDEX_COLUMNS, CatalogViews::indexColumns),
          view("USER_INDEXES", CatalogViews.INDEXES, CatalogViews::indexes),
          view("USER_TAB_COLUMNS", DefinitionViews.COLUMNS, DefinitionViews::describedColumns),
          view("USER_TAB_STATISTICS", StatisticsViews.TABLES, StatisticsViews::subjects),
          view("USER_TAB_COL_STATISTICS", StatisticsViews.COLUMNS, StatisticsViews::columns),
          view("USER_TAB_COMMENTS", DefinitionViews.TABLE_COMMENTS, SchemaContents::relations),
          view("USER_COL_COMMENTS", DefinitionViews.COLUMN_COMMENTS, DefinitionViews::columns),
          view("USER_VIEWS", DefinitionViews.VIEWS, SchemaContents::views),
          view("USER_MVIEWS", MaterializedViewViews.VIEWS, MaterializedViewViews::views),
          view(
              "USER_MVIEW_DETAIL_RELATIONS",
              MaterializedViewViews.RELATIONS,
              MaterializedViewViews::relations),
          view(
              "USER_MVIEW_DETAIL_PARTITION",
              MaterializedViewViews.PARTITIONS,
              MaterializedViewViews::partitions),
          view(
              "USER_MVIEW_DETAIL_SUBPARTITION",
              MaterializedViewViews.SUBPARTITIONS,
              MaterializedViewViews::subpartitions),
          view("USER_SEQUENCES", DefinitionViews.SEQUENCES, DefinitionViews::sequences),
          view("USER_CONSTRAINTS", ConstraintViews.CONSTRAINTS, ConstraintViews::constraints),
          view("USER_CONS_COLUMNS", ConstraintViews.COLUMNS, ConstraintViews::columns));

  private SchemaViews() {}

  private static <T> Map.Entry<String, ViewSource<SchemaContents>> view(
      String name, SystemView<T> view, Function<SchemaContents, List<T>> subjects) {
    return Map.entry(name, ViewSource.of(view, subjects));
  }
}
