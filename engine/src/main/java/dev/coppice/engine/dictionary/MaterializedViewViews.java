package dev.coppice.engine.dictionary;

import dev.coppice.storage.catalog.MaterializedView;
import dev.coppice.storage.catalog.RefreshPolicy;
import dev.coppice.storage.catalog.Snapshot;
import dev.coppice.storage.catalog.View;
import dev.coppice.storage.catalog.ViewFreshness;
import dev.coppice.storage.catalog.segment.Segment;
import dev.coppice.storage.catalog.table.QualifiedNames;
import dev.coppice.storage.catalog.table.Table;
import dev.coppice.storage.core.type.DataType;
import java.util.BitSet;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The views of materialized views: what they are made from, and how much of them is current. */
final class MaterializedViewViews {
  /** A materialized view, with the positions of its stale leaves. */
  record State(View definition, ViewFreshness freshness, BitSet stale) {
    static State of(View view, Snapshot snapshot) {
      ViewFreshness freshness = snapshot.viewFreshnessOf(view.name());
      return new State(view, freshness, freshness.stale());
    }

    MaterializedView view() {
      return freshness.view();
    }

    RefreshPolicy policy() {
      return view().policy();
    }

    boolean isRollup() {
      return freshness.fact() != null;
    }

    /** The fact table, if it is partitioned. */
    Optional<Table> tracked() {
      return Optional.ofNullable(freshness.fact()).filter(Table::isPartitioned);
    }

    Optional<MaterializedView.Refreshed> refreshed() {
      return Optional.ofNullable(view().refreshed());
    }

    Stream<Source> sources(Snapshot snapshot) {
      return view().layout().needs().keySet().stream()
          .sorted(DictionaryRelation.KEY_ORDER)
          .flatMap(
              name -> snapshot.kindOf(name).map(kind -> new Source(this, name, kind)).stream());
    }

    Stream<Detail> details(UnaryOperator<Stream<PartitionViews.Region>> level) {
      return level
          .apply(tracked().stream().flatMap(fact -> PartitionViews.partitionsOf(fact, null)))
          .map(region -> new Detail(this, region));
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
  record Detail(State of, PartitionViews.Region region) {
    String freshness() {
      return of.stale().get(region.leaves().from(), region.leaves().to()).isEmpty()
          ? "FRESH"
          : "STALE";
    }

    List<Segment> currentRows() {
      return of.freshness().rows().segmentsOf(region.leaves());
    }
  }

  private static final SystemView<State> NAME =
      new SystemView<State>()
          .text("OWNER", row -> QualifiedNames.schemaOf(row.view().name()))
          .name("MVIEW_NAME", row -> row.view().name());

  private static final SystemView<String> SOURCE =
      new SystemView<String>()
          .text("DETAILOBJ_OWNER", QualifiedNames::schemaOf)
          .name("DETAILOBJ_NAME", key -> key);

  private static final SystemView<Detail> PARTITION =
      new SystemView<Detail>()
          .include(NAME, Detail::of)
          .include(SOURCE, row -> row.region().table().name())
          .text("DETAIL_PARTITION_NAME", row -> row.region().partitionName());

  private static final SystemView<List<Segment>> SIZE =
      new SystemView<List<Segment>>()
          .count("NUM_ROWS", rows -> rows.stream().mapToLong(Segment::liveRows).sum())
          .count("BYTES", CatalogViews::bytesOf);

  private MaterializedViewViews() {}

  static void defineIn(SystemViews views) {
    views
        .define("USER_MVIEWS", MaterializedViewViews::views)
        .include(NAME)
        .text("QUERY", row -> row.definition().text())
        .count("QUERY_LEN", row -> row.definition().text().codePoints().count())
        .flag("REWRITE_ENABLED", row -> row.policy().rewrites())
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
                row.refreshed().map(last -> last.complete() ? "COMPLETE" : "FAST_PCT").orElse("NA"))
        .column(
            "LAST_REFRESH_DATE",
            DataType.TIMESTAMP,
            row -> row.refreshed().map(MaterializedView.Refreshed::time).orElse(null))
        .text("STALENESS", State::staleness)
        .text("COMPILE_STATE", row -> "VALID")
        .count("NUM_PCT_TABLES", row -> row.tracked().isPresent() ? 1 : 0)
        .count("NUM_FRESH_PCT_REGIONS", State::freshLeaves)
        .count("NUM_STALE_PCT_REGIONS", State::staleLeaves)
        .include(SIZE, row -> row.view().segments().toList());

    views
        .define("USER_MVIEW_DETAIL_RELATIONS", MaterializedViewViews::relations)
        .include(NAME, Source::of)
        .include(SOURCE, Source::name)
        .text("DETAILOBJ_TYPE", row -> row.kind().toUpperCase(Locale.ROOT))
        .flag("DETAILOBJ_PCT", Source::isTracked)
        .count("NUM_FRESH_PCT_PARTITIONS", row -> row.isTracked() ? row.of().freshLeaves() : null)
        .count("NUM_STALE_PCT_PARTITIONS", row -> row.isTracked() ? row.of().staleLeaves() : null);

    views
        .define(
            "USER_MVIEW_DETAIL_PARTITION",
            dictionary -> views(dictionary).flatMap(state -> state.details(all -> all)))
        .include(PARTITION)
        .count("DETAIL_PARTITION_POSITION", row -> row.region().position() + 1)
        .text("FRESHNESS", Detail::freshness)
        .include(SIZE, Detail::currentRows);

    views
        .define(
            "USER_MVIEW_DETAIL_SUBPARTITION",
            dictionary ->
                views(dictionary).flatMap(state -> state.details(PartitionViews::subpartitionsOf)))
        .include(PARTITION)
        .text("DETAIL_SUBPARTITION_NAME", row -> row.region().first().name())
        .count("DETAIL_SUBPARTITION_POSITION", row -> row.region().position() + 1)
        .text("FRESHNESS", Detail::freshness)
        .include(SIZE, Detail::currentRows);
  }

  private static Stream<State> views(DictionaryState dictionary) {
    return dictionary.materializedViews().map(view -> State.of(view, dictionary.snapshot()));
  }

  private static Stream<Source> relations(DictionaryState dictionary) {
    return views(dictionary).flatMap(state -> state.sources(dictionary.snapshot()));
  }
}
