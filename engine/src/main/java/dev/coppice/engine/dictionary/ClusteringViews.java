package dev.coppice.engine.dictionary;

import dev.coppice.storage.catalog.Snapshot;
import dev.coppice.storage.catalog.table.Clustering;
import dev.coppice.storage.catalog.table.Clustering.Group;
import dev.coppice.storage.catalog.table.Clustering.KeyPair;
import dev.coppice.storage.catalog.table.QualifiedNames;
import dev.coppice.storage.catalog.table.Table;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** The views of clustered tables. */
final class ClusteringViews {
  record ClusteringOf(Table table, Clustering clustering, Snapshot snapshot) {}

  record AttributeOf(Table table, Group group, int groupId, String column, int position) {}

  record DimensionOf(String facts, String table, List<KeyPair> keys) {}

  record KeyOf(DimensionOf dimension, KeyPair key) {}

  private ClusteringViews() {}

  static void defineIn(SystemViews views) {
    views
        .define("USER_CLUSTERING_TABLES", ClusteringViews::clusterings)
        .name("TABLE_NAME", row -> row.table().name())
        .text("CLUSTERING_TYPE", row -> row.clustering().interleaved() ? "INTERLEAVED" : "LINEAR")
        .yesOrNo("ON_LOAD", row -> row.clustering().onLoad())
        .yesOrNo("ON_DATAMOVEMENT", row -> row.clustering().onMovement())
        .yesOrNo(
            "VALID",
            row -> row.clustering().obstacle(row.table(), row.snapshot().tables()).isEmpty())
        .yesOrNo("WITH_ZONEMAP", row -> row.clustering().zoneMaps());
    views
        .define(
            "USER_CLUSTERING_KEYS",
            state -> clusterings(state).flatMap(ClusteringViews::attributes))
        .name("TABLE_NAME", row -> row.table().name())
        .text("DETAIL_OWNER", row -> QualifiedNames.schemaOf(row.group().table()))
        .name("DETAIL_NAME", row -> row.group().table())
        .text("DETAIL_COLUMN", AttributeOf::column)
        .count("POSITION", AttributeOf::position)
        .count("GROUPID", AttributeOf::groupId);
    views
        .define("USER_CLUSTERING_DIMENSIONS", ClusteringViews::dimensions)
        .name("TABLE_NAME", DimensionOf::facts)
        .text("DIMENSION_OWNER", row -> QualifiedNames.schemaOf(row.table()))
        .name("DIMENSION_NAME", DimensionOf::table);
    views
        .define(
            "USER_CLUSTERING_JOINS",
            state ->
                dimensions(state).flatMap(of -> of.keys().stream().map(key -> new KeyOf(of, key))))
        .name("TABLE_NAME", row -> row.dimension().facts())
        .name("TAB1_NAME", row -> row.dimension().facts())
        .text("TAB1_COLUMN", row -> row.key().fact())
        .text("TAB2_OWNER", row -> QualifiedNames.schemaOf(row.dimension().table()))
        .name("TAB2_NAME", row -> row.dimension().table())
        .text("TAB2_COLUMN", row -> row.key().dimension());
  }

  private static Stream<ClusteringOf> clusterings(DictionaryState state) {
    return state
        .tables()
        .flatMap(
            table ->
                table
                    .clustering()
                    .map(own -> new ClusteringOf(table, own, state.snapshot()))
                    .stream());
  }

  private static Stream<AttributeOf> attributes(ClusteringOf of) {
    List<AttributeOf> rows = new ArrayList<>();
    int groupId = 0;
    for (Group group : of.clustering().groups()) {
      groupId = of.clustering().interleaved() ? groupId + 1 : 1;
      for (String column : group.columns()) {
        rows.add(new AttributeOf(of.table(), group, groupId, column, rows.size() + 1));
      }
    }
    return rows.stream();
  }

  private static Stream<DimensionOf> dimensions(DictionaryState state) {
    return clusterings(state)
        .flatMap(
            of ->
                of.clustering().groups().stream()
                    .filter(group -> !group.keys().isEmpty())
                    .map(group -> new DimensionOf(of.table().name(), group.table(), group.keys()))
                    .distinct());
  }
}
