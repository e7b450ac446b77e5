package dev.coppice.engine.jdbc;

import dev.coppice.engine.jdbc.base.SqlExceptions;
import dev.coppice.planner.statement.ParsedStatement;
import dev.coppice.storage.core.error.ErrorCode;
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
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Every setter and getter by the name of a {@code :name} parameter, as the one by number. */
abstract class NamedParameters extends ResultGetters {
  private final List<String> names;

  NamedParameters(CoppiceConnection connection, ParsedStatement parsed) {
    super(connection, parsed);
    names = parsed.parameters();
  }

  private int numberOf(String name) throws SQLException {
    int offset =
        SqlExceptions.requireGiven(name, "the name").equals("?")
            ? -1
            : names.indexOf(name.toUpperCase(Locale.ROOT));
    if (offset < 0) {
      throw SqlExceptions.of(ErrorCode.INVALID_INDEX, "the statement has no parameter :" + name);
    }
    return offset + 1;
  }

  @Override
  public void registerOutParameter(String name, int sqlType) throws SQLException {
    registerOutParameter(numberOf(name), sqlType);
  }

  @Override
  public void registerOutParameter(String name, int sqlType, int scale) throws SQLException {
    registerOutParameter(numberOf(name), sqlType, scale);
  }

  @Override
  public void registerOutParameter(String name, int sqlType, String typeName) throws SQLException {
    registerOutParameter(numberOf(name), sqlType, typeName);
  }

  @Override
  public void setURL(String name, URL value) throws SQLException {
    setURL(numberOf(name), value);
  }

  @Override
  public void setNull(String name, int sqlType) throws SQLException {
    setNull(numberOf(name), sqlType);
  }

  @Override
  public void setBoolean(String name, boolean value) throws SQLException {
    setBoolean(numberOf(name), value);
  }

  @Override
  public void setByte(String name, byte value) throws SQLException {
    setByte(numberOf(name), value);
  }

  @Override
  public void setShort(String name, short value) throws SQLException {
    setShort(numberOf(name), value);
  }

  @Override
  public void setInt(String name, int value) throws SQLException {
    setInt(numberOf(name), value);
  }

  @Override
  public void setLong(String name, long value) throws SQLException {
    setLong(numberOf(name), value);
  }

  @Override
  public void setFloat(String name, float value) throws SQLException {
    setFloat(numberOf(name), value);
  }

  @Override
  public void setDouble(String name, double value) throws SQLException {
    setDouble(numberOf(name), value);
  }

  @Override
  public void setBigDecimal(String name, BigDecimal value) throws SQLException {
    setBigDecimal(numberOf(name), value);
  }

  @Override
  public void setString(String name, String value) throws SQLException {
    setString(numberOf(name), value);
  }

  @Override
  public void setBytes(String name, byte[] value) throws SQLException {
    setBytes(numberOf(name), value);
  }

  @Override
  public void setDate(String name, Date value) throws SQLException {
    setDate(numberOf(name), value);
  }

  @Override
  public void setTime(String name, Time value) throws SQLException {
    setTime(numberOf(name), value);
  }

  @Override
  public void setTimestamp(String name, Timestamp value) throws SQLException {
    setTimestamp(numberOf(name), value);
  }

  @Override
  public void setAsciiStream(String name, InputStream value, int length) throws SQLException {
    setAsciiStream(numberOf(name), value, length);
  }

  @Override
  public void setBinaryStream(String name, InputStream value, int length) throws SQLException {
    setBinaryStream(numberOf(name), value, length);
  }

  @Override
  public void setObject(String name, Object value, int sqlType, int scale) throws SQLException {
    setObject(numberOf(name), value, sqlType, scale);
  }

  @Override
  public void setObject(String name, Object value, int sqlType) throws SQLException {
    setObject(numberOf(name), value, sqlType);
  }

  @Override
  public void setObject(String name, Object value) throws SQLException {
    setObject(numberOf(name), value);
  }

  @Override
  public void setCharacterStream(String name, Reader value, int length) throws SQLException {
    setCharacterStream(numberOf(name), value, length);
  }

  @Override
  public void setDate(String name, Date value, Calendar cal) throws SQLException {
    setDate(numberOf(name), value, cal);
  }

  @Override
  public void setTime(String name, Time value, Calendar cal) throws SQLException {
    setTime(numberOf(name), value, cal);
  }

  @Override
  public void setTimestamp(String name, Timestamp value, Calendar cal) throws SQLException {
    setTimestamp(numberOf(name), value, cal);
  }

  @Override
  public void setNull(String name, int sqlType, String typeName) throws SQLException {
    setNull(numberOf(name), sqlType, typeName);
  }

  @Override
  public @Nullable String getString(String name) throws SQLException {
    return getString(numberOf(name));
  }

  @Override
  public boolean getBoolean(String name) throws SQLException {
    return getBoolean(numberOf(name));
  }

  @Override
  public byte getByte(String name) throws SQLException {
    return getByte(numberOf(name));
  }

  @Override
  public short getShort(String name) throws SQLException {
    return getShort(numberOf(name));
  }

  @Override
  public int getInt(String name) throws SQLException {
    return getInt(numberOf(name));
  }

  @Override
  public long getLong(String name) throws SQLException {
    return getLong(numberOf(name));
  }

  @Override
  public float getFloat(String name) throws SQLException {
    return getFloat(numberOf(name));
  }

  @Override
  public double getDouble(String name) throws SQLException {
    return getDouble(numberOf(name));
  }

  @Override
  public byte @Nullable [] getBytes(String name) throws SQLException {
    return getBytes(numberOf(name));
  }

  @Override
  public @Nullable Date getDate(String name) throws SQLException {
    return getDate(numberOf(name));
  }

  @Override
  public @Nullable Time getTime(String name) throws SQLException {
    return getTime(numberOf(name));
  }

  @Override
  public @Nullable Timestamp getTimestamp(String name) throws SQLException {
    return getTimestamp(numberOf(name));
  }

  @Override
  public @Nullable Object getObject(String name) throws SQLException {
    return getObject(numberOf(name));
  }

  @Override
  public @Nullable BigDecimal getBigDecimal(String name) throws SQLException {
    return getBigDecimal(numberOf(name));
  }

  @Override
  public @Nullable Object getObject(String name, Map<String, Class<?>> map) throws SQLException {
    return getObject(numberOf(name), map);
  }

  @Override
  public @Nullable Ref getRef(String name) throws SQLException {
    return getRef(numberOf(name));
  }

  @Override
  public @Nullable Blob getBlob(String name) throws SQLException {
    return getBlob(numberOf(name));
  }

  @Override
  public @Nullable Clob getClob(String name) throws SQLException {
    return getClob(numberOf(name));
  }

  @Override
  public @Nullable Array getArray(String name) throws SQLException {
    return getArray(numberOf(name));
  }

  @Override
  public @Nullable Date getDate(String name, Calendar cal) throws SQLException {
    return getDate(numberOf(name), cal);
  }

  @Override
  public @Nullable Time getTime(String name, Calendar cal) throws SQLException {
    return getTime(numberOf(name), cal);
  }

  @Override
  public @Nullable Timestamp getTimestamp(String name, Calendar cal) throws SQLException {
    return getTimestamp(numberOf(name), cal);
  }

  @Override
  public @Nullable URL getURL(String name) throws SQLException {
    return getURL(numberOf(name));
  }

  @Override
  public @Nullable RowId getRowId(String name) throws SQLException {
    return getRowId(numberOf(name));
  }

  @Override
  public void setRowId(String name, RowId value) throws SQLException {
    setRowId(numberOf(name), value);
  }

  @Override
  public void setNString(String name, String value) throws SQLException {
    setNString(numberOf(name), value);
  }

  @Override
  public void setNCharacterStream(String name, Reader value, long length) throws SQLException {
    setNCharacterStream(numberOf(name), value, length);
  }

  @Override
  public void setNClob(String name, NClob value) throws SQLException {
    setNClob(numberOf(name), value);
  }

  @Override
  public void setClob(String name, Reader value, long length) throws SQLException {
    setClob(numberOf(name), value, length);
  }

  @Override
  public void setBlob(String name, InputStream value, long length) throws SQLException {
    setBlob(numberOf(name), value, length);
  }

  @Override
  public void setNClob(String name, Reader value, long length) throws SQLException {
    setNClob(numberOf(name), value, length);
  }

  @Override
  public @Nullable NClob getNClob(String name) throws SQLException {
    return getNClob(numberOf(name));
  }

  @Override
  public void setSQLXML(String name, SQLXML value) throws SQLException {
    setSQLXML(numberOf(name), value);
  }

  @Override
  public @Nullable SQLXML getSQLXML(String name) throws SQLException {
    return getSQLXML(numberOf(name));
  }

  @Override
  public @Nullable String getNString(String name) throws SQLException {
    return getNString(numberOf(name));
  }

  @Override
  public @Nullable Reader getNCharacterStream(String name) throws SQLException {
    return getNCharacterStream(numberOf(name));
  }

  @Override
  public @Nullable Reader getCharacterStream(String name) throws SQLException {
    return getCharacterStream(numberOf(name));
  }

  @Override
  public void setBlob(String name, Blob value) throws SQLException {
    setBlob(numberOf(name), value);
  }

  @Override
  public void setClob(String name, Clob value) throws SQLException {
    setClob(numberOf(name), value);
  }

  @Override
  public void setAsciiStream(String name, InputStream value, long length) throws SQLException {
    setAsciiStream(numberOf(name), value, length);
  }

  @Override
  public void setBinaryStream(String name, InputStream value, long length) throws SQLException {
    setBinaryStream(numberOf(name), value, length);
  }

  @Override
  public void setCharacterStream(String name, Reader value, long length) throws SQLException {
    setCharacterStream(numberOf(name), value, length);
  }

  @Override
  public void setAsciiStream(String name, InputStream value) throws SQLException {
    setAsciiStream(numberOf(name), value);
  }

  @Override
  public void setBinaryStream(String name, InputStream value) throws SQLException {
    setBinaryStream(numberOf(name), value);
  }

  @Override
  public void setCharacterStream(String name, Reader value) throws SQLException {
    setCharacterStream(numberOf(name), value);
  }

  @Override
  public void setNCharacterStream(String name, Reader value) throws SQLException {
    setNCharacterStream(numberOf(name), value);
  }

  @Override
  public void setClob(String name, Reader value) throws SQLException {
    setClob(numberOf(name), value);
  }

  @Override
  public void setBlob(String name, InputStream value) throws SQLException {
    setBlob(numberOf(name), value);
  }

  @Override
  public void setNClob(String name, Reader value) throws SQLException {
    setNClob(numberOf(name), value);
  }

  @Override
  public <T> @Nullable T getObject(String name, Class<T> type) throws SQLException {
    return getObject(numberOf(name), type);
  }
}
