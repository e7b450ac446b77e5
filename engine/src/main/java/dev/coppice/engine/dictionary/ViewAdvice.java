package dev.coppice.engine.dictionary;

import dev.coppice.engine.runtime.pipeline.Stage;
import dev.coppice.engine.view.RefreshContext;
import dev.coppice.engine.view.ViewEstimate;
import dev.coppice.storage.catalog.table.Column;
import dev.coppice.storage.catalog.table.Table;
import dev.coppice.storage.core.error.CoppiceException;
import dev.coppice.storage.core.error.ErrorCode;
import dev.coppice.storage.core.type.DataType;
import dev.coppice.storage.core.vector.Batch;
import dev.coppice.storage.format.column.RowFilter;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.function.BiFunction;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** The rows of DBMS_MVIEW.ADVISE: one for each grouping column, and a last one for the view. */
record ViewAdvice(ViewEstimate estimate) {
  static final String FUNCTION = "DBMS_MVIEW.ADVISE";

  /** A view pays if its tables have so many rows for each of its own. */
  private static final int GOOD_REDUCTION = 10;

  private static final int LEAST_REDUCTION = 2;

  /** Below this fraction of the possible combinations, a cube is sparse. */
  private static final double DENSE = 0.3;

  /** The key is null in the view's own row. */
  private record Line(ViewAdvice advice, int position, ViewEstimate.@Nullable Key key) {}

  /** The columns that only the view's own row has. */
  private static final SystemView<ViewAdvice> OF_VIEW =
      new SystemView<ViewAdvice>()
          .column(
              "DENSITY",
              DataType.DOUBLE,
              all -> all.estimate.keys().isEmpty() ? null : all.estimate.density())
          .count("SOURCE_ROWS", all -> all.estimate.sourceRows())
          .count("VIEW_ROWS", all -> all.estimate.rows())
          .count("ESTIMATED_BYTES", all -> all.estimate.bytes())
          .text("PAYS", ViewAdvice::pays)
          .text("PARTITION_BY", all -> all.level().map(ViewEstimate.Key::name).orElse(null));

  private static final SystemView<Line> VIEW =
      new SystemView<Line>()
          .count("POSITION", line -> line.key() == null ? null : line.position())
          .text("COLUMN_NAME", either((all, key) -> key.name(), all -> null))
          .count("NUM_DISTINCT", either((all, key) -> key.values(), ViewAdvice::combinations))
          .column(
              "VALUES_PER_PARTITION",
              DataType.DOUBLE,
              either((all, key) -> all.perViewPartition(key.placements()), all -> null))
          .include(OF_VIEW, line -> line.key() == null ? line.advice() : null)
          .text("ADVICE", either(ViewAdvice::onKey, ViewAdvice::onView));

  static final List<Column> COLUMNS = VIEW.columns();

  static Batch rowsFor(
      List<@Nullable Object> arguments, DictionaryState dictionary, RefreshContext refresh) {
    if (arguments.size() != 1 || !(arguments.get(0) instanceof String query)) {
      throw new CoppiceException(
          ErrorCode.INVALID_PROCEDURE_ARGUMENT,
          FUNCTION + " takes one argument, the text of a query");
    }
    ViewEstimate estimate;
    try {
      estimate = ViewEstimate.of(query, dictionary.schema(), dictionary.snapshot(), refresh);
    } catch (CoppiceException e) {
      throw e.at("in the query of " + FUNCTION);
    }
    ViewAdvice advice = new ViewAdvice(estimate);
    List<Line> lines = new ArrayList<>();
    estimate.keys().forEach(key -> lines.add(new Line(advice, lines.size() + 1, key)));
    lines.add(new Line(advice, 0, null));
    return VIEW.rowsOf(lines);
  }

  private static SystemView.Getter<Line, Object> either(
      BiFunction<ViewAdvice, ViewEstimate.Key, @Nullable Object> ofKey,
      Function<ViewAdvice, @Nullable Object> ofView) {
    return line ->
        line.key() == null ? ofView.apply(line.advice()) : ofKey.apply(line.advice(), line.key());
  }

  private @Nullable Long combinations() {
    return estimate.fact() == null ? null : estimate.combinations();
  }

  private boolean isFactPartitioned() {
    return estimate.fact() != null && estimate.fact().isPartitioned();
  }

  private double perViewPartition(long count) {
    return (double) count / estimate.viewPartitions();
  }

  private @Nullable String pays() {
    if (estimate.rows() == 0) {
      return null;
    }
    long reduction = estimate.sourceRows() / estimate.rows();
    return reduction >= GOOD_REDUCTION ? "YES" : reduction >= LEAST_REDUCTION ? "LITTLE" : "NO";
  }

  /** Whether each view partition has one value of it, or each value lies in one view partition. */
  private boolean followsFacts(ViewEstimate.Key key) {
    return estimate.viewPartitions() > 1
        && key.values() > 1
        && (key.placements() == estimate.viewPartitions() || key.placements() == key.values());
  }

  /**
   * The finest level whose members are large enough: to fill blocks of a view partition, which a
   * filter can then skip, or to give a thread a morsel of a fact table that has no partitions yet.
   */
  private Optional<ViewEstimate.Key> level() {
    long rows = isFactPartitioned() ? estimate.rows() : estimate.sourceRows();
    int least = isFactPartitioned() ? RowFilter.BLOCK_ROWS : Stage.MORSEL_ROWS;
    return estimate.keys().stream()
        .filter(
            key -> key.placements() > estimate.viewPartitions() && rows / key.placements() >= least)
        .max(Comparator.comparingLong(ViewEstimate.Key::placements));
  }

  private String onKey(ViewEstimate.Key key) {
    if (level().filter(key::equals).isPresent()) {
      return isFactPartitioned() ? "suits PARTITION BY" : "suits the fact table's partitions";
    } else if (key.values() == 1) {
      return "has one value";
    }
    return followsFacts(key) ? "follows the fact table's partitions" : "varies within a partition";
  }

  private String onView() {
    Table fact = estimate.fact();
    if (estimate.rows() == 0) {
      return "the query reads no rows yet, so there is nothing to measure";
    } else if (fact == null) {
      return "kept whole: any change to its tables stales all of it, and it answers only this query";
    }
    List<String> parts = new ArrayList<>();
    if (estimate.keys().size() > 1) {
      parts.add(estimate.density() < DENSE ? "sparse" : "dense");
    }
    double reduction = (double) estimate.sourceRows() / estimate.rows();
    parts.add(String.format(Locale.ROOT, "one row for %.1f of %s", reduction, fact.name()));
    if (!"YES".equals(pays())) {
      estimate.keys().stream()
          .filter(key -> key.placements() > estimate.viewPartitions())
          .max(Comparator.comparingLong(ViewEstimate.Key::placements))
          .ifPresent(
              key -> parts.add("leave out %s or take a coarser level of it".formatted(key.name())));
    }
    parts.add(onLevel(fact.name()));
    return String.join("; ", parts);
  }

  private String onLevel(String fact) {
    Optional<String> level = level().map(ViewEstimate.Key::name);
    if (isFactPartitioned()) {
      String by =
          estimate.keys().stream()
              .filter(
                  key ->
                      estimate.viewPartitions() > 1
                          && key.placements() == estimate.viewPartitions()
                          && key.values() == estimate.viewPartitions())
              .findFirst()
              .map(key -> "by " + key.name() + " ")
              .orElse("");
      return "cut %sas %s is, ".formatted(by, fact)
          + level
              .map("and PARTITION BY %s would prune within that"::formatted)
              .orElse("and no level is coarse enough to prune within that");
    }
    return "refreshed all at once, "
        + level
            .map(name -> "unless %s is partitioned by %s".formatted(fact, name))
            .orElse("and no level is coarse enough to partition " + fact);
  }
}
