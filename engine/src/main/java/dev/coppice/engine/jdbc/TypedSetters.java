package dev.coppice.engine.jdbc;

import com.google.common.io.ByteStreams;
import dev.coppice.engine.jdbc.base.SqlExceptions;
import dev.coppice.engine.jdbc.value.LegacyTime;
import dev.coppice.storage.core.error.CoppiceException;
import dev.coppice.storage.core.error.ErrorCode;
import dev.coppice.storage.core.error.ProductLimit;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.Reader;
import java.io.StringWriter;
import java.math.BigDecimal;
import java.net.URL;
import java.nio.charset.CharacterCodingException;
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
abstract class TypedSetters extends CoppiceStatement implements PreparedStatement {
  private static final long TO_ITS_END = Long.MAX_VALUE;

  TypedSetters(CoppiceConnection connection) {
    super(connection);
  }

  @Override
  public abstract void setObject(int parameter, @Nullable Object value) throws SQLException;

  @Override
  public void setNull(int parameter, int sqlType) throws SQLException {
    setObject(parameter, null, sqlType);
  }

  @Override
  public void setNull(int parameter, int sqlType, String typeName) throws SQLException {
    setObject(parameter, null, sqlType);
  }

  @Override
  public void setBoolean(int parameter, boolean value) throws SQLException {
    setObject(parameter, value);
  }

  @Override
  public void setByte(int parameter, byte value) throws SQLException {
    setObject(parameter, value);
  }

  @Override
  public void setShort(int parameter, short value) throws SQLException {
    setObject(parameter, value);
  }

  @Override
  public void setInt(int parameter, int value) throws SQLException {
    setObject(parameter, value);
  }

  @Override
  public void setLong(int parameter, long value) throws SQLException {
    setObject(parameter, value);
  }

  @Override
  public void setFloat(int parameter, float value) throws SQLException {
    setObject(parameter, value);
  }

  @Override
  public void setDouble(int parameter, double value) throws SQLException {
    setObject(parameter, value);
  }

  @Override
  public void setBigDecimal(int parameter, @Nullable BigDecimal value) throws SQLException {
    setOrNull(parameter, value, Types.DECIMAL);
  }

  @Override
  public void setString(int parameter, @Nullable String value) throws SQLException {
    setOrNull(parameter, value, Types.VARCHAR);
  }

  @Override
  public void setDate(int parameter, @Nullable Date value) throws SQLException {
    setOrNull(parameter, value, Types.DATE);
  }

  @Override
  public void setTimestamp(int parameter, @Nullable Timestamp value) throws SQLException {
    setOrNull(parameter, value, Types.TIMESTAMP);
  }

  @Override
  public void setNString(int parameter, @Nullable String value) throws SQLException {
    setOrNull(parameter, value, Types.VARCHAR);
  }

  @Override
  public void setDate(int parameter, @Nullable Date value, @Nullable Calendar calendar)
      throws SQLException {
    setOrNull(
        parameter,
        value == null || calendar == null
            ? value
            : SqlExceptions.call(() -> LegacyTime.fieldsOf(value, calendar).toLocalDate()),
        Types.DATE);
  }

  @Override
  public void setTimestamp(int parameter, @Nullable Timestamp value, @Nullable Calendar calendar)
      throws SQLException {
    setOrNull(
        parameter,
        value == null ? null : SqlExceptions.call(() -> LegacyTime.timeOf(value, calendar)),
        Types.TIMESTAMP);
  }

  @Override
  public void setObject(int parameter, @Nullable Object value, SQLType type) throws SQLException {
    setObject(parameter, value, codeOf(type));
  }

  @Override
  public void setObject(int parameter, @Nullable Object value, SQLType type, int scale)
      throws SQLException {
    setObject(parameter, value, codeOf(type), scale);
  }

  @Override
  public void setTime(int parameter, @Nullable Time value) throws SQLException {
    setOrNull(parameter, value, Types.TIME);
  }

  @Override
  public void setTime(int parameter, @Nullable Time value, @Nullable Calendar calendar)
      throws SQLException {
    setOrNull(
        parameter,
        value == null
            ? null
            : SqlExceptions.call(() -> LegacyTime.fieldsOf(value, calendar).toLocalTime()),
        Types.TIME);
  }

  @Override
  public void setAsciiStream(int parameter, InputStream value, int length) throws SQLException {
    setText(parameter, asciiOf(value, length), length);
  }

  @Deprecated
  @Override
  public void setUnicodeStream(int parameter, InputStream value, int length) throws SQLException {
    throw SqlExceptions.unsupported("streams of bytes as values; use setString");
  }

  @Override
  public void setBinaryStream(int parameter, InputStream value, int length) throws SQLException {
    throw SqlExceptions.unsupported("streams of bytes as values; use setString");
  }

  @Override
  public void setCharacterStream(int parameter, Reader reader, int length) throws SQLException {
    setText(parameter, reader, length);
  }

  @Override
  public void setNCharacterStream(int parameter, Reader reader, long length) throws SQLException {
    setText(parameter, reader, length);
  }

  @Override
  public void setAsciiStream(int parameter, InputStream value, long length) throws SQLException {
    setText(parameter, asciiOf(value, length), length);
  }

  @Override
  public void setBinaryStream(int parameter, InputStream value, long length) throws SQLException {
    throw SqlExceptions.unsupported("streams of bytes as values; use setString");
  }

  @Override
  public void setCharacterStream(int parameter, Reader reader, long length) throws SQLException {
    setText(parameter, reader, length);
  }

  @Override
  public void setAsciiStream(int parameter, InputStream value) throws SQLException {
    setText(parameter, asciiOf(value, TO_ITS_END), TO_ITS_END);
  }

  @Override
  public void setBinaryStream(int parameter, InputStream value) throws SQLException {
    throw SqlExceptions.unsupported("streams of bytes as values; use setString");
  }

  @Override
  public void setCharacterStream(int parameter, Reader reader) throws SQLException {
    setText(parameter, reader, TO_ITS_END);
  }

  @Override
  public void setNCharacterStream(int parameter, Reader reader) throws SQLException {
    setText(parameter, reader, TO_ITS_END);
  }

  @Override
  public void setBytes(int parameter, byte[] value) throws SQLException {
    throw noSuchType();
  }

  @Override
  public void setRef(int parameter, Ref value) throws SQLException {
    throw noSuchType();
  }

  @Override
  public void setBlob(int parameter, Blob value) throws SQLException {
    throw noSuchType();
  }

  @Override
  public void setClob(int parameter, Clob value) throws SQLException {
    throw noSuchType();
  }

  @Override
  public void setArray(int parameter, Array value) throws SQLException {
    throw noSuchType();
  }

  @Override
  public void setURL(int parameter, URL value) throws SQLException {
    throw noSuchType();
  }

  @Override
  public void setRowId(int parameter, RowId value) throws SQLException {
    throw noSuchType();
  }

  @Override
  public void setNClob(int parameter, NClob value) throws SQLException {
    throw noSuchType();
  }

  @Override
  public void setClob(int parameter, Reader reader, long length) throws SQLException {
    setText(parameter, reader, length);
  }

  @Override
  public void setBlob(int parameter, InputStream inputStream, long length) throws SQLException {
    throw noSuchType();
  }

  @Override
  public void setNClob(int parameter, Reader reader, long length) throws SQLException {
    setText(parameter, reader, length);
  }

  @Override
  public void setSQLXML(int parameter, SQLXML xmlObject) throws SQLException {
    throw noSuchType();
  }

  @Override
  public void setClob(int parameter, Reader reader) throws SQLException {
    setText(parameter, reader, TO_ITS_END);
  }

  @Override
  public void setBlob(int parameter, InputStream inputStream) throws SQLException {
    throw noSuchType();
  }

  @Override
  public void setNClob(int parameter, Reader reader) throws SQLException {
    setText(parameter, reader, TO_ITS_END);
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

  /** Takes a parameter's value away. */
  abstract void unbind(int parameter) throws SQLException;

  /** Reads no more than it takes to find a text too long. */
  private void setText(int parameter, @Nullable Reader reader, long length) throws SQLException {
    unbind(parameter);
    SqlExceptions.requireNotNegative(length, "the length");
    if (reader == null) {
      setNull(parameter, Types.VARCHAR);
      return;
    }
    StringWriter text = new StringWriter();
    char[] buffer = new char[8192];
    try {
      for (long left = Math.min(length, ProductLimit.TEXT_BYTES.value() + 1L); left > 0; ) {
        int read = reader.read(buffer, 0, (int) Math.min(left, buffer.length));
        if (read < 0 && length != TO_ITS_END) {
          throw SqlExceptions.misuse(
              "the stream of parameter %s ends after %s of its %s characters"
                  .formatted(parameter, text.getBuffer().length(), length));
        } else if (read < 0) {
          break;
        }
        text.write(buffer, 0, read);
        left -= read;
      }
    } catch (CharacterCodingException e) {
      throw SqlExceptions.of(
          ErrorCode.INVALID_CONVERSION,
          "the stream of parameter %s has a byte that is no character of its encoding"
              .formatted(parameter));
    } catch (IOException e) {
      throw SqlExceptions.translate(
          new CoppiceException(
              ErrorCode.IO,
              "cannot read parameter %s: %s".formatted(parameter, e.getMessage()),
              e));
    }
    setObject(parameter, text.toString());
  }

  private static SQLException noSuchType() {
    return SqlExceptions.unsupported(
        "values of this type; bind a number, text, boolean, date or timestamp");
  }
}
