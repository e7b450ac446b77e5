package dev.coppice.engine.jdbc;

import dev.coppice.engine.jdbc.base.PlainWrapper;
import dev.coppice.engine.jdbc.base.SqlExceptions;
import dev.coppice.engine.jdbc.value.JdbcType;
import dev.coppice.storage.core.type.DataType;
import java.sql.ParameterMetaData;
import java.sql.SQLException;
import java.util.List;
import java.util.function.Supplier;

/** The number of a statement's parameters, and the types that their context suggests. */
public final class CoppiceParameterMetaData extends PlainWrapper implements ParameterMetaData {
  private final int count;
  private final boolean firstIsResult;
  private final Supplier<List<DataType>> types;

  /** The types are asked for only when they are needed, as that plans the statement. */
  CoppiceParameterMetaData(int count, boolean firstIsResult, Supplier<List<DataType>> types) {
    this.firstIsResult = firstIsResult;
    this.count = count;
    this.types = types;
  }

  private DataType typeOf(int parameter) throws SQLException {
    int offset = SqlExceptions.offsetOf(parameter, count, "parameter");
    return SqlExceptions.call(() -> types.get().get(offset));
  }

  @Override
  public int getParameterCount() {
    return count;
  }

  @Override
  public int getParameterType(int param) throws SQLException {
    return JdbcType.of(typeOf(param)).code();
  }

  @Override
  public String getParameterTypeName(int param) throws SQLException {
    return JdbcType.of(typeOf(param)).name();
  }

  @Override
  public String getParameterClassName(int param) throws SQLException {
    return JdbcType.of(typeOf(param)).javaClass().getName();
  }

  @Override
  public int getPrecision(int param) throws SQLException {
    return JdbcType.of(typeOf(param)).precision();
  }

  @Override
  public int getScale(int param) throws SQLException {
    return JdbcType.of(typeOf(param)).scale();
  }

  @Override
  public boolean isSigned(int param) throws SQLException {
    return typeOf(param).isNumber();
  }

  @Override
  public int isNullable(int param) throws SQLException {
    SqlExceptions.offsetOf(param, count, "parameter");
    return parameterNullableUnknown;
  }

  @Override
  public int getParameterMode(int param) throws SQLException {
    return SqlExceptions.offsetOf(param, count, "parameter") == 0 && firstIsResult
        ? parameterModeOut
        : parameterModeIn;
  }
}
