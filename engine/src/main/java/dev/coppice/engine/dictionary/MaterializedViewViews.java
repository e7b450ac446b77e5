package dev.coppice.engine.dictionary;

import dev.coppice.storage.catalog.MaterializedView;
import dev.coppice.storage.catalog.RefreshPolicy;
import dev.coppice.storage.catalog.View;
import dev.coppice.storage.catalog.ViewFreshness;
import dev.coppice.storage.catalog.segment.Segment;
import dev.coppice.storage.catalog.table.QualifiedNames;
import dev.coppice.storage.catalog.table.Table;
import dev.coppice.storage.core.type.DataType;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** The views of materialized views: what they are made from, and how much of them is current. */
final class MaterializedViewViews {
  /** A materialized view, with the positions of its stale leaves. */
  record State(View definition, ViewFreshness viewFreshness, BitSet stale) {
    MaterializedView view() {
      return viewFreshness.view();
    }

    RefreshPolicy policy() {
      return view().policy();
    }

    boolean isRollup() {
      return viewFreshness.fact() != null;
    }

    /** The fact table, if it is partitioned. */
    Optional<Table> tracked() {
      return Optional.ofNullable(viewFreshness.fact()).filter(Table::isPartitioned);
    }

    Optional<MaterializedView.Refreshed> refreshed() {
      return Optional.ofNullable(view().refreshed());
    }

    String staleness() {
      return refreshed().isEmpty() ? "UNUSABLE" : stale.isEmpty() ? "FRESH" : "STALE";
    }

    @Nullable Integer freshLeaves() {
      return tracked().map(fact -> fact.partitions().size() - stale.cardinality()).orElse(null);
    }

    @Nullable Integer staleLeaves() {
      return tracked().isPresent() ? stale.cardinality() : null;
    }
  }

  /** A table or a view that a materialized view's query names. */
  record Source(State of, String name, String kind) {
    boolean isTracked() {
      return of.tracked().filter(fact -> fact.name().equals(name)).isPresent();
    }
  }

  /** A partition or a subpartition of a fact table. */
  record Region(State of, PartitionViews.Piece piece) {
    String freshness() {
      return of.stale().get(piece.leaves().from(), piece.leaves().to()).isEmpty()
          ? "FRESH"
          : "STALE";
    }

    List<Segment> currentRows() {
      return of.viewFreshness().rows().segmentsOf(piece.leaves());
    }
  }

  static final SystemView<State> VIEWS =
      MaterializedViewViews.<State>named(row -> row)
          .text("QUERY", row -> row.definition().text())
          .count("QUERY_LEN", row -> row.definition().text().codePoints().count())
          .text("REWRITE_ENABLED", row -> flag(row.policy().rewrites()))
          .text("REFRESH_MODE", row -> row.policy().mode().name())
          .text(
              "REFRESH_METHOD",
              row ->
                  row.policy().mode() == RefreshPolicy.Mode.NEVER
                      ? "NEVER"
                      : row.policy().method().name())
          .text("BUILD_MODE", row -> row.policy().deferred() ? "DEFERRED" : "IMMEDIATE")
          .text("FAST_REFRESHABLE", row -> row.isRollup() ? "DML" : "NO")
          .text(
              "LAST_REFRESH_TYPE",
              row ->
                  row.refreshed()
                      .map(last -> last.complete() ? "COMPLETE" : "FAST_PCT")
                      .orElse("NA"))
          .column(
              "LAST_REFRESH_DATE",
              DataType.TIMESTAMP,
              row -> row.refreshed().map(MaterializedView.Refreshed::time).orElse(null))
          .text("STALENESS", State::staleness)
          .text("COMPILE_STATE", row -> "VALID")
          .count("NUM_PCT_TABLES", row -> row.tracked().isPresent() ? 1 : 0)
          .count("NUM_FRESH_PCT_REGIONS", State::freshLeaves)
          .count("NUM_STALE_PCT_REGIONS", State::staleLeaves)
          .count("NUM_ROWS", row -> rowsIn(row.view().segments().toList()))
          .count("BYTES", row -> CatalogViews.bytesOf(row.view().segments().toList()));

  static final SystemView<Source> RELATIONS =
      detailed(Source::of, Source::name)
          .text("DETAILOBJ_TYPE", Source::kind)
          .text("DETAILOBJ_PCT", row -> flag(row.isTracked()))
          .count("NUM_FRESH_PCT_PARTITIONS", row -> row.isTracked() ? row.of().freshLeaves() : null)
          .count(
              "NUM_STALE_PCT_PARTITIONS", row -> row.isTracked() ? row.of().staleLeaves() : null);

  static final SystemView<Region> PARTITIONS =
      measured(regions().count("DETAIL_PARTITION_POSITION", row -> row.piece().position() + 1));

  static final SystemView<Region> SUBPARTITIONS =
      measured(
          regions()
              .text("DETAIL_SUBPARTITION_NAME", row -> row.piece().first().name())
              .count("DETAIL_SUBPARTITION_POSITION", row -> row.piece().position() + 1));

  private MaterializedViewViews() {}

  private static <T> SystemView<T> named(Function<T, State> state) {
    return new SystemView<T>()
        .text("OWNER", row -> QualifiedNames.schemaOf(state.apply(row).view().name()))
        .name("MVIEW_NAME", row -> state.apply(row).view().name());
  }

  private static <T> SystemView<T> detailed(Function<T, State> state, Function<T, String> source) {
    return named(state)
        .text("DETAILOBJ_OWNER", row -> QualifiedNames.schemaOf(source.apply(row)))
        .name("DETAILOBJ_NAME", source);
  }

  private static SystemView<Region> regions() {
    return detailed(Region::of, row -> row.piece().table().name())
        .text("DETAIL_PARTITION_NAME", row -> row.piece().partitionName());
  }

  private static SystemView<Region> measured(SystemView<Region> view) {
    return view.text("FRESHNESS", Region::freshness)
        .count("NUM_ROWS", row -> rowsIn(row.currentRows()))
        .count("BYTES", row -> CatalogViews.bytesOf(row.currentRows()));
  }

  private static String flag(boolean holds) {
    return holds ? "Y" : "N";
  }

  private static long rowsIn(List<Segment> segments) {
    return segments.stream().mapToLong(Segment::liveRows).sum();
  }

  static List<State> views(SchemaContents schema) {
    List<State> rows = new ArrayList<>();
    for (View view : schema.materializedViews()) {
      ViewFreshness viewFreshness = schema.snapshot().viewFreshnessOf(view.name());
      rows.add(new State(view, viewFreshness, viewFreshness.stale()));
    }
    return rows;
  }

  static List<Source> relations(SchemaContents schema) {
    List<Source> rows = new ArrayList<>();
    for (State state : views(schema)) {
      for (String name :
          state.view().layout().needs().keySet().stream()
              .sorted(DictionaryRelation.KEY_ORDER)
              .toList()) {
        schema
            .snapshot()
            .kindOf(name)
            .ifPresent(kind -> rows.add(new Source(state, name, kind.toUpperCase(Locale.ROOT))));
      }
    }
    return rows;
  }

  static List<Region> partitions(SchemaContents schema) {
    return regionsOf(schema, pieces -> pieces);
  }

  static List<Region> subpartitions(SchemaContents schema) {
    return regionsOf(schema, PartitionViews::subpartitionsOf);
  }

  private static List<Region> regionsOf(
      SchemaContents schema, UnaryOperator<List<PartitionViews.Piece>> level) {
    List<Region> rows = new ArrayList<>();
    for (State state : views(schema)) {
      List<PartitionViews.Piece> partitions =
          state.tracked().stream()
              .flatMap(fact -> PartitionViews.partitionsOf(fact, null))
              .toList();
      level.apply(partitions).forEach(piece -> rows.add(new Region(state, piece)));
    }
    return rows;
  }
}
