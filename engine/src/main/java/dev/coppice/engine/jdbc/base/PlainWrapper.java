package dev.coppice.engine.jdbc.base;

import java.sql.SQLException;
import java.sql.Wrapper;

/** A JDBC object that wraps nothing but itself. */
public abstract class PlainWrapper implements Wrapper {
  @Override
  public final boolean isWrapperFor(Class<?> type) throws SQLException {
    return SqlExceptions.requireGiven(type, "the class").isInstance(this);
  }

  @Override
  public final <T> T unwrap(Class<T> type) throws SQLException {
    if (!isWrapperFor(type)) {
      throw SqlExceptions.misuse("this object does not wrap a " + type.getName());
    }
    return type.cast(this);
  }
}
