package dev.coppice.storage.catalog;

import dev.coppice.storage.catalog.segment.JoinZoneMap;
import dev.coppice.storage.catalog.segment.KeyRanks;
import dev.coppice.storage.catalog.table.Clustering;
import dev.coppice.storage.catalog.table.Constraint;
import dev.coppice.storage.catalog.table.QualifiedNames;
import dev.coppice.storage.catalog.table.Table;
import dev.coppice.storage.core.error.CoppiceException;
import dev.coppice.storage.core.error.ErrorCode;
import dev.coppice.storage.core.error.NameSuggestions;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/**
 * The whole catalog at one moment. Tables, views and sequences are found by the keys that {@link
 * QualifiedNames} makes, and no two of them share one.
 *
 * @param version how many commits came before
 * @param schemas MAIN among them
 * @param reserved by a sequence's id, how many of its values some process has taken
 */
public record Snapshot(
    long version,
    Set<String> schemas,
    Map<String, Table> tables,
    Map<String, View> views,
    Map<String, Sequence> sequences,
    Map<Long, Long> reserved,
    MaterializedViews materialized) {

  /** A new catalog that has only these tables. */
  public Snapshot(long version, Map<String, Table> tables) {
    this(
        version,
        Set.of(QualifiedNames.MAIN),
        tables,
        Map.of(),
        Map.of(),
        Map.of(),
        MaterializedViews.NONE);
  }

  public Optional<Table> findTable(String name) {
    return Optional.ofNullable(tables.get(name));
  }

  public Optional<Table> findTableWithId(long id) {
    return tables.values().stream().filter(table -> table.id() == id).findFirst();
  }

  public Table table(String name) {
    return findTable(name)
        .orElseThrow(() -> missing(ErrorCode.NO_SUCH_TABLE, "table", name, tables.keySet()));
  }

  public Optional<View> findView(String name) {
    return Optional.ofNullable(views.get(name));
  }

  public View view(String name) {
    return findView(name)
        .orElseThrow(() -> missing(ErrorCode.NO_SUCH_TABLE, "view", name, views.keySet()));
  }

  public MaterializedView materializedView(String name) {
    return materialized
        .find(name)
        .orElseThrow(
            () ->
                missing(ErrorCode.NO_SUCH_MATERIALIZED_VIEW, "materialized view", name, Set.of()));
  }

  /** What is current of a materialized view. */
  public ViewFreshness viewFreshnessOf(String view) {
    return materialized.viewFreshnessOf(materializedView(view), this);
  }

  public Optional<Sequence> findSequence(String name) {
    return Optional.ofNullable(sequences.get(name));
  }

  public Sequence sequence(String name) {
    return findSequence(name)
        .orElseThrow(
            () -> missing(ErrorCode.NO_SUCH_SEQUENCE, "sequence", name, sequences.keySet()));
  }

  public Optional<Table> findTableWithIndex(String indexName) {
    return tables.values().stream()
        .filter(table -> table.indexes().stream().anyMatch(index -> index.name().equals(indexName)))
        .findFirst();
  }

  public Table tableWithIndex(String indexName) {
    return findTableWithIndex(indexName)
        .orElseThrow(
            () ->
                new CoppiceException(
                    ErrorCode.NO_SUCH_INDEX,
                    "there is no index %s; USER_INDEXES lists those there are"
                        .formatted(indexName)));
  }

  /** The foreign keys that refer to a table, enforced or not, its own included. */
  public List<ForeignKeyReference> referencesTo(String parent) {
    return tables.values().stream()
        .flatMap(
            child ->
                child.foreignKeys().stream()
                    .filter(key -> key.parent().equals(parent))
                    .map(key -> new ForeignKeyReference(child, key)))
        .toList();
  }

  /** The ranks of every join zone map, with repeats. */
  public Stream<KeyRanks> keyRanks() {
    return tables.values().stream()
        .flatMap(table -> table.segments().stream())
        .flatMap(segment -> segment.columns().stream())
        .flatMap(column -> column.joinZoneMaps().stream())
        .map(JoinZoneMap::ranks);
  }

  /** The keys of a schema's tables, views and sequences. */
  public List<String> objectsIn(String schema) {
    return Stream.of(tables.keySet(), views.keySet(), sequences.keySet())
        .flatMap(Set::stream)
        .filter(key -> QualifiedNames.schemaOf(key).equals(schema))
        .toList();
  }

  /** What has this name: "table", "view", "materialized view" or "sequence". */
  public Optional<String> kindOf(String name) {
    return findTable(name)
        .map(table -> "table")
        .or(() -> materialized.find(name).map(view -> "materialized view"))
        .or(() -> findView(name).map(view -> "view"))
        .or(() -> findSequence(name).map(sequence -> "sequence"));
  }

  public void requireSchema(String schema) {
    if (!schemas.contains(schema)) {
      throw new CoppiceException(
          ErrorCode.NO_SUCH_SCHEMA,
          "there is no schema %s; CREATE SCHEMA makes one".formatted(schema));
    }
  }

  public Snapshot atVersion(long next) {
    return new Snapshot(next, schemas, tables, views, sequences, reserved, materialized);
  }

  /** Demands that an object can be given this name. */
  public void requireFreeName(String name) {
    requireSchema(QualifiedNames.schemaOf(name));
    Optional<String> kind = kindOf(name);
    if (kind.isPresent()) {
      throw new CoppiceException(
          ErrorCode.NAME_TAKEN,
          "there is already a %s %s; drop it or choose another name".formatted(kind.get(), name));
    }
  }

  private CoppiceException missing(ErrorCode code, String wanted, String name, Set<String> known) {
    return new CoppiceException(
        code,
        kindOf(name)
            .map(kind -> "%s is a %s, not a %s".formatted(name, kind, wanted))
            .orElseGet(
                () ->
                    "there is no "
                        + wanted
                        + " "
                        + name
                        + NameSuggestions.suggestion(name, known)));
  }

  /** This catalog with a table added, or put in place of the one of its name. */
  public Snapshot with(Table table) {
    return withTables(next -> next.put(table.name(), table));
  }

  public Snapshot without(Table table) {
    return withTables(next -> next.remove(table.name()));
  }

  public Snapshot with(MaterializedView view) {
    return new Snapshot(
        version, schemas, tables, views, sequences, reserved, materialized.with(view));
  }

  public Snapshot without(MaterializedView view) {
    return new Snapshot(
        version, schemas, tables, views, sequences, reserved, materialized.without(view.name()));
  }

  /** Edits the foreign keys that refer to a table, which redefines the tables that have them. */
  public Snapshot withReferencesTo(
      String parent, UnaryOperator<Constraint.ForeignKey> edit, long definitionVersion) {
    Snapshot next = this;
    for (ForeignKeyReference reference : referencesTo(parent)) {
      Table child = next.table(reference.child().name());
      List<Constraint> constraints = new ArrayList<>(child.constraints());
      constraints.set(constraints.indexOf(reference.key()), edit.apply(reference.key()));
      next =
          next.with(
              child.with(
                  child.definition().withConstraints(constraints).withVersion(definitionVersion)));
    }
    return next;
  }

  /** Lets every clustering follow a table, or its columns, to their new names. */
  public Snapshot withClusteringsRenamed(
      String table, String newName, UnaryOperator<String> newColumn) {
    Snapshot next = this;
    for (Table owner : tables.values()) {
      Clustering old = owner.clustering().orElse(Clustering.DROPPED);
      Clustering renamed = old.renamed(owner.name(), table, newName, newColumn);
      if (!renamed.equals(old)) {
        next = next.with(owner.with(owner.definition().withClustering(renamed)));
      }
    }
    return next;
  }

  public Snapshot withSchemas(Consumer<Set<String>> edit) {
    Set<String> next = new LinkedHashSet<>(schemas);
    edit.accept(next);
    return new Snapshot(
        version,
        Collections.unmodifiableSet(next),
        tables,
        views,
        sequences,
        reserved,
        materialized);
  }

  private Snapshot withTables(Consumer<Map<String, Table>> edit) {
    return new Snapshot(
        version, schemas, edited(tables, edit), views, sequences, reserved, materialized);
  }

  public Snapshot withViews(Consumer<Map<String, View>> edit) {
    return new Snapshot(
        version, schemas, tables, edited(views, edit), sequences, reserved, materialized);
  }

  public Snapshot withSequences(Consumer<Map<String, Sequence>> edit) {
    return new Snapshot(
        version, schemas, tables, views, edited(sequences, edit), reserved, materialized);
  }

  public Snapshot withReserved(Consumer<Map<Long, Long>> edit) {
    return new Snapshot(
        version, schemas, tables, views, sequences, edited(reserved, edit), materialized);
  }

  static <K, V> Map<K, V> edited(Map<K, V> map, Consumer<Map<K, V>> edit) {
    Map<K, V> next = new LinkedHashMap<>(map);
    edit.accept(next);
    return Collections.unmodifiableMap(next);
  }
}
