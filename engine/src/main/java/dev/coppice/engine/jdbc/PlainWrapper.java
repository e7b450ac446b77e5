package dev.coppice.engine.jdbc;

import java.sql.SQLException;
import java.sql.Wrapper;

/** A JDBC object that wraps nothing but itself. */
abstract class PlainWrapper implements Wrapper {
  @Override
  public final boolean isWrapperFor(Class<?> type) throws SQLException {
    return Failures.requireGiven(type, "the class").isInstance(this);
  }

  @Override
  public final <T> T unwrap(Class<T> type) throws SQLException {
    if (!isWrapperFor(type)) {
      throw Failures.misuse("this object does not wrap a " + type.getName());
    }
    return type.cast(this);
  }
}
