package dev.coppice.engine.jdbc.base;

import static java.util.Objects.requireNonNullElse;

import dev.coppice.engine.jdbc.value.LegacyTime;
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
public interface ResultGetters extends CallableStatement {

  @Override
  @Nullable Object getObject(int parameter) throws SQLException;

  @Override
  <T> @Nullable T getObject(int parameter, Class<T> type) throws SQLException;

  @Override
  default @Nullable String getString(int parameter) throws SQLException {
    return getObject(parameter, String.class);
  }

  @Override
  default boolean getBoolean(int parameter) throws SQLException {
    return Boolean.TRUE.equals(getObject(parameter, Boolean.class));
  }

  @Override
  default byte getByte(int parameter) throws SQLException {
    return requireNonNullElse(getObject(parameter, Byte.class), (byte) 0);
  }

  @Override
  default short getShort(int parameter) throws SQLException {
    return requireNonNullElse(getObject(parameter, Short.class), (short) 0);
  }

  @Override
  default int getInt(int parameter) throws SQLException {
    return requireNonNullElse(getObject(parameter, Integer.class), 0);
  }

  @Override
  default long getLong(int parameter) throws SQLException {
    return requireNonNullElse(getObject(parameter, Long.class), 0L);
  }

  @Override
  default float getFloat(int parameter) throws SQLException {
    return requireNonNullElse(getObject(parameter, Float.class), 0f);
  }

  @Override
  default double getDouble(int parameter) throws SQLException {
    return requireNonNullElse(getObject(parameter, Double.class), 0d);
  }

  @Override
  @Deprecated
  default @Nullable BigDecimal getBigDecimal(int parameter, int scale) throws SQLException {
    BigDecimal value = getBigDecimal(parameter);
    return value == null ? null : value.setScale(scale, RoundingMode.HALF_UP);
  }

  @Override
  default byte @Nullable [] getBytes(int parameter) throws SQLException {
    throw SqlExceptions.unsupported("getBytes for the result of a call");
  }

  @Override
  default @Nullable Date getDate(int parameter) throws SQLException {
    return getObject(parameter, Date.class);
  }

  @Override
  default @Nullable Time getTime(int parameter) throws SQLException {
    return getObject(parameter, Time.class);
  }

  @Override
  default @Nullable Timestamp getTimestamp(int parameter) throws SQLException {
    return getObject(parameter, Timestamp.class);
  }

  @Override
  default @Nullable BigDecimal getBigDecimal(int parameter) throws SQLException {
    return getObject(parameter, BigDecimal.class);
  }

  @Override
  default @Nullable Object getObject(int parameter, Map<String, Class<?>> map) throws SQLException {
    return getObject(parameter);
  }

  @Override
  default @Nullable Ref getRef(int parameter) throws SQLException {
    throw SqlExceptions.unsupported("getRef for the result of a call");
  }

  @Override
  default @Nullable Blob getBlob(int parameter) throws SQLException {
    throw SqlExceptions.unsupported("getBlob for the result of a call");
  }

  @Override
  default @Nullable Clob getClob(int parameter) throws SQLException {
    throw SqlExceptions.unsupported("getClob for the result of a call");
  }

  @Override
  default @Nullable Array getArray(int parameter) throws SQLException {
    throw SqlExceptions.unsupported("getArray for the result of a call");
  }

  @Override
  default @Nullable Date getDate(int parameter, @Nullable Calendar cal) throws SQLException {
    LocalDate value = getObject(parameter, LocalDate.class);
    return value == null || cal == null
        ? getDate(parameter)
        : SqlExceptions.call(() -> LegacyTime.toDate(value, cal.getTimeZone()));
  }

  @Override
  default @Nullable Time getTime(int parameter, @Nullable Calendar cal) throws SQLException {
    LocalTime value = getObject(parameter, LocalTime.class);
    return value == null || cal == null
        ? getTime(parameter)
        : SqlExceptions.call(() -> LegacyTime.toTime(value, cal.getTimeZone()));
  }

  @Override
  default @Nullable Timestamp getTimestamp(int parameter, @Nullable Calendar cal)
      throws SQLException {
    LocalDateTime value = getObject(parameter, LocalDateTime.class);
    return value == null || cal == null
        ? getTimestamp(parameter)
        : SqlExceptions.call(() -> LegacyTime.toTimestamp(value, cal.getTimeZone()));
  }

  @Override
  default void registerOutParameter(int parameter, int sqlType, String typeName)
      throws SQLException {
    registerOutParameter(parameter, sqlType);
  }

  @Override
  default @Nullable URL getURL(int parameter) throws SQLException {
    throw SqlExceptions.unsupported("getURL for the result of a call");
  }

  @Override
  default @Nullable RowId getRowId(int parameter) throws SQLException {
    throw SqlExceptions.unsupported("getRowId for the result of a call");
  }

  @Override
  default @Nullable NClob getNClob(int parameter) throws SQLException {
    throw SqlExceptions.unsupported("getNClob for the result of a call");
  }

  @Override
  default @Nullable SQLXML getSQLXML(int parameter) throws SQLException {
    throw SqlExceptions.unsupported("getSQLXML for the result of a call");
  }

  @Override
  default @Nullable String getNString(int parameter) throws SQLException {
    return getObject(parameter, String.class);
  }

  @Override
  default @Nullable Reader getNCharacterStream(int parameter) throws SQLException {
    return getCharacterStream(parameter);
  }

  @Override
  default @Nullable Reader getCharacterStream(int parameter) throws SQLException {
    String text = getString(parameter);
    return text == null ? null : new StringReader(text);
  }
}
