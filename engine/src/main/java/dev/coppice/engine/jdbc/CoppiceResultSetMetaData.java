package dev.coppice.engine.jdbc;

import dev.coppice.engine.command.ResultCursor;
import dev.coppice.engine.jdbc.base.PlainWrapper;
import dev.coppice.engine.jdbc.base.SqlExceptions;
import dev.coppice.engine.jdbc.value.JdbcType;
import dev.coppice.planner.plan.Origin;
import dev.coppice.storage.catalog.table.Column;
import dev.coppice.storage.catalog.table.QualifiedNames;
import dev.coppice.storage.core.type.DataType;
import dev.coppice.storage.core.type.TypeKind;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.util.List;
import java.util.Optional;

/** The names, types and origins of a result's columns. */
public final class CoppiceResultSetMetaData extends PlainWrapper implements ResultSetMetaData {
  /** As in {@code -1.2345678901234567E-308}. */
  private static final int DOUBLE_WIDTH = 24;

  private final List<Column> columns;
  private final List<Origin> origins;

  CoppiceResultSetMetaData(ResultCursor result) {
    this.columns = result.columns();
    this.origins = result.origins();
  }

  private Origin origin(int column) throws SQLException {
    return origins.get(SqlExceptions.offsetOf(column, columns.size(), "column"));
  }

  private Optional<Origin.BaseColumn> base(int column) throws SQLException {
    return Optional.ofNullable(origin(column).base());
  }

  private Column column(int column) throws SQLException {
    return columns.get(SqlExceptions.offsetOf(column, columns.size(), "column"));
  }

  private JdbcType jdbcType(int column) throws SQLException {
    return JdbcType.of(column(column).type());
  }

  @Override
  public int getColumnCount() {
    return columns.size();
  }

  @Override
  public String getColumnLabel(int column) throws SQLException {
    return column(column).name();
  }

  @Override
  public String getColumnName(int column) throws SQLException {
    return base(column).map(Origin.BaseColumn::name).orElse(getColumnLabel(column));
  }

  @Override
  public int getColumnType(int column) throws SQLException {
    return jdbcType(column).code();
  }

  @Override
  public String getColumnTypeName(int column) throws SQLException {
    return jdbcType(column).name();
  }

  @Override
  public String getColumnClassName(int column) throws SQLException {
    return jdbcType(column).javaClass().getName();
  }

  @Override
  public int getPrecision(int column) throws SQLException {
    return jdbcType(column).precision();
  }

  @Override
  public int getScale(int column) throws SQLException {
    return jdbcType(column).scale();
  }

  @Override
  public int getColumnDisplaySize(int column) throws SQLException {
    DataType type = column(column).type().listed();
    if (type.isExactNumber()) {
      int wholeDigits = Math.max(1, type.precision() - type.scale());
      return 1 + wholeDigits + (type.scale() > 0 ? 1 + type.scale() : 0);
    }
    return type.kind() == TypeKind.DOUBLE ? DOUBLE_WIDTH : getPrecision(column);
  }

  @Override
  public boolean isSigned(int column) throws SQLException {
    return column(column).type().isNumber();
  }

  @Override
  public boolean isCaseSensitive(int column) throws SQLException {
    return column(column).type().isText();
  }

  @Override
  public int isNullable(int column) throws SQLException {
    return switch (origin(column).nullability()) {
      case NOT_NULL -> columnNoNulls;
      case NULLABLE -> columnNullable;
      case UNKNOWN -> columnNullableUnknown;
    };
  }

  @Override
  public String getSchemaName(int column) throws SQLException {
    return base(column).map(base -> QualifiedNames.schemaOf(base.table())).orElse("");
  }

  @Override
  public String getTableName(int column) throws SQLException {
    return base(column).map(base -> QualifiedNames.nameOf(base.table())).orElse("");
  }

  @Override
  public boolean isAutoIncrement(int column) throws SQLException {
    return base(column).filter(Origin.BaseColumn::isIdentity).isPresent();
  }

  @Override
  public String getCatalogName(int column) throws SQLException {
    return forAny(column, "");
  }

  @Override
  public boolean isSearchable(int column) throws SQLException {
    return forAny(column, true);
  }

  @Override
  public boolean isReadOnly(int column) throws SQLException {
    return forAny(column, true);
  }

  @Override
  public boolean isCurrency(int column) throws SQLException {
    return forAny(column, false);
  }

  @Override
  public boolean isWritable(int column) throws SQLException {
    return forAny(column, false);
  }

  @Override
  public boolean isDefinitelyWritable(int column) throws SQLException {
    return forAny(column, false);
  }

  /** An answer that is the same for every column that there is. */
  private <T> T forAny(int column, T answer) throws SQLException {
    SqlExceptions.offsetOf(column, columns.size(), "column");
    return answer;
  }
}
