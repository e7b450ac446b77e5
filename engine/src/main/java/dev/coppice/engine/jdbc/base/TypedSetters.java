package dev.coppice.engine.jdbc.base;

import com.google.common.io.ByteStreams;
import dev.coppice.engine.jdbc.value.LegacyTime;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.Reader;
import java.math.BigDecimal;
import java.net.URL;
import java.nio.charset.StandardCharsets;
import java.sql.Array;
import java.sql.Blob;
import java.sql.Clob;
import java.sql.Date;
import java.sql.JDBCType;
import java.sql.NClob;
import java.sql.PreparedStatement;
import java.sql.Ref;
import java.sql.RowId;
import java.sql.SQLException;
import java.sql.SQLType;
import java.sql.SQLXML;
import java.sql.Time;
import java.sql.Timestamp;
import java.sql.Types;
import java.util.Calendar;
import org.jspecify.annotations.Nullable;

/** The setters of a prepared statement that come down to {@code setObject}, or are refused. */
public interface TypedSetters extends PreparedStatement {
  /** The length of a stream that is to be read whole. */
  long TO_ITS_END = Long.MAX_VALUE;

  @Override
  void setCharacterStream(int parameter, @Nullable Reader reader, long length) throws SQLException;

  @Override
  void setObject(int parameter, @Nullable Object value) throws SQLException;

  @Override
  default void setNull(int parameter, int sqlType) throws SQLException {
    setObject(parameter, null, sqlType);
  }

  @Override
  default void setNull(int parameter, int sqlType, String typeName) throws SQLException {
    setObject(parameter, null, sqlType);
  }

  @Override
  default void setBoolean(int parameter, boolean value) throws SQLException {
    setObject(parameter, value);
  }

  @Override
  default void setByte(int parameter, byte value) throws SQLException {
    setObject(parameter, value);
  }

  @Override
  default void setShort(int parameter, short value) throws SQLException {
    setObject(parameter, value);
  }

  @Override
  default void setInt(int parameter, int value) throws SQLException {
    setObject(parameter, value);
  }

  @Override
  default void setLong(int parameter, long value) throws SQLException {
    setObject(parameter, value);
  }

  @Override
  default void setFloat(int parameter, float value) throws SQLException {
    setObject(parameter, value);
  }

  @Override
  default void setDouble(int parameter, double value) throws SQLException {
    setObject(parameter, value);
  }

  @Override
  default void setBigDecimal(int parameter, @Nullable BigDecimal value) throws SQLException {
    setOrNull(parameter, value, Types.DECIMAL);
  }

  @Override
  default void setString(int parameter, @Nullable String value) throws SQLException {
    setOrNull(parameter, value, Types.VARCHAR);
  }

  @Override
  default void setDate(int parameter, @Nullable Date value) throws SQLException {
    setOrNull(parameter, value, Types.DATE);
  }

  @Override
  default void setTimestamp(int parameter, @Nullable Timestamp value) throws SQLException {
    setOrNull(parameter, value, Types.TIMESTAMP);
  }

  @Override
  default void setNString(int parameter, @Nullable String value) throws SQLException {
    setOrNull(parameter, value, Types.VARCHAR);
  }

  @Override
  default void setDate(int parameter, @Nullable Date value, @Nullable Calendar calendar)
      throws SQLException {
    setOrNull(
        parameter,
        value == null || calendar == null
            ? value
            : SqlExceptions.call(
                () -> LegacyTime.fieldsOf(value, calendar.getTimeZone()).toLocalDate()),
        Types.DATE);
  }

  @Override
  default void setTimestamp(int parameter, @Nullable Timestamp value, @Nullable Calendar calendar)
      throws SQLException {
    setOrNull(
        parameter,
        value == null || calendar == null
            ? value
            : SqlExceptions.call(() -> LegacyTime.timeOf(value, calendar.getTimeZone())),
        Types.TIMESTAMP);
  }

  @Override
  default void setObject(int parameter, @Nullable Object value, SQLType type) throws SQLException {
    setObject(parameter, value, codeOf(type));
  }

  @Override
  default void setObject(int parameter, @Nullable Object value, SQLType type, int scale)
      throws SQLException {
    setObject(parameter, value, codeOf(type), scale);
  }

  @Override
  default void setTime(int parameter, @Nullable Time value) throws SQLException {
    setOrNull(parameter, value, Types.TIME);
  }

  @Override
  default void setTime(int parameter, @Nullable Time value, @Nullable Calendar calendar)
      throws SQLException {
    setOrNull(
        parameter,
        value == null || calendar == null
            ? value
            : SqlExceptions.call(
                () -> LegacyTime.fieldsOf(value, calendar.getTimeZone()).toLocalTime()),
        Types.TIME);
  }

  @Override
  default void setAsciiStream(int parameter, InputStream value, int length) throws SQLException {
    setAsciiStream(parameter, value, (long) length);
  }

  @Deprecated
  @Override
  default void setUnicodeStream(int parameter, InputStream value, int length) throws SQLException {
    throw SqlExceptions.unsupported("streams of bytes as values; use setString");
  }

  @Override
  default void setBinaryStream(int parameter, InputStream value, int length) throws SQLException {
    throw SqlExceptions.unsupported("streams of bytes as values; use setString");
  }

  @Override
  default void setCharacterStream(int parameter, Reader reader, int length) throws SQLException {
    setCharacterStream(parameter, reader, (long) length);
  }

  @Override
  default void setNCharacterStream(int parameter, Reader reader, long length) throws SQLException {
    setCharacterStream(parameter, reader, length);
  }

  @Override
  default void setAsciiStream(int parameter, InputStream value, long length) throws SQLException {
    setCharacterStream(parameter, asciiOf(value, length), length);
  }

  @Override
  default void setBinaryStream(int parameter, InputStream value, long length) throws SQLException {
    throw SqlExceptions.unsupported("streams of bytes as values; use setString");
  }

  @Override
  default void setAsciiStream(int parameter, InputStream value) throws SQLException {
    setAsciiStream(parameter, value, TO_ITS_END);
  }

  @Override
  default void setBinaryStream(int parameter, InputStream value) throws SQLException {
    throw SqlExceptions.unsupported("streams of bytes as values; use setString");
  }

  @Override
  default void setCharacterStream(int parameter, Reader reader) throws SQLException {
    setCharacterStream(parameter, reader, TO_ITS_END);
  }

  @Override
  default void setNCharacterStream(int parameter, Reader reader) throws SQLException {
    setCharacterStream(parameter, reader, TO_ITS_END);
  }

  @Override
  default void setBytes(int parameter, byte[] value) throws SQLException {
    throw noSuchType();
  }

  @Override
  default void setRef(int parameter, Ref value) throws SQLException {
    throw noSuchType();
  }

  @Override
  default void setBlob(int parameter, Blob value) throws SQLException {
    throw noSuchType();
  }

  @Override
  default void setClob(int parameter, Clob value) throws SQLException {
    throw noSuchType();
  }

  @Override
  default void setArray(int parameter, Array value) throws SQLException {
    throw noSuchType();
  }

  @Override
  default void setURL(int parameter, URL value) throws SQLException {
    throw noSuchType();
  }

  @Override
  default void setRowId(int parameter, RowId value) throws SQLException {
    throw noSuchType();
  }

  @Override
  default void setNClob(int parameter, NClob value) throws SQLException {
    throw noSuchType();
  }

  @Override
  default void setClob(int parameter, Reader reader, long length) throws SQLException {
    setCharacterStream(parameter, reader, length);
  }

  @Override
  default void setBlob(int parameter, InputStream inputStream, long length) throws SQLException {
    throw noSuchType();
  }

  @Override
  default void setNClob(int parameter, Reader reader, long length) throws SQLException {
    setCharacterStream(parameter, reader, length);
  }

  @Override
  default void setSQLXML(int parameter, SQLXML xmlObject) throws SQLException {
    throw noSuchType();
  }

  @Override
  default void setClob(int parameter, Reader reader) throws SQLException {
    setCharacterStream(parameter, reader, TO_ITS_END);
  }

  @Override
  default void setBlob(int parameter, InputStream inputStream) throws SQLException {
    throw noSuchType();
  }

  @Override
  default void setNClob(int parameter, Reader reader) throws SQLException {
    setCharacterStream(parameter, reader, TO_ITS_END);
  }

  private void setOrNull(int parameter, @Nullable Object value, int sqlType) throws SQLException {
    if (value == null) {
      setNull(parameter, sqlType);
    } else {
      setObject(parameter, value);
    }
  }

  private static int codeOf(@Nullable SQLType type) throws SQLException {
    if (SqlExceptions.requireGiven(type, "the type") instanceof JDBCType known) {
      return known.getVendorTypeNumber();
    }
    throw SqlExceptions.unsupported("types other than those of JDBCType");
  }

  /** It fails at a byte that is not ASCII. */
  private static @Nullable Reader asciiOf(@Nullable InputStream bytes, long length) {
    return bytes == null
        ? null
        : new InputStreamReader(
            ByteStreams.limit(bytes, Math.max(0, length)), StandardCharsets.US_ASCII.newDecoder());
  }

  private static SQLException noSuchType() {
    return SqlExceptions.unsupported(
        "values of this type; bind a number, text, boolean, date or timestamp");
  }
}
