package dev.coppice.engine.jdbc;

import static java.util.Objects.requireNonNull;

import com.google.common.primitives.Primitives;
import dev.coppice.engine.jdbc.base.NamedParameters;
import dev.coppice.engine.jdbc.base.SqlExceptions;
import dev.coppice.engine.jdbc.value.JdbcType;
import dev.coppice.planner.expression.Literal;
import dev.coppice.planner.statement.ParsedStatement;
import dev.coppice.storage.core.error.ErrorCode;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.List;
import java.util.Locale;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Returns the value of <code>{? = call f()}</code> through its first parameter. */
public final class CoppiceCallableStatement extends CoppicePreparedStatement
    implements NamedParameters {

  private final List<String> names;
  private Function<Object, Literal> asRegistered;
  private boolean hasResult;
  private @Nullable Object result;

  CoppiceCallableStatement(CoppiceConnection connection, ParsedStatement parsed) {
    super(connection, parsed, null);
    names = parsed.parameters();
    asRegistered = connection.binds()::of;
  }

  @Override
  public int numberOf(String name) throws SQLException {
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
  public void registerOutParameter(int parameter, int sqlType) throws SQLException {
    requireResult(parameter);
    asRegistered = value -> connection().binds().of(value, sqlType);
  }

  @Override
  public void registerOutParameter(int parameter, int sqlType, int scale) throws SQLException {
    requireResult(parameter);
    asRegistered = value -> connection().binds().of(value, sqlType, scale);
  }

  private void requireResult(int parameter) throws SQLException {
    checkOpen();
    if (SqlExceptions.offsetOf(parameter, names.size(), "parameter") != 0 || !isFunctionCall()) {
      throw SqlExceptions.misuse(
          "parameter %s returns nothing; only the first of {? = call ...} does"
              .formatted(parameter));
    }
  }

  @Override
  public boolean execute() throws SQLException {
    if (!isFunctionCall()) {
      return super.execute();
    }
    hasResult = false;
    ResultSet row = executeQuery();
    row.next();
    Object value = row.getObject(1);
    result = value == null ? null : SqlExceptions.call(() -> toJava(asRegistered.apply(value)));
    hasResult = true;
    return getMoreResults();
  }

  private Object toJava(Literal value) {
    return connection()
        .coerce(JdbcType.of(value.type()).javaClass(), requireNonNull(value.value()));
  }

  @Override
  public ResultSet executeQuery() throws SQLException {
    if (isFunctionCall()) {
      setObject(1, null);
    }
    return super.executeQuery();
  }

  @Override
  public long executeLargeUpdate() throws SQLException {
    if (!isFunctionCall()) {
      return super.executeLargeUpdate();
    }
    execute();
    return 0;
  }

  @Override
  public @Nullable Object getObject(int parameter) throws SQLException {
    requireResult(parameter);
    if (!hasResult) {
      throw SqlExceptions.misuse("the call has no result yet; run it with execute");
    }
    return result;
  }

  @Override
  public <T> @Nullable T getObject(int parameter, Class<T> type) throws SQLException {
    Class<T> boxed = Primitives.wrap(SqlExceptions.requireGiven(type, "the class"));
    Object value = getObject(parameter);
    if (value == null || boxed.isInstance(value)) {
      return boxed.cast(value);
    }
    return SqlExceptions.call(
        () -> connection().coerce(boxed, requireNonNull(connection().binds().of(value).value())));
  }

  @Override
  public boolean wasNull() throws SQLException {
    return getObject(1) == null;
  }
}
