package dev.coppice.engine.jdbc.base;

import static java.util.Objects.requireNonNullElse;

import com.google.common.base.CharMatcher;
import dev.coppice.engine.jdbc.value.LegacyTime;
import dev.coppice.storage.core.error.ErrorCode;
import java.io.ByteArrayInputStream;
import java.io.InputStream;
import java.io.Reader;
import java.io.StringReader;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.net.URL;
import java.nio.charset.StandardCharsets;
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
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.util.Calendar;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The getters that come down to others, or are for types that Coppice does not have. */
abstract class DerivedGetters extends ForwardOnlyResultSet {
  @Override
  public abstract @Nullable String getString(int column) throws SQLException;

  @Override
  public abstract @Nullable Object getObject(int column) throws SQLException;

  @Override
  public abstract <T> @Nullable T getObject(int column, Class<T> type) throws SQLException;

  @Override
  public @Nullable String getNString(int column) throws SQLException {
    return getString(column);
  }

  @Override
  public boolean getBoolean(int column) throws SQLException {
    return Boolean.TRUE.equals(getObject(column, Boolean.class));
  }

  @Override
  public byte getByte(int column) throws SQLException {
    return requireNonNullElse(getObject(column, Byte.class), (byte) 0);
  }

  @Override
  public short getShort(int column) throws SQLException {
    return requireNonNullElse(getObject(column, Short.class), (short) 0);
  }

  @Override
  public float getFloat(int column) throws SQLException {
    return requireNonNullElse(getObject(column, Float.class), 0f);
  }

  @Override
  public @Nullable BigDecimal getBigDecimal(int column) throws SQLException {
    return getObject(column, BigDecimal.class);
  }

  @Deprecated
  @Override
  public @Nullable BigDecimal getBigDecimal(int column, int scale) throws SQLException {
    BigDecimal value = getBigDecimal(column);
    return value == null ? null : value.setScale(scale, RoundingMode.HALF_UP);
  }

  @Override
  public @Nullable Date getDate(int column) throws SQLException {
    return getObject(column, Date.class);
  }

  @Override
  public @Nullable Date getDate(int column, @Nullable Calendar cal) throws SQLException {
    LocalDate day = getObject(column, LocalDate.class);
    return day == null || cal == null
        ? getDate(column)
        : SqlExceptions.call(() -> LegacyTime.toDate(day, cal.getTimeZone()));
  }

  @Override
  public @Nullable Timestamp getTimestamp(int column) throws SQLException {
    return getObject(column, Timestamp.class);
  }

  @Override
  public @Nullable Timestamp getTimestamp(int column, @Nullable Calendar cal) throws SQLException {
    LocalDateTime time = getObject(column, LocalDateTime.class);
    return time == null || cal == null
        ? getTimestamp(column)
        : SqlExceptions.call(() -> LegacyTime.toTimestamp(time, cal.getTimeZone()));
  }

  @Override
  public @Nullable Object getObject(int column, Map<String, Class<?>> map) throws SQLException {
    return getObject(column);
  }

  @Override
  public @Nullable Reader getCharacterStream(int column) throws SQLException {
    String text = getString(column);
    return text == null ? null : new StringReader(text);
  }

  @Override
  public @Nullable Reader getNCharacterStream(int column) throws SQLException {
    return getCharacterStream(column);
  }

  @Override
  public byte[] getBytes(int column) throws SQLException {
    throw noSuchType();
  }

  @Override
  public @Nullable Time getTime(int column) throws SQLException {
    return getObject(column, Time.class);
  }

  @Override
  public @Nullable InputStream getAsciiStream(int column) throws SQLException {
    String text = getString(column);
    if (text != null && !CharMatcher.ascii().matchesAllOf(text)) {
      throw SqlExceptions.of(
          ErrorCode.INVALID_CONVERSION,
          "column %s has text that is not ASCII; use getCharacterStream or getString"
              .formatted(column));
    }
    return text == null ? null : new ByteArrayInputStream(text.getBytes(StandardCharsets.US_ASCII));
  }

  @Deprecated
  @Override
  public InputStream getUnicodeStream(int column) throws SQLException {
    throw noSuchType();
  }

  @Override
  public InputStream getBinaryStream(int column) throws SQLException {
    throw noSuchType();
  }

  @Override
  public Ref getRef(int column) throws SQLException {
    throw noSuchType();
  }

  @Override
  public Blob getBlob(int column) throws SQLException {
    throw noSuchType();
  }

  @Override
  public Clob getClob(int column) throws SQLException {
    throw noSuchType();
  }

  @Override
  public Array getArray(int column) throws SQLException {
    throw noSuchType();
  }

  @Override
  public @Nullable Time getTime(int column, @Nullable Calendar cal) throws SQLException {
    LocalTime time = getObject(column, LocalTime.class);
    return time == null || cal == null
        ? getTime(column)
        : SqlExceptions.call(() -> LegacyTime.toTime(time, cal.getTimeZone()));
  }

  @Override
  public URL getURL(int column) throws SQLException {
    throw noSuchType();
  }

  @Override
  public RowId getRowId(int column) throws SQLException {
    throw noSuchType();
  }

  @Override
  public NClob getNClob(int column) throws SQLException {
    throw noSuchType();
  }

  @Override
  public SQLXML getSQLXML(int column) throws SQLException {
    throw noSuchType();
  }

  private static SQLException noSuchType() {
    return SqlExceptions.unsupported("values of this type; use getObject or getString");
  }
}
