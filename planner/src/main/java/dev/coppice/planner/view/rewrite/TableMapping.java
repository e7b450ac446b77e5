package dev.coppice.planner.view.rewrite;

import static java.util.Objects.requireNonNull;

import dev.coppice.planner.expression.Variable;
import dev.coppice.planner.plan.Plan;
import dev.coppice.planner.plan.Scan;
import dev.coppice.planner.plan.build.Renaming;
import dev.coppice.planner.view.definition.JoinBlock;
import dev.coppice.planner.view.definition.Rollup;
import dev.coppice.storage.catalog.Snapshot;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/**
 * Which table of a query stands for each table of a rollup.
 *
 * @param scans by place in the rollup. The fact table has one; a dimension may have none.
 */
record TableMapping(Map<Integer, Scan> scans) {
  /** A star of ten dimensions has a thousand, most of which leave out nearly everything. */
  private static final int MOST = 64;

  /** Those that leave out the fewest of the query's tables come first. */
  static List<TableMapping> candidates(Rollup rollup, JoinBlock query) {
    List<TableMapping> mappings = List.of(new TableMapping(Map.of()));
    for (int place = 0; place < rollup.tables().size(); place++) {
      List<TableMapping> longer = new ArrayList<>();
      for (TableMapping mapping : mappings) {
        for (Scan scan : query.tables()) {
          if (fits(scan, query, rollup, place) && !mapping.scans.containsValue(scan)) {
            longer.add(mapping.with(place, scan));
          }
        }
      }
      if (place > 0) {
        longer.addAll(mappings);
      }
      mappings =
          longer.stream()
              .sorted(Comparator.comparingInt(each -> -each.scans.size()))
              .limit(MOST)
              .toList();
    }
    return mappings;
  }

  private static boolean fits(Scan scan, JoinBlock query, Rollup rollup, int place) {
    return scan.table().equals(rollup.tables().get(place).table())
        && (place == 0 || scan.source().partition() == null)
        && (query.optionalOn(scan).isPresent() ? place > 0 : !rollup.isOptional(place));
  }

  private TableMapping with(int place, Scan scan) {
    Map<Integer, Scan> more = new TreeMap<>(scans);
    more.put(place, scan);
    return new TableMapping(more);
  }

  Scan fact() {
    return requireNonNull(scans.get(0));
  }

  boolean has(Plan input) {
    return input instanceof Scan scan && scans.containsValue(scan);
  }

  /** Restates the query's expressions in the rollup's variables. */
  Renaming toRollup(Snapshot snapshot) {
    Map<Variable, Variable> own = new HashMap<>();
    scans.forEach((place, scan) -> own.putAll(Rollup.variablesFor(scan, place, snapshot)));
    return new Renaming(column -> own.getOrDefault(column, column));
  }
}
