package dev.coppice.engine.command.ddl;

import static java.util.Objects.requireNonNull;

import dev.coppice.engine.command.CommandContext;
import dev.coppice.planner.plan.build.Plans;
import dev.coppice.planner.statement.Alteration;
import dev.coppice.planner.statement.ClusteringDefinition;
import dev.coppice.planner.statement.ClusteringDefinition.Attribute;
import dev.coppice.planner.statement.ClusteringDefinition.Dimension;
import dev.coppice.storage.catalog.change.WholeTableChange.SetClustering;
import dev.coppice.storage.catalog.table.Clustering;
import dev.coppice.storage.catalog.table.Clustering.Group;
import dev.coppice.storage.catalog.table.Clustering.KeyPair;
import dev.coppice.storage.catalog.table.QualifiedNames;
import dev.coppice.storage.catalog.table.Table;
import dev.coppice.storage.core.error.CoppiceException;
import dev.coppice.storage.core.error.ErrorCode;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;

/** Adds, modifies and drops the clustering of one table. None of it moves a row. */
record TableClustering(Table table, CommandContext context) {
  private static final int MOST_COLUMNS = 40;
  private static final int MOST_INTERLEAVED = 4;

  /** Unlike Oracle's, it has zone maps unless the clause declines them. */
  private static final Clustering DEFAULTS = new Clustering(List.of(), false, true, true, true);

  void change(Alteration.Cluster step) {
    if (step.isNew() == table.clustering().isPresent()) {
      throw invalid(
          step.isNew()
              ? "it has one already; use MODIFY CLUSTERING"
              : "it has none; use ADD CLUSTERING");
    }
    ClusteringDefinition given = step.definition();
    context.apply(
        new SetClustering(table.name(), given == null ? Clustering.DROPPED : bind(given)));
  }

  /** What the clause leaves out stays as it is. */
  private Clustering bind(ClusteringDefinition given) {
    Clustering old = table.clustering().orElse(DEFAULTS);
    boolean reorders = !given.groups().isEmpty();
    Clustering next =
        new Clustering(
            reorders ? groupsOf(given, joinsOf(given, old)) : old.groups(),
            reorders ? given.interleaved() : old.interleaved(),
            Objects.requireNonNullElse(given.onLoad(), old.onLoad()),
            Objects.requireNonNullElse(given.onMovement(), old.onMovement()),
            Objects.requireNonNullElse(given.zoneMaps(), old.zoneMaps()));
    Optional<String> obstacle = next.obstacle(table, context.snapshot().tables());
    if (reorders && obstacle.isPresent()) {
      throw invalid(obstacle.get());
    }
    return next;
  }

  /** The keys of each table whose columns the order may name. */
  private Map<String, List<KeyPair>> joinsOf(ClusteringDefinition given, Clustering old) {
    Map<String, List<KeyPair>> joins = new LinkedHashMap<>(Map.of(table.name(), List.of()));
    if (given.fact() == null) {
      old.groups().stream()
          .filter(group -> context.snapshot().findTable(group.table()).isPresent())
          .forEach(group -> joins.put(group.table(), group.keys()));
    } else if (!table.name().equals(given.fact())) {
      throw invalid("its joins must start with that table, not with " + given.fact());
    }
    for (Dimension dimension : given.dimensions()) {
      if (joins.containsKey(dimension.table())) {
        throw invalid("it names table %s twice".formatted(dimension.table()));
      }
      joins.put(
          dimension.table(),
          dimension.equalities().stream().map(sides -> keyOf(sides, dimension.table())).toList());
    }
    return joins;
  }

  private KeyPair keyOf(List<Attribute> sides, String dimension) {
    Map<String, String> byTable = new HashMap<>();
    sides.forEach(
        side -> byTable.put(tableOf(side, List.of(table.name(), dimension)), side.column()));
    if (byTable.size() < 2) {
      throw invalid("each equality must join one of its columns to one of " + dimension);
    }
    return new KeyPair(
        requireNonNull(byTable.get(table.name())), requireNonNull(byTable.get(dimension)));
  }

  /**
   * In a linear order, neighbouring columns of one table make a group, however they are written.
   */
  private List<Group> groupsOf(ClusteringDefinition given, Map<String, List<KeyPair>> joins) {
    List<Group> groups = new ArrayList<>();
    Set<List<String>> named = new HashSet<>();
    for (List<Attribute> written : given.groups()) {
      int before = groups.size();
      for (Attribute attribute : written) {
        String owner = tableOf(attribute, List.copyOf(joins.keySet()));
        if (!named.add(List.of(owner, attribute.column()))) {
          throw invalid("it names column %s twice".formatted(attribute.column()));
        }
        boolean continues =
            groups.size() > (given.interleaved() ? before : 0)
                && groups.get(groups.size() - 1).table().equals(owner);
        List<String> earlier = continues ? groups.remove(groups.size() - 1).columns() : List.of();
        groups.add(
            new Group(
                owner,
                Plans.concat(earlier, List.of(attribute.column())),
                requireNonNull(joins.get(owner))));
      }
      if (given.interleaved() && groups.size() > before + 1) {
        throw invalid("the columns of an interleaved group must be of one table");
      }
    }
    if (named.size() > MOST_COLUMNS || (given.interleaved() && groups.size() > MOST_INTERLEAVED)) {
      throw invalid(
          "it can have %s columns, and %s interleaved groups"
              .formatted(MOST_COLUMNS, MOST_INTERLEAVED));
    }
    return List.copyOf(groups);
  }

  private String tableOf(Attribute attribute, List<String> tables) {
    List<String> owners =
        tables.stream()
            .filter(name -> context.table(name).findColumn(attribute.column()).isPresent())
            .filter(
                name ->
                    attribute.table() == null
                        || QualifiedNames.nameOf(name).equals(attribute.table()))
            .filter(
                name ->
                    attribute.schema() == null
                        || QualifiedNames.schemaOf(name).equals(attribute.schema()))
            .toList();
    String name = (attribute.table() == null ? "" : attribute.table() + ".") + attribute.column();
    if (owners.isEmpty()) {
      throw new CoppiceException(
          ErrorCode.NO_SUCH_COLUMN,
          "no column %s in %s".formatted(name, String.join(" or ", tables)));
    } else if (owners.size() > 1) {
      throw new CoppiceException(
          ErrorCode.AMBIGUOUS_COLUMN,
          "column %s is in %s; put its table before it"
              .formatted(name, String.join(" and ", owners)));
    }
    return owners.get(0);
  }

  private CoppiceException invalid(String reason) {
    return new CoppiceException(
        ErrorCode.INVALID_DEFINITION,
        "cannot set the clustering of table %s: %s".formatted(table.name(), reason));
  }
}
