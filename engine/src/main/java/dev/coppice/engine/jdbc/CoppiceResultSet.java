package dev.coppice.engine.jdbc;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.Iterables;
import com.google.common.primitives.Primitives;
import dev.coppice.engine.command.ResultCursor;
import dev.coppice.engine.jdbc.base.BasicStatement;
import dev.coppice.engine.jdbc.base.LabelledGetters;
import dev.coppice.engine.jdbc.base.SqlExceptions;
import dev.coppice.engine.jdbc.value.JdbcType;
import dev.coppice.engine.session.OpenHandles;
import dev.coppice.storage.catalog.table.Column;
import dev.coppice.storage.core.error.CoppiceException;
import dev.coppice.storage.core.error.ErrorCode;
import dev.coppice.storage.core.type.Decimals;
import dev.coppice.storage.core.type.Values;
import dev.coppice.storage.core.vector.Batch;
import dev.coppice.storage.core.vector.DoubleVector;
import dev.coppice.storage.core.vector.LongVector;
import dev.coppice.storage.core.vector.Vector;
import java.lang.ref.Reference;
import java.nio.ByteBuffer;
import java.nio.CharBuffer;
import java.nio.charset.StandardCharsets;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Steps through the batches of a cursor, holding one at a time. */
public final class CoppiceResultSet extends LabelledGetters {

  private final CoppiceConnection connection;
  private final @Nullable CoppiceStatement statement;
  private final OpenHandles.Handle handle;
  private final ResultCursor cursor;
  private final List<Column> columns;
  private final Map<String, Integer> columnsByLabel = new HashMap<>();
  private long maxRows = Long.MAX_VALUE;
  private int maxTextBytes;
  private Batch batch = Batch.EMPTY;
  private int row = -1;
  private long rowNumber;
  private boolean wasNull;
  private boolean finished;
  private boolean closed;

  /**
   * Takes over a cursor, which is closed at the latest when this is garbage.
   *
   * @param statement null for metadata
   */
  CoppiceResultSet(
      CoppiceConnection connection, @Nullable CoppiceStatement statement, ResultCursor cursor) {
    this.connection = connection;
    this.statement = statement;
    this.cursor = cursor;
    this.columns = cursor.columns();
    this.handle = connection.session().handles().add(this, cursor::close);
  }

  /** For each, 0 is no limit. */
  void limitTo(long rows, int textBytes) {
    maxRows = rows == 0 ? Long.MAX_VALUE : rows;
    maxTextBytes = textBytes;
  }

  @Override
  public boolean next() throws SQLException {
    checkOpen();
    if (!hasNext()) {
      return false;
    }
    row++;
    rowNumber++;
    return true;
  }

  /** Leaves the current row, unless the same batch has another. */
  private boolean hasNext() throws SQLException {
    if (row + 1 < batch.size() && rowNumber < maxRows) {
      return true;
    }
    batch = Batch.EMPTY;
    row = -1;
    Batch fetched = finished || rowNumber == maxRows ? null : fetch();
    if (fetched == null) {
      finished = true;
      SqlExceptions.run(handle::close);
      return false;
    }
    batch = fetched;
    return true;
  }

  private @Nullable Batch fetch() throws SQLException {
    try {
      return SqlExceptions.call(cursor::next);
    } finally {
      Reference.reachabilityFence(this);
    }
  }

  /** The vector that holds a column of the current row. Notes whether the value is NULL. */
  private Vector read(int column) throws SQLException {
    checkOpen();
    int offset = SqlExceptions.offsetOf(column, columns.size(), "column");
    if (row < 0) {
      throw SqlExceptions.of(
          ErrorCode.NO_CURRENT_ROW,
          "the result set is not on a row; call next(), and read only if it returns true");
    }
    Vector vector = batch.column(offset);
    wasNull = vector.isNull(row);
    return vector;
  }

  @Override
  public long getLong(int column) throws SQLException {
    Vector vector = read(column);
    if (wasNull) {
      return 0;
    }
    return vector instanceof LongVector longs && holdsWholeNumbers(longs)
        ? longs.values()[row]
        : convert(vector, column, Long.class);
  }

  @Override
  public int getInt(int column) throws SQLException {
    Vector vector = read(column);
    if (wasNull) {
      return 0;
    }
    if (vector instanceof LongVector longs && holdsWholeNumbers(longs)) {
      long value = longs.values()[row];
      if (value == (int) value) {
        return (int) value;
      }
    }
    return convert(vector, column, Integer.class);
  }

  @Override
  public double getDouble(int column) throws SQLException {
    Vector vector = read(column);
    if (wasNull) {
      return 0;
    }
    if (vector instanceof DoubleVector doubles) {
      return doubles.values()[row];
    }
    if (vector instanceof LongVector longs && longs.type().isExactNumber()) {
      long units = longs.values()[row];
      int scale = longs.type().scale();
      // Both operands are exact as doubles, so the quotient is rounded just once.
      if (-(1L << 53) <= units && units <= 1L << 53 && scale <= Decimals.LONG_DIGITS) {
        return (double) units / (double) Decimals.powerOfTen(scale);
      }
    }
    return convert(vector, column, Double.class);
  }

  private static boolean holdsWholeNumbers(LongVector vector) {
    return vector.type().isExactNumber() && vector.type().scale() == 0;
  }

  @Override
  public @Nullable String getString(int column) throws SQLException {
    return getObject(column, String.class);
  }

  @Override
  public @Nullable Object getObject(int column) throws SQLException {
    Vector vector = read(column);
    if (wasNull) {
      return null;
    }
    Class<?> type = JdbcType.of(columns.get(column - 1).type()).javaClass();
    return type == Integer.class ? Integer.valueOf(getInt(column)) : convert(vector, column, type);
  }

  @Override
  public <T> @Nullable T getObject(int column, Class<T> type) throws SQLException {
    SqlExceptions.requireGiven(type, "the class");
    if (type == Object.class || type == Number.class) {
      Object value = getObject(column);
      return value == null ? null : SqlExceptions.call(() -> connection.coerce(type, value));
    }
    Vector vector = read(column);
    return wasNull ? null : convert(vector, column, Primitives.wrap(type));
  }

  private <T> T convert(Vector vector, int column, Class<T> type) throws SQLException {
    Column declared = columns.get(column - 1);
    try {
      Object value = Values.asDeclared(requireNonNull(vector.get(row)), declared.type());
      return connection.coerce(
          type, maxTextBytes > 0 && value instanceof String text ? cut(text) : value);
    } catch (CoppiceException e) {
      throw SqlExceptions.translate(e.at("column " + declared.name()));
    } catch (RuntimeException e) {
      throw SqlExceptions.translate(e);
    }
  }

  /** The whole characters that fit {@link #maxTextBytes} of UTF-8. */
  private String cut(String text) {
    if (3L * text.length() <= maxTextBytes) {
      return text;
    }
    CharBuffer characters = CharBuffer.wrap(text);
    StandardCharsets.UTF_8.newEncoder().encode(characters, ByteBuffer.allocate(maxTextBytes), true);
    return text.substring(0, characters.position());
  }

  /** The first column with this label, in any case. */
  @Override
  public int findColumn(String label) throws SQLException {
    checkOpen();
    Integer known = columnsByLabel.get(label);
    if (known != null) {
      return known;
    }
    List<String> labels = columns.stream().map(Column::name).toList();
    int offset = Iterables.indexOf(labels, each -> each.equalsIgnoreCase(label));
    if (offset < 0) {
      throw SqlExceptions.of(
          ErrorCode.NO_SUCH_COLUMN,
          "the result has no column %s; it has %s".formatted(label, String.join(", ", labels)));
    }
    columnsByLabel.put(label, offset + 1);
    return offset + 1;
  }

  @Override
  public boolean wasNull() throws SQLException {
    checkOpen();
    return wasNull;
  }

  @Override
  public int getRow() throws SQLException {
    checkOpen();
    return row < 0 ? 0 : BasicStatement.saturated(rowNumber);
  }

  @Override
  public boolean isBeforeFirst() throws SQLException {
    checkOpen();
    return rowNumber == 0 && hasNext();
  }

  @Override
  public boolean isFirst() throws SQLException {
    return getRow() == 1;
  }

  @Override
  public boolean isAfterLast() throws SQLException {
    checkOpen();
    return finished && rowNumber > 0;
  }

  @Override
  public ResultSetMetaData getMetaData() throws SQLException {
    checkOpen();
    return new CoppiceResultSetMetaData(cursor);
  }

  @Override
  public @Nullable Statement getStatement() throws SQLException {
    checkOpen();
    return statement;
  }

  @Override
  public boolean isClosed() {
    return closed || (statement == null ? connection.isClosed() : statement.isClosed());
  }

  @Override
  public void close() throws SQLException {
    closed = true;
    batch = Batch.EMPTY;
    SqlExceptions.run(handle::close);
    if (statement != null) {
      statement.resultsClosed(this);
    }
  }
}
