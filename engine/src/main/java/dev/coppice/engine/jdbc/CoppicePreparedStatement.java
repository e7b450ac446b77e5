package dev.coppice.engine.jdbc;

import com.google.common.base.Suppliers;
import dev.coppice.engine.command.GeneratedKeys;
import dev.coppice.engine.command.ResultCursor;
import dev.coppice.engine.jdbc.base.SqlExceptions;
import dev.coppice.engine.jdbc.base.TypedSetters;
import dev.coppice.engine.session.Invocation;
import dev.coppice.planner.expression.Literal;
import dev.coppice.planner.statement.ParsedStatement;
import dev.coppice.planner.statement.Statement;
import dev.coppice.storage.core.error.CoppiceException;
import dev.coppice.storage.core.error.ErrorCode;
import dev.coppice.storage.core.error.ProductLimit;
import dev.coppice.storage.core.type.DataType;
import dev.coppice.storage.core.type.TypeKind;
import java.io.IOException;
import java.io.Reader;
import java.io.StringWriter;
import java.nio.charset.CharacterCodingException;
import java.sql.ParameterMetaData;
import java.sql.ResultSet;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.sql.Types;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Parsed once, and planned when it runs, for the types of the bound values. */
public class CoppicePreparedStatement extends CoppiceStatement implements TypedSetters {
  private final ParsedStatement parsed;
  private final @Nullable Literal[] binds;
  private final GeneratedKeys.@Nullable Choice keyChoice;

  private final Map<List<TypeKind>, Boolean> kindsFit = new HashMap<>();

  /** Kept, as some callers ask for it with every NULL that they bind. */
  private @Nullable ParameterMetaData parameters;

  CoppicePreparedStatement(
      CoppiceConnection connection,
      ParsedStatement parsed,
      GeneratedKeys.@Nullable Choice keyChoice) {
    super(connection);
    this.keyChoice = keyChoice;
    this.parsed = parsed;
    this.binds = new Literal[parsed.parameters().size()];
  }

  @Override
  public void setObject(int parameter, @Nullable Object value) throws SQLException {
    if (value instanceof Reader text) {
      setCharacterStream(parameter, text);
    } else {
      bind(parameter, () -> connection().binds().of(value));
    }
  }

  @Override
  public void setObject(int parameter, @Nullable Object value, int sqlType) throws SQLException {
    bind(parameter, () -> connection().binds().of(value, sqlType));
  }

  @Override
  public void setObject(int parameter, @Nullable Object value, int sqlType, int scale)
      throws SQLException {
    if (value instanceof Reader text) {
      setCharacterStream(parameter, text, /* length= */ scale);
    } else {
      bind(parameter, () -> connection().binds().of(value, sqlType, scale));
    }
  }

  /** Reads no more than it takes to find a text too long. */
  @Override
  public final void setCharacterStream(int parameter, @Nullable Reader reader, long length)
      throws SQLException {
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

  private void unbind(int parameter) throws SQLException {
    checkOpen();
    binds[SqlExceptions.offsetOf(parameter, binds.length, "parameter")] = null;
  }

  private void bind(int parameter, Supplier<Literal> value) throws SQLException {
    // A refused value must not leave the one before it in force.
    unbind(parameter);
    try {
      binds[parameter - 1] = value.get();
    } catch (CoppiceException e) {
      throw SqlExceptions.translate(e.at("parameter " + parameter));
    }
  }

  @Override
  public void clearParameters() throws SQLException {
    checkOpen();
    Arrays.fill(binds, null);
  }

  @Override
  public boolean execute() throws SQLException {
    return run(start(), keyChoice);
  }

  @Override
  public ResultSet executeQuery() throws SQLException {
    return query(start());
  }

  @Override
  public int executeUpdate() throws SQLException {
    return saturated(executeLargeUpdate());
  }

  @Override
  public long executeLargeUpdate() throws SQLException {
    return update(start(), keyChoice);
  }

  @Override
  public void addBatch() throws SQLException {
    enqueue(invocation());
  }

  private Invocation start() throws SQLException {
    reset();
    return invocation();
  }

  /** With the values up to the first that is missing, which the session names if it matters. */
  private Invocation invocation() throws SQLException {
    checkOpen();
    List<Literal> bound = new ArrayList<>(binds.length);
    boolean hasTypedNull = false;
    for (Literal bind : binds) {
      if (bind == null) {
        break;
      }
      bound.add(bind);
      hasTypedNull |= bind.value() == null && bind.type().kind() != TypeKind.NULL;
    }
    Invocation typed = new Invocation(parsed, bound);
    return hasTypedNull && bound.size() == binds.length
        ? SqlExceptions.call(() -> withNullsThatFit(typed))
        : typed;
  }

  /** Frameworks that do not know a NULL's type name any, so types that do not fit are dropped. */
  private Invocation withNullsThatFit(Invocation typed) {
    List<TypeKind> kinds = typed.binds().stream().map(bind -> bind.type().kind()).toList();
    return kindsFit.computeIfAbsent(kinds, unknown -> fits(typed)) ? typed : untyped(typed);
  }

  /** It throws if the types are not what is wrong. */
  private boolean fits(Invocation typed) {
    try {
      session().describer().checkTypes(typed);
      return true;
    } catch (CoppiceException e) {
      session().describer().checkTypes(untyped(typed));
      return false;
    }
  }

  private static Invocation untyped(Invocation typed) {
    return new Invocation(
        typed.parsed(),
        typed.binds().stream()
            .map(bind -> bind.value() == null ? Literal.of(null) : bind)
            .toList());
  }

  @Override
  Invocation invocationOf(String sql) throws SQLException {
    throw SqlExceptions.misuse("a prepared statement takes no other SQL text; use createStatement");
  }

  @Override
  public @Nullable ResultSetMetaData getMetaData() throws SQLException {
    Invocation invocation = invocation();
    return invocation.returnsRows()
        ? new CoppiceResultSetMetaData(
            connection().call(() -> session().describer().resultOf(invocation)))
        : null;
  }

  @Override
  public ParameterMetaData getParameterMetaData() throws SQLException {
    checkOpen();
    if (parameters == null) {
      parameters =
          new CoppiceParameterMetaData(
              binds.length, isFunctionCall(), Suppliers.memoize(this::parameterTypes));
    }
    return parameters;
  }

  private List<DataType> parameterTypes() {
    List<DataType> types = new ArrayList<>(session().describer().parameterTypes(parsed));
    if (isFunctionCall()) {
      ResultCursor result = session().describer().resultOf(new Invocation(parsed, List.of()));
      types.set(0, result.columns().get(0).type());
    }
    return types;
  }

  /** Whether it is <code>{? = call f()}</code>, whose first parameter is the result. */
  final boolean isFunctionCall() {
    return parsed.statement() instanceof Statement.Select select
        && select.query().isFunctionEscape();
  }

  @Override
  GeneratedKeys.@Nullable Choice keyChoice() {
    return keyChoice;
  }
}
