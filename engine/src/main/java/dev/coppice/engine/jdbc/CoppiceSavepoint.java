package dev.coppice.engine.jdbc;

import dev.coppice.engine.jdbc.base.SqlExceptions;
import dev.coppice.engine.session.Savepoints;
import dev.coppice.storage.core.error.ErrorCode;
import java.sql.SQLException;
import java.sql.Savepoint;
import org.jspecify.annotations.Nullable;

/** A savepoint that JDBC has set. It has a name or else a number. */
public record CoppiceSavepoint(Savepoints.Point point, @Nullable String name, int id)
    implements Savepoint {
  static Savepoints.Point pointOf(@Nullable Savepoint savepoint) throws SQLException {
    if (!(savepoint instanceof CoppiceSavepoint own)) {
      throw SqlExceptions.of(
          ErrorCode.NO_SUCH_SAVEPOINT, "the savepoint was not set by this driver");
    }
    return own.point;
  }

  @Override
  public int getSavepointId() throws SQLException {
    if (name != null) {
      throw SqlExceptions.misuse("savepoint " + name + " has a name, and so no id");
    }
    return id;
  }

  @Override
  public String getSavepointName() throws SQLException {
    if (name == null) {
      throw SqlExceptions.misuse("savepoint " + id + " has no name");
    }
    return name;
  }
}
