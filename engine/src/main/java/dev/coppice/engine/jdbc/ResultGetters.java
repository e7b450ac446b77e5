package dev.coppice.engine.jdbc;

import dev.coppice.engine.jdbc.base.SqlExceptions;
import dev.coppice.engine.jdbc.value.LegacyTime;
import dev.coppice.planner.statement.ParsedStatement;
import java.io.Reader;
import java.io.StringReader;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.net.URL;
import java.sql.Array;
import java.sql.Blob;
import java.sql.CallableStatement;
import java.sql.Clob;
import java.sql.Date;
import java.sql.NClob;
import java.sql.Ref;
import java.sql.RowId;
import java.sql.SQLException;
import java.sql.SQLXML;
import java.sql.Time;
import java.sql.Timestamp;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.util.Calendar;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The getters of a callable statement that come down to {@code getObject}, or are refused. */
abstract class ResultGetters extends CoppicePreparedStatement implements CallableStatement {
  ResultGetters(CoppiceConnection connection, ParsedStatement parsed) {
    super(connection, parsed, null);
  }

  @Override
  public abstract @Nullable Object getObject(int parameter) throws SQLException;

  @Override
  public abstract <T> @Nullable T getObject(int parameter, Class<T> type) throws SQLException;

  @Override
  public @Nullable String getString(int parameter) throws SQLException {
    return getObject(parameter, String.class);
  }

  @Override
  public boolean getBoolean(int parameter) throws SQLException {
    return Boolean.TRUE.equals(getObject(parameter, Boolean.class));
  }

  @Override
  public byte getByte(int parameter) throws SQLException {
    Byte value = getObject(parameter, Byte.class);
    return value == null ? 0 : value;
  }

  @Override
  public short getShort(int parameter) throws SQLException {
    Short value = getObject(parameter, Short.class);
    return value == null ? 0 : value;
  }

  @Override
  public int getInt(int parameter) throws SQLException {
    Integer value = getObject(parameter, Integer.class);
    return value == null ? 0 : value;
  }

  @Override
  public long getLong(int parameter) throws SQLException {
    Long value = getObject(parameter, Long.class);
    return value == null ? 0 : value;
  }

  @Override
  public float getFloat(int parameter) throws SQLException {
    Float value = getObject(parameter, Float.class);
    return value == null ? 0 : value;
  }

  @Override
  public double getDouble(int parameter) throws SQLException {
    Double value = getObject(parameter, Double.class);
    return value == null ? 0 : value;
  }

  @Override
  @Deprecated
  public @Nullable BigDecimal getBigDecimal(int parameter, int scale) throws SQLException {
    BigDecimal value = getBigDecimal(parameter);
    return value == null ? null : value.setScale(scale, RoundingMode.HALF_UP);
  }

  @Override
  public byte @Nullable [] getBytes(int parameter) throws SQLException {
    throw SqlExceptions.unsupported("getBytes for the result of a call");
  }

  @Override
  public @Nullable Date getDate(int parameter) throws SQLException {
    return getObject(parameter, Date.class);
  }

  @Override
  public @Nullable Time getTime(int parameter) throws SQLException {
    return getObject(parameter, Time.class);
  }

  @Override
  public @Nullable Timestamp getTimestamp(int parameter) throws SQLException {
    return getObject(parameter, Timestamp.class);
  }

  @Override
  public @Nullable BigDecimal getBigDecimal(int parameter) throws SQLException {
    return getObject(parameter, BigDecimal.class);
  }

  @Override
  public @Nullable Object getObject(int parameter, Map<String, Class<?>> map) throws SQLException {
    return getObject(parameter);
  }

  @Override
  public @Nullable Ref getRef(int parameter) throws SQLException {
    throw SqlExceptions.unsupported("getRef for the result of a call");
  }

  @Override
  public @Nullable Blob getBlob(int parameter) throws SQLException {
    throw SqlExceptions.unsupported("getBlob for the result of a call");
  }

  @Override
  public @Nullable Clob getClob(int parameter) throws SQLException {
    throw SqlExceptions.unsupported("getClob for the result of a call");
  }

  @Override
  public @Nullable Array getArray(int parameter) throws SQLException {
    throw SqlExceptions.unsupported("getArray for the result of a call");
  }

  @Override
  public @Nullable Date getDate(int parameter, Calendar cal) throws SQLException {
    LocalDate value = getObject(parameter, LocalDate.class);
    return value == null ? null : SqlExceptions.call(() -> LegacyTime.toDate(value, cal));
  }

  @Override
  public @Nullable Time getTime(int parameter, Calendar cal) throws SQLException {
    LocalTime value = getObject(parameter, LocalTime.class);
    return value == null ? null : SqlExceptions.call(() -> LegacyTime.toTime(value, cal));
  }

  @Override
  public @Nullable Timestamp getTimestamp(int parameter, Calendar cal) throws SQLException {
    LocalDateTime value = getObject(parameter, LocalDateTime.class);
    return value == null ? null : SqlExceptions.call(() -> LegacyTime.toTimestamp(value, cal));
  }

  @Override
  public void registerOutParameter(int parameter, int sqlType, String typeName)
      throws SQLException {
    registerOutParameter(parameter, sqlType);
  }

  @Override
  public @Nullable URL getURL(int parameter) throws SQLException {
    throw SqlExceptions.unsupported("getURL for the result of a call");
  }

  @Override
  public @Nullable RowId getRowId(int parameter) throws SQLException {
    throw SqlExceptions.unsupported("getRowId for the result of a call");
  }

  @Override
  public @Nullable NClob getNClob(int parameter) throws SQLException {
    throw SqlExceptions.unsupported("getNClob for the result of a call");
  }

  @Override
  public @Nullable SQLXML getSQLXML(int parameter) throws SQLException {
    throw SqlExceptions.unsupported("getSQLXML for the result of a call");
  }

  @Override
  public @Nullable String getNString(int parameter) throws SQLException {
    return getObject(parameter, String.class);
  }

  @Override
  public @Nullable Reader getNCharacterStream(int parameter) throws SQLException {
    return getCharacterStream(parameter);
  }

  @Override
  public @Nullable Reader getCharacterStream(int parameter) throws SQLException {
    String text = getString(parameter);
    return text == null ? null : new StringReader(text);
  }
}
