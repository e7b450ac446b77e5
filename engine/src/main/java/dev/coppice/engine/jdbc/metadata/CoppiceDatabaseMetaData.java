package dev.coppice.engine.jdbc.metadata;

import dev.coppice.engine.dictionary.DictionaryRelation;
import dev.coppice.engine.jdbc.base.BasicConnection;
import dev.coppice.engine.jdbc.base.BasicStatement;
import dev.coppice.engine.jdbc.base.SqlExceptions;
import dev.coppice.engine.jdbc.value.JdbcType;
import dev.coppice.storage.catalog.table.Column;
import dev.coppice.storage.catalog.table.QualifiedNames;
import dev.coppice.storage.core.type.DataType;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Types;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** The schemas, tables, views, columns and types, as the connection's transaction sees them. */
public final class CoppiceDatabaseMetaData extends KeyMetaData {
  private static final List<String> TABLE_TYPES = List.of("MATERIALIZED VIEW", "TABLE", "VIEW");

  private final BasicConnection connection;

  public CoppiceDatabaseMetaData(BasicConnection connection) {
    this.connection = connection;
  }

  @Override
  public BasicConnection getConnection() {
    return connection;
  }

  @Override
  public String getUserName() throws SQLException {
    return connection.getSchema();
  }

  @Override
  public String getURL() {
    return connection.url();
  }

  @Override
  public boolean isReadOnly() throws SQLException {
    return connection.isReadOnly();
  }

  @Override
  public ResultSet getSchemas() throws SQLException {
    return getSchemas(null, null);
  }

  @Override
  public ResultSet getSchemas(@Nullable String catalog, @Nullable String schemaPattern)
      throws SQLException {
    MetaDataRows schemas = new MetaDataRows("TABLE_SCHEM TABLE_CATALOG");
    if (MetaDataSearch.isOwnCatalog(catalog)) {
      snapshot().schemas().stream()
          .filter(MetaDataSearch.like(schemaPattern))
          .sorted()
          .forEachOrdered(schema -> schemas.row().set("TABLE_SCHEM", schema));
    }
    return resultOf(schemas);
  }

  @Override
  public ResultSet getTableTypes() throws SQLException {
    MetaDataRows types = new MetaDataRows("TABLE_TYPE");
    TABLE_TYPES.forEach(type -> types.row().set("TABLE_TYPE", type));
    return resultOf(types);
  }

  @Override
  public ResultSet getTables(
      @Nullable String catalog,
      @Nullable String schemaPattern,
      @Nullable String tablePattern,
      String @Nullable [] types)
      throws SQLException {
    MetaDataRows tables =
        new MetaDataRows(
            """
            TABLE_CAT TABLE_SCHEM TABLE_NAME TABLE_TYPE REMARKS TYPE_CAT TYPE_SCHEM TYPE_NAME
            SELF_REFERENCING_COL_NAME REF_GENERATION
            """);
    relations(catalog, schemaPattern, tablePattern).stream()
        .filter(relation -> types == null || Arrays.asList(types).contains(relation.type()))
        .sorted(Comparator.comparing(DictionaryRelation::type))
        .forEachOrdered(
            relation ->
                tables
                    .row()
                    .setTable("", relation.key())
                    .set("TABLE_TYPE", relation.type())
                    .set("REMARKS", relation.comment()));
    return resultOf(tables);
  }

  @Override
  public ResultSet getColumns(
      @Nullable String catalog,
      @Nullable String schemaPattern,
      @Nullable String tablePattern,
      @Nullable String columnPattern)
      throws SQLException {
    MetaDataRows columns =
        new MetaDataRows(
            """
            TABLE_CAT TABLE_SCHEM TABLE_NAME COLUMN_NAME DATA_TYPE:INTEGER TYPE_NAME
            COLUMN_SIZE:INTEGER BUFFER_LENGTH:INTEGER DECIMAL_DIGITS:INTEGER
            NUM_PREC_RADIX:INTEGER NULLABLE:INTEGER REMARKS COLUMN_DEF SQL_DATA_TYPE:INTEGER
            SQL_DATETIME_SUB:INTEGER CHAR_OCTET_LENGTH:INTEGER ORDINAL_POSITION:INTEGER
            IS_NULLABLE SCOPE_CATALOG SCOPE_SCHEMA SCOPE_TABLE SOURCE_DATA_TYPE:SMALLINT
            IS_AUTOINCREMENT IS_GENERATEDCOLUMN
            """);
    Predicate<String> wanted = MetaDataSearch.like(columnPattern);
    for (DictionaryRelation relation : relations(catalog, schemaPattern, tablePattern)) {
      List<Column> all = relation.columns();
      for (int position = 0; position < all.size(); position++) {
        Column column = all.get(position);
        if (wanted.test(column.name())) {
          columns.row().setTable("", relation.key()).set("ORDINAL_POSITION", position + 1);
          describe(column, columns);
        }
      }
    }
    return resultOf(columns);
  }

  private static void describe(Column column, MetaDataRows row) {
    JdbcType type = JdbcType.of(column.type());
    row.set("COLUMN_NAME", column.name())
        .setType(type, "COLUMN_SIZE")
        .set("NULLABLE", column.nullable() ? columnNullable : columnNoNulls)
        .set("IS_NULLABLE", column.nullable() ? "YES" : "NO")
        .set("REMARKS", column.comment())
        .set("COLUMN_DEF", column.defaultValue())
        .set("IS_AUTOINCREMENT", column.identity() == null ? "NO" : "YES")
        .set("IS_GENERATEDCOLUMN", "NO");
    if (column.type().isExactNumber() || type.code() == Types.TIMESTAMP) {
      row.set("DECIMAL_DIGITS", type.scale());
    }
    if (column.type().isNumber()) {
      row.set("NUM_PREC_RADIX", 10);
    }
    if (column.type().isText()) {
      row.set("CHAR_OCTET_LENGTH", BasicStatement.saturated(4L * type.precision()));
    }
  }

  @Override
  public ResultSet getTypeInfo() throws SQLException {
    MetaDataRows types =
        new MetaDataRows(
            """
            TYPE_NAME DATA_TYPE:INTEGER PRECISION:INTEGER LITERAL_PREFIX LITERAL_SUFFIX
            CREATE_PARAMS NULLABLE:SMALLINT CASE_SENSITIVE:BOOLEAN SEARCHABLE:SMALLINT
            UNSIGNED_ATTRIBUTE:BOOLEAN FIXED_PREC_SCALE:BOOLEAN AUTO_INCREMENT:BOOLEAN
            LOCAL_TYPE_NAME MINIMUM_SCALE:SMALLINT MAXIMUM_SCALE:SMALLINT SQL_DATA_TYPE:INTEGER
            SQL_DATETIME_SUB:INTEGER NUM_PREC_RADIX:INTEGER
            """);
    for (DataType type : JdbcType.columnTypes()) {
      JdbcType described = JdbcType.of(type);
      types
          .row()
          .setType(described, "PRECISION")
          .set("NULLABLE", typeNullable)
          .set("CASE_SENSITIVE", type.isText())
          .set("SEARCHABLE", type.isText() ? typeSearchable : typePredBasic)
          .set("UNSIGNED_ATTRIBUTE", false)
          .set("FIXED_PREC_SCALE", false)
          .set("AUTO_INCREMENT", type.isExactNumber())
          .set("MINIMUM_SCALE", 0)
          .set("MAXIMUM_SCALE", type.isDecimal() ? DataType.MAX_PRECISION : described.scale())
          .set("NUM_PREC_RADIX", 10);
      if (type.isText()) {
        types.set("LITERAL_PREFIX", "'").set("LITERAL_SUFFIX", "'").set("CREATE_PARAMS", "length");
      } else if (type.isDatetime()) {
        types.set("LITERAL_PREFIX", described.name() + " '").set("LITERAL_SUFFIX", "'");
      } else if (type.isDecimal()) {
        types.set("CREATE_PARAMS", "precision,scale");
      }
    }
    return resultOf(types);
  }

  /** JDBC's standard ones. A connection keeps any name that it is given, and uses none. */
  @Override
  public ResultSet getClientInfoProperties() throws SQLException {
    MetaDataRows properties = new MetaDataRows("NAME MAX_LEN:INTEGER DEFAULT_VALUE DESCRIPTION");
    for (String name : List.of("ApplicationName", "ClientHostname", "ClientUser")) {
      properties
          .row()
          .set("NAME", name)
          .set("MAX_LEN", Integer.MAX_VALUE)
          .set("DESCRIPTION", "Kept for getClientInfo; it has no effect");
    }
    return resultOf(properties);
  }

  private List<DictionaryRelation> relations(
      @Nullable String catalog, @Nullable String schemaPattern, @Nullable String namePattern)
      throws SQLException {
    Predicate<String> schemas = MetaDataSearch.like(schemaPattern);
    Predicate<String> names = MetaDataSearch.like(namePattern);
    return SqlExceptions.call(connection.session().describer()::relations).stream()
        .filter(
            relation ->
                MetaDataSearch.isOwnCatalog(catalog)
                    && schemas.test(QualifiedNames.schemaOf(relation.key()))
                    && names.test(QualifiedNames.nameOf(relation.key())))
        .toList();
  }
}
