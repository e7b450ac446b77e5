package dev.coppice.spark;

import static java.util.Objects.requireNonNull;

import dev.coppice.spark.snapshot.Warehouse;
import dev.coppice.storage.Transaction;
import dev.coppice.storage.catalog.Snapshot;
import dev.coppice.storage.catalog.change.WholeTableChange.DropTable;
import dev.coppice.storage.catalog.table.QualifiedNames;
import dev.coppice.storage.catalog.table.Table;
import dev.coppice.storage.core.error.CoppiceException;
import dev.coppice.storage.core.error.ErrorCode;
import java.nio.file.Path;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.apache.spark.sql.catalyst.analysis.NoSuchNamespaceException;
import org.apache.spark.sql.catalyst.analysis.NoSuchTableException;
import org.apache.spark.sql.connector.catalog.Identifier;
import org.apache.spark.sql.connector.catalog.NamespaceChange;
import org.apache.spark.sql.connector.catalog.StagedTable;
import org.apache.spark.sql.connector.catalog.StagingTableCatalog;
import org.apache.spark.sql.connector.catalog.SupportsNamespaces;
import org.apache.spark.sql.connector.catalog.TableChange;
import org.apache.spark.sql.connector.catalog.TableInfo;
import org.apache.spark.sql.util.CaseInsensitiveStringMap;
import org.jspecify.annotations.Nullable;

/**
 * A Coppice database as a catalog of Spark: set {@code spark.sql.catalog.NAME} to this class, and
 * {@code spark.sql.catalog.NAME.path} to the database's directory.
 */
public final class CoppiceCatalog implements StagingTableCatalog, SupportsNamespaces {
  private String name = "";
  private @Nullable Warehouse warehouse;

  @Override
  public void initialize(String catalogName, CaseInsensitiveStringMap options) {
    name = catalogName;
    String path = options.get("path");
    if (path == null || path.matches("\\w{2,}:.*")) {
      throw new CoppiceException(
          ErrorCode.INVALID_SETTING,
          "spark.sql.catalog.%s.path must be the database's directory, as a plain path that the driver and all executors see"
              .formatted(name));
    }
    warehouse = new Warehouse(Path.of(path), options.getBoolean("read_only", false));
  }

  private Warehouse warehouse() {
    return requireNonNull(warehouse);
  }

  @Override
  public String name() {
    return name;
  }

  /** A plain name is put in upper case, as Coppice does with one that is not quoted. */
  static String folded(String name) {
    return name.matches("\\w+") ? name.toUpperCase(Locale.ROOT) : name;
  }

  static CoppiceException needsJdbc(String action) {
    return new CoppiceException(
        ErrorCode.UNSUPPORTED,
        "Spark cannot %s; do that in Coppice's shell or through JDBC".formatted(action));
  }

  private static Optional<String> schemaOf(String[] namespace, Snapshot catalog) {
    return namespace.length > 1
        ? Optional.empty()
        : spellingsOf(namespace.length == 0 ? QualifiedNames.MAIN : namespace[0])
            .filter(catalog.schemas()::contains)
            .findFirst();
  }

  private static Stream<String> spellingsOf(String name) {
    return Stream.of(name, name.toUpperCase(Locale.ROOT));
  }

  private static Optional<Table> find(Identifier identifier, Snapshot catalog) {
    return schemaOf(identifier.namespace(), catalog).stream()
        .flatMap(
            schema ->
                spellingsOf(identifier.name()).map(table -> QualifiedNames.key(schema, table)))
        .flatMap(key -> catalog.findTable(key).stream())
        .findFirst();
  }

  @Override
  public String[] defaultNamespace() {
    return new String[] {QualifiedNames.MAIN};
  }

  @Override
  public String[][] listNamespaces() {
    return warehouse().catalog().schemas().stream()
        .map(schema -> new String[] {schema})
        .toArray(String[][]::new);
  }

  @Override
  public String[][] listNamespaces(String[] namespace) throws NoSuchNamespaceException {
    loadNamespaceMetadata(namespace);
    return namespace.length == 0 ? listNamespaces() : new String[0][];
  }

  @Override
  public Map<String, String> loadNamespaceMetadata(String[] namespace)
      throws NoSuchNamespaceException {
    return schemaOf(namespace, warehouse().catalog())
        .map(schema -> Map.<String, String>of())
        .orElseThrow(() -> new NoSuchNamespaceException(namespace));
  }

  @Override
  public Identifier[] listTables(String[] namespace) throws NoSuchNamespaceException {
    Snapshot catalog = warehouse().catalog();
    String schema =
        schemaOf(namespace, catalog).orElseThrow(() -> new NoSuchNamespaceException(namespace));
    return catalog.tables().keySet().stream()
        .filter(key -> QualifiedNames.schemaOf(key).equals(schema))
        .map(key -> Identifier.of(new String[] {schema}, QualifiedNames.nameOf(key)))
        .toArray(Identifier[]::new);
  }

  @Override
  public SparkTable loadTable(Identifier identifier) throws NoSuchTableException {
    return new SparkTable(
        warehouse(),
        find(identifier, warehouse().catalog())
            .orElseThrow(() -> new NoSuchTableException(identifier)));
  }

  @Override
  public StagedTable stageCreate(Identifier identifier, TableInfo info)
      throws NoSuchNamespaceException {
    String schema =
        schemaOf(identifier.namespace(), warehouse().catalog())
            .orElseThrow(() -> new NoSuchNamespaceException(identifier.namespace()));
    return NewTable.create(
        QualifiedNames.key(schema, folded(identifier.name())), info, warehouse());
  }

  @Override
  public @Nullable SparkTable createTable(Identifier identifier, TableInfo info)
      throws NoSuchNamespaceException {
    stageCreate(identifier, info).commitStagedChanges();
    return null;
  }

  @Override
  public StagedTable stageReplace(Identifier identifier, TableInfo info) {
    throw new CoppiceException(
        ErrorCode.UNSUPPORTED,
        "Spark cannot replace table %s, which would lose its definition; replace its rows with INSERT OVERWRITE or insertInto, or drop it first"
            .formatted(identifier));
  }

  @Override
  public StagedTable stageCreateOrReplace(Identifier identifier, TableInfo info)
      throws NoSuchNamespaceException {
    return tableExists(identifier) ? stageReplace(identifier, info) : stageCreate(identifier, info);
  }

  @Override
  public boolean dropTable(Identifier identifier) {
    try (Transaction transaction = warehouse().begin()) {
      Table table = find(identifier, transaction.snapshot()).orElse(null);
      if (table == null) {
        return false;
      } else if (table.columns().stream().anyMatch(column -> column.identity() != null)) {
        throw needsJdbc("drop table %s, which owns a sequence".formatted(table.name()));
      }
      transaction.apply(new DropTable(table.name()));
      transaction.commit();
      return true;
    }
  }

  @Override
  public SparkTable alterTable(Identifier identifier, TableChange... changes) {
    throw needsJdbc("alter table " + identifier);
  }

  @Override
  public void renameTable(Identifier from, Identifier to) {
    throw needsJdbc("rename table " + from);
  }

  @Override
  public void createNamespace(String[] namespace, Map<String, String> metadata) {
    throw needsJdbc("create a schema");
  }

  @Override
  public void alterNamespace(String[] namespace, NamespaceChange... changes) {
    throw needsJdbc("alter a schema");
  }

  @Override
  public boolean dropNamespace(String[] namespace, boolean cascade) {
    throw needsJdbc("drop a schema");
  }
}
