package dev.coppice.engine.jdbc.metadata;

import dev.coppice.engine.dictionary.DictionaryRelation;
import dev.coppice.engine.jdbc.value.JdbcType;
import dev.coppice.storage.catalog.ForeignKeyReference;
import dev.coppice.storage.catalog.Snapshot;
import dev.coppice.storage.catalog.table.Column;
import dev.coppice.storage.catalog.table.Constraint;
import dev.coppice.storage.catalog.table.QualifiedNames;
import dev.coppice.storage.catalog.table.Table;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The primary keys, foreign keys and indexes. Keys that are only recorded are listed too. */
abstract class KeyMetaData extends RoutineMetaData {
  private static final String FOREIGN_KEYS =
      """
      PKTABLE_CAT PKTABLE_SCHEM PKTABLE_NAME PKCOLUMN_NAME FKTABLE_CAT FKTABLE_SCHEM FKTABLE_NAME
      FKCOLUMN_NAME KEY_SEQ:SMALLINT UPDATE_RULE:SMALLINT DELETE_RULE:SMALLINT FK_NAME PK_NAME
      DEFERRABILITY:SMALLINT
      """;

  private record KeyColumn(String table, ForeignKeyReference reference, int position) {}

  private record IndexEntry(boolean nonUnique, String name, List<Integer> columns) {}

  /** The catalog as the connection's transaction sees it. */
  final Snapshot snapshot() throws SQLException {
    return getConnection().call(getConnection().session()::snapshot);
  }

  @Override
  public ResultSet getPrimaryKeys(
      @Nullable String catalog, @Nullable String schema, @Nullable String tableName)
      throws SQLException {
    MetaDataRows keys =
        new MetaDataRows("TABLE_CAT TABLE_SCHEM TABLE_NAME COLUMN_NAME KEY_SEQ:SMALLINT PK_NAME");
    for (Table table : tables(snapshot(), named(catalog, schema, tableName))) {
      for (Constraint.Key key : table.keys().stream().filter(Constraint.Key::primary).toList()) {
        List<String> columns = table.columnNames(key.columns());
        for (String column : columns.stream().sorted().toList()) {
          keys.row()
              .setTable("", table.name())
              .set("COLUMN_NAME", column)
              .set("KEY_SEQ", columns.indexOf(column) + 1)
              .set("PK_NAME", key.name());
        }
      }
    }
    return resultOf(keys);
  }

  /** The primary key, or else the shortest unique one. A key that is only recorded may not hold. */
  @Override
  public ResultSet getBestRowIdentifier(
      @Nullable String catalog,
      @Nullable String schema,
      @Nullable String tableName,
      int scope,
      boolean nullable)
      throws SQLException {
    MetaDataRows columns = new MetaDataRows(ROW_IDENTIFIERS);
    for (Table table : tables(snapshot(), named(catalog, schema, tableName))) {
      table.keys().stream()
          .filter(Constraint.Key::enforced)
          .filter(
              key ->
                  nullable
                      || key.columns().stream().noneMatch(at -> table.columns().get(at).nullable()))
          .min(Comparator.comparingInt(key -> key.primary() ? 0 : key.columns().size()))
          .ifPresent(
              key -> key.columns().forEach(at -> listIdentifier(table.columns().get(at), columns)));
    }
    return resultOf(columns);
  }

  private static void listIdentifier(Column column, MetaDataRows columns) {
    JdbcType type = JdbcType.of(column.type());
    columns
        .row()
        .set("SCOPE", bestRowSession)
        .set("COLUMN_NAME", column.name())
        .setType(type, "COLUMN_SIZE")
        .set(
            "DECIMAL_DIGITS",
            column.type().isExactNumber() || type.scale() > 0 ? type.scale() : null)
        .set("PSEUDO_COLUMN", bestRowNotPseudo);
  }

  @Override
  public ResultSet getImportedKeys(
      @Nullable String catalog, @Nullable String schema, @Nullable String table)
      throws SQLException {
    return foreignKeys(
        key -> true, named(catalog, schema, table), reference -> reference.key().parent());
  }

  @Override
  public ResultSet getExportedKeys(
      @Nullable String catalog, @Nullable String schema, @Nullable String table)
      throws SQLException {
    return getCrossReference(catalog, schema, table, null, null, null);
  }

  @Override
  public ResultSet getCrossReference(
      @Nullable String parentCatalog,
      @Nullable String parentSchema,
      @Nullable String parentTable,
      @Nullable String childCatalog,
      @Nullable String childSchema,
      @Nullable String childTable)
      throws SQLException {
    return foreignKeys(
        named(parentCatalog, parentSchema, parentTable),
        named(childCatalog, childSchema, childTable),
        reference -> reference.child().name());
  }

  private ResultSet foreignKeys(
      Predicate<String> parents,
      Predicate<String> children,
      Function<ForeignKeyReference, String> orderingTable)
      throws SQLException {
    Snapshot snapshot = snapshot();
    MetaDataRows keys = new MetaDataRows(FOREIGN_KEYS);
    List<KeyColumn> columns = new ArrayList<>();
    for (Table child : tables(snapshot, children)) {
      for (Constraint.ForeignKey key : child.foreignKeys()) {
        ForeignKeyReference reference = new ForeignKeyReference(child, key);
        for (int at = 0; at < key.columns().size(); at++) {
          columns.add(new KeyColumn(orderingTable.apply(reference), reference, at));
        }
      }
    }
    columns.removeIf(column -> !parents.test(column.reference().key().parent()));
    columns.sort(
        Comparator.comparing(KeyColumn::table, DictionaryRelation.KEY_ORDER)
            .thenComparingInt(KeyColumn::position));
    columns.forEach(column -> list(column.reference(), column.position(), snapshot, keys));
    return resultOf(keys);
  }

  private static void list(
      ForeignKeyReference reference, int at, Snapshot snapshot, MetaDataRows keys) {
    Constraint.ForeignKey key = reference.key();
    Table parent = snapshot.table(key.parent());
    int deleteRule =
        switch (key.onDelete()) {
          case NO_ACTION -> importedKeyNoAction;
          case CASCADE -> importedKeyCascade;
          case SET_NULL -> importedKeySetNull;
        };

    keys.row()
        .setTable("PK", parent.name())
        .set("PKCOLUMN_NAME", parent.columnNames(key.parentColumns()).get(at))
        .setTable("FK", reference.child().name())
        .set("FKCOLUMN_NAME", reference.child().columnNames(key.columns()).get(at))
        .set("KEY_SEQ", at + 1)
        .set("UPDATE_RULE", importedKeyNoAction)
        .set("DELETE_RULE", deleteRule)
        .set("FK_NAME", key.name())
        .set("PK_NAME", parent.keyFor(key).orElseThrow().name())
        .set("DEFERRABILITY", importedKeyNotDeferrable);
  }

  @Override
  public ResultSet getIndexInfo(
      @Nullable String catalog,
      @Nullable String schema,
      @Nullable String tableName,
      boolean onlyUnique,
      boolean approximate)
      throws SQLException {
    MetaDataRows indexes =
        new MetaDataRows(
            """
            TABLE_CAT TABLE_SCHEM TABLE_NAME NON_UNIQUE:BOOLEAN INDEX_QUALIFIER INDEX_NAME
            TYPE:SMALLINT ORDINAL_POSITION:SMALLINT COLUMN_NAME ASC_OR_DESC CARDINALITY:BIGINT
            PAGES:BIGINT FILTER_CONDITION
            """);
    for (Table table : tables(snapshot(), named(catalog, schema, tableName))) {
      for (IndexEntry index :
          indexesOf(table).filter(each -> !onlyUnique || !each.nonUnique()).toList()) {
        List<String> columns = table.columnNames(index.columns());
        for (int at = 0; at < columns.size(); at++) {
          indexes
              .row()
              .setTable("", table.name())
              .set("NON_UNIQUE", index.nonUnique())
              .set("INDEX_NAME", index.name())
              .set("TYPE", tableIndexOther)
              .set("ORDINAL_POSITION", at + 1)
              .set("COLUMN_NAME", columns.get(at));
        }
      }
    }
    return resultOf(indexes);
  }

  /** Enforced keys are listed even without an index, as JDBC has no other place for them. */
  private static Stream<IndexEntry> indexesOf(Table table) {
    List<Constraint.Key> indexed =
        table.indexes().stream().flatMap(index -> table.keyOf(index).stream()).toList();
    return Stream.concat(
            table.indexes().stream()
                .map(
                    index ->
                        new IndexEntry(
                            !table.isUnique(index),
                            QualifiedNames.nameOf(index.name()),
                            index.columns())),
            table.keys().stream()
                .filter(key -> key.enforced() && !indexed.contains(key))
                .map(key -> new IndexEntry(false, key.name(), key.columns())))
        .sorted(Comparator.comparing(IndexEntry::nonUnique).thenComparing(IndexEntry::name));
  }

  private static List<Table> tables(Snapshot snapshot, Predicate<String> wanted) {
    return snapshot.tables().keySet().stream()
        .filter(wanted)
        .sorted(DictionaryRelation.KEY_ORDER)
        .map(snapshot::table)
        .toList();
  }

  /** The keys with this schema and name, of which a null one matches any. */
  private static Predicate<String> named(
      @Nullable String catalog, @Nullable String schema, @Nullable String name) {
    return key ->
        MetaDataSearch.isOwnCatalog(catalog)
            && (schema == null || schema.equals(QualifiedNames.schemaOf(key)))
            && (name == null || name.equals(QualifiedNames.nameOf(key)));
  }
}
