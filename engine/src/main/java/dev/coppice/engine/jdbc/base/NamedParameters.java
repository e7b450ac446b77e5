package dev.coppice.engine.jdbc.base;

import java.io.InputStream;
import java.io.Reader;
import java.math.BigDecimal;
import java.net.URL;
import java.sql.Array;
import java.sql.Blob;
import java.sql.Clob;
import java.sql.Date;
import java.sql.NClob;
import java.sql.Ref;
import java.sql.RowId;
import java.sql.SQLException;
import java.sql.SQLXML;
import java.sql.Time;
import java.sql.Timestamp;
import java.util.Calendar;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Every setter and getter by the name of a {@code :name} parameter, as the one by number. */
public interface NamedParameters extends ResultGetters {
  /** The number, from 1, of the parameter with this name. */
  int numberOf(String name) throws SQLException;

  @Override
  default void registerOutParameter(String name, int sqlType) throws SQLException {
    registerOutParameter(numberOf(name), sqlType);
  }

  @Override
  default void registerOutParameter(String name, int sqlType, int scale) throws SQLException {
    registerOutParameter(numberOf(name), sqlType, scale);
  }

  @Override
  default void registerOutParameter(String name, int sqlType, String typeName) throws SQLException {
    registerOutParameter(numberOf(name), sqlType, typeName);
  }

  @Override
  default void setURL(String name, URL value) throws SQLException {
    setURL(numberOf(name), value);
  }

  @Override
  default void setNull(String name, int sqlType) throws SQLException {
    setNull(numberOf(name), sqlType);
  }

  @Override
  default void setBoolean(String name, boolean value) throws SQLException {
    setBoolean(numberOf(name), value);
  }

  @Override
  default void setByte(String name, byte value) throws SQLException {
    setByte(numberOf(name), value);
  }

  @Override
  default void setShort(String name, short value) throws SQLException {
    setShort(numberOf(name), value);
  }

  @Override
  default void setInt(String name, int value) throws SQLException {
    setInt(numberOf(name), value);
  }

  @Override
  default void setLong(String name, long value) throws SQLException {
    setLong(numberOf(name), value);
  }

  @Override
  default void setFloat(String name, float value) throws SQLException {
    setFloat(numberOf(name), value);
  }

  @Override
  default void setDouble(String name, double value) throws SQLException {
    setDouble(numberOf(name), value);
  }

  @Override
  default void setBigDecimal(String name, BigDecimal value) throws SQLException {
    setBigDecimal(numberOf(name), value);
  }

  @Override
  default void setString(String name, String value) throws SQLException {
    setString(numberOf(name), value);
  }

  @Override
  default void setBytes(String name, byte[] value) throws SQLException {
    setBytes(numberOf(name), value);
  }

  @Override
  default void setDate(String name, Date value) throws SQLException {
    setDate(numberOf(name), value);
  }

  @Override
  default void setTime(String name, Time value) throws SQLException {
    setTime(numberOf(name), value);
  }

  @Override
  default void setTimestamp(String name, Timestamp value) throws SQLException {
    setTimestamp(numberOf(name), value);
  }

  @Override
  default void setAsciiStream(String name, InputStream value, int length) throws SQLException {
    setAsciiStream(numberOf(name), value, length);
  }

  @Override
  default void setBinaryStream(String name, InputStream value, int length) throws SQLException {
    setBinaryStream(numberOf(name), value, length);
  }

  @Override
  default void setObject(String name, Object value, int sqlType, int scale) throws SQLException {
    setObject(numberOf(name), value, sqlType, scale);
  }

  @Override
  default void setObject(String name, Object value, int sqlType) throws SQLException {
    setObject(numberOf(name), value, sqlType);
  }

  @Override
  default void setObject(String name, Object value) throws SQLException {
    setObject(numberOf(name), value);
  }

  @Override
  default void setCharacterStream(String name, Reader value, int length) throws SQLException {
    setCharacterStream(numberOf(name), value, length);
  }

  @Override
  default void setDate(String name, Date value, Calendar cal) throws SQLException {
    setDate(numberOf(name), value, cal);
  }

  @Override
  default void setTime(String name, Time value, Calendar cal) throws SQLException {
    setTime(numberOf(name), value, cal);
  }

  @Override
  default void setTimestamp(String name, Timestamp value, Calendar cal) throws SQLException {
    setTimestamp(numberOf(name), value, cal);
  }

  @Override
  default void setNull(String name, int sqlType, String typeName) throws SQLException {
    setNull(numberOf(name), sqlType, typeName);
  }

  @Override
  default @Nullable String getString(String name) throws SQLException {
    return getString(numberOf(name));
  }

  @Override
  default boolean getBoolean(String name) throws SQLException {
    return getBoolean(numberOf(name));
  }

  @Override
  default byte getByte(String name) throws SQLException {
    return getByte(numberOf(name));
  }

  @Override
  default short getShort(String name) throws SQLException {
    return getShort(numberOf(name));
  }

  @Override
  default int getInt(String name) throws SQLException {
    return getInt(numberOf(name));
  }

  @Override
  default long getLong(String name) throws SQLException {
    return getLong(numberOf(name));
  }

  @Override
  default float getFloat(String name) throws SQLException {
    return getFloat(numberOf(name));
  }

  @Override
  default double getDouble(String name) throws SQLException {
    return getDouble(numberOf(name));
  }

  @Override
  default byte @Nullable [] getBytes(String name) throws SQLException {
    return getBytes(numberOf(name));
  }

  @Override
  default @Nullable Date getDate(String name) throws SQLException {
    return getDate(numberOf(name));
  }

  @Override
  default @Nullable Time getTime(String name) throws SQLException {
    return getTime(numberOf(name));
  }

  @Override
  default @Nullable Timestamp getTimestamp(String name) throws SQLException {
    return getTimestamp(numberOf(name));
  }

  @Override
  default @Nullable Object getObject(String name) throws SQLException {
    return getObject(numberOf(name));
  }

  @Override
  default @Nullable BigDecimal getBigDecimal(String name) throws SQLException {
    return getBigDecimal(numberOf(name));
  }

  @Override
  default @Nullable Object getObject(String name, Map<String, Class<?>> map) throws SQLException {
    return getObject(numberOf(name), map);
  }

  @Override
  default @Nullable Ref getRef(String name) throws SQLException {
    return getRef(numberOf(name));
  }

  @Override
  default @Nullable Blob getBlob(String name) throws SQLException {
    return getBlob(numberOf(name));
  }

  @Override
  default @Nullable Clob getClob(String name) throws SQLException {
    return getClob(numberOf(name));
  }

  @Override
  default @Nullable Array getArray(String name) throws SQLException {
    return getArray(numberOf(name));
  }

  @Override
  default @Nullable Date getDate(String name, Calendar cal) throws SQLException {
    return getDate(numberOf(name), cal);
  }

  @Override
  default @Nullable Time getTime(String name, Calendar cal) throws SQLException {
    return getTime(numberOf(name), cal);
  }

  @Override
  default @Nullable Timestamp getTimestamp(String name, Calendar cal) throws SQLException {
    return getTimestamp(numberOf(name), cal);
  }

  @Override
  default @Nullable URL getURL(String name) throws SQLException {
    return getURL(numberOf(name));
  }

  @Override
  default @Nullable RowId getRowId(String name) throws SQLException {
    return getRowId(numberOf(name));
  }

  @Override
  default void setRowId(String name, RowId value) throws SQLException {
    setRowId(numberOf(name), value);
  }

  @Override
  default void setNString(String name, String value) throws SQLException {
    setNString(numberOf(name), value);
  }

  @Override
  default void setNCharacterStream(String name, Reader value, long length) throws SQLException {
    setNCharacterStream(numberOf(name), value, length);
  }

  @Override
  default void setNClob(String name, NClob value) throws SQLException {
    setNClob(numberOf(name), value);
  }

  @Override
  default void setClob(String name, Reader value, long length) throws SQLException {
    setClob(numberOf(name), value, length);
  }

  @Override
  default void setBlob(String name, InputStream value, long length) throws SQLException {
    setBlob(numberOf(name), value, length);
  }

  @Override
  default void setNClob(String name, Reader value, long length) throws SQLException {
    setNClob(numberOf(name), value, length);
  }

  @Override
  default @Nullable NClob getNClob(String name) throws SQLException {
    return getNClob(numberOf(name));
  }

  @Override
  default void setSQLXML(String name, SQLXML value) throws SQLException {
    setSQLXML(numberOf(name), value);
  }

  @Override
  default @Nullable SQLXML getSQLXML(String name) throws SQLException {
    return getSQLXML(numberOf(name));
  }

  @Override
  default @Nullable String getNString(String name) throws SQLException {
    return getNString(numberOf(name));
  }

  @Override
  default @Nullable Reader getNCharacterStream(String name) throws SQLException {
    return getNCharacterStream(numberOf(name));
  }

  @Override
  default @Nullable Reader getCharacterStream(String name) throws SQLException {
    return getCharacterStream(numberOf(name));
  }

  @Override
  default void setBlob(String name, Blob value) throws SQLException {
    setBlob(numberOf(name), value);
  }

  @Override
  default void setClob(String name, Clob value) throws SQLException {
    setClob(numberOf(name), value);
  }

  @Override
  default void setAsciiStream(String name, InputStream value, long length) throws SQLException {
    setAsciiStream(numberOf(name), value, length);
  }

  @Override
  default void setBinaryStream(String name, InputStream value, long length) throws SQLException {
    setBinaryStream(numberOf(name), value, length);
  }

  @Override
  default void setCharacterStream(String name, Reader value, long length) throws SQLException {
    setCharacterStream(numberOf(name), value, length);
  }

  @Override
  default void setAsciiStream(String name, InputStream value) throws SQLException {
    setAsciiStream(numberOf(name), value);
  }

  @Override
  default void setBinaryStream(String name, InputStream value) throws SQLException {
    setBinaryStream(numberOf(name), value);
  }

  @Override
  default void setCharacterStream(String name, Reader value) throws SQLException {
    setCharacterStream(numberOf(name), value);
  }

  @Override
  default void setNCharacterStream(String name, Reader value) throws SQLException {
    setNCharacterStream(numberOf(name), value);
  }

  @Override
  default void setClob(String name, Reader value) throws SQLException {
    setClob(numberOf(name), value);
  }

  @Override
  default void setBlob(String name, InputStream value) throws SQLException {
    setBlob(numberOf(name), value);
  }

  @Override
  default void setNClob(String name, Reader value) throws SQLException {
    setNClob(numberOf(name), value);
  }

  @Override
  default <T> @Nullable T getObject(String name, Class<T> type) throws SQLException {
    return getObject(numberOf(name), type);
  }
}
