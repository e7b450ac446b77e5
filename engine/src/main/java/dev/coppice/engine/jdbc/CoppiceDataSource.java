package dev.coppice.engine.jdbc;

import dev.coppice.engine.jdbc.base.PlainWrapper;
import dev.coppice.engine.jdbc.base.SqlExceptions;
import dev.coppice.engine.session.Settings.Property;
import dev.coppice.storage.core.error.ErrorCode;
import dev.coppice.storage.core.type.Values;
import java.io.PrintWriter;
import java.io.Serializable;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.SQLFeatureNotSupportedException;
import java.util.Properties;
import java.util.logging.Logger;
import javax.sql.DataSource;
import org.jspecify.annotations.Nullable;

/**
 * Connections from bean properties: a {@code directory} or a {@code url}, and any of the driver's
 * properties. Those in the URL win. It pools nothing.
 */
public final class CoppiceDataSource extends PlainWrapper implements DataSource, Serializable {
  private static final long serialVersionUID = 1;

  private final Properties properties = new Properties();
  private @Nullable String url;
  private @Nullable String directory;
  private int loginTimeout;
  private transient @Nullable PrintWriter logWriter;

  @Override
  public Connection getConnection() throws SQLException {
    if ((url == null) == (directory == null)) {
      throw SqlExceptions.of(
          ErrorCode.CANNOT_OPEN, "set either the directory or the url of the data source");
    }
    if (directory != null && (directory.isBlank() || directory.contains(";"))) {
      throw SqlExceptions.of(
          ErrorCode.CANNOT_OPEN,
          Values.toSql(directory) + " is empty or has a semicolon; name another directory");
    }
    if (url != null && !url.startsWith(Connector.PREFIX)) {
      throw SqlExceptions.of(
          ErrorCode.CANNOT_OPEN,
          "the url must start with %s, but is %s".formatted(Connector.PREFIX, url));
    }
    return Connector.connect(url == null ? Connector.PREFIX + directory : url, properties);
  }

  /** Coppice has no accounts, and ignores both. */
  @Override
  public Connection getConnection(@Nullable String user, @Nullable String password)
      throws SQLException {
    return getConnection();
  }

  public @Nullable String getUrl() {
    return url;
  }

  public void setUrl(@Nullable String url) {
    this.url = url;
  }

  public @Nullable String getDirectory() {
    return directory;
  }

  public void setDirectory(@Nullable String directory) {
    this.directory = directory;
  }

  /** 0 stands for the default. */
  public int getThreads() {
    return Integer.parseInt(properties.getProperty(Property.THREADS.key(), "0"));
  }

  public void setThreads(int threads) {
    set(Property.THREADS.key(), threads == 0 ? null : threads);
  }

  public @Nullable String getMemoryLimit() {
    return properties.getProperty(Property.MEMORY_LIMIT.key());
  }

  /** Such as {@code 512MB}. */
  public void setMemoryLimit(@Nullable String limit) {
    set(Property.MEMORY_LIMIT.key(), limit);
  }

  public boolean isReadOnly() {
    return Boolean.parseBoolean(properties.getProperty(Property.READ_ONLY.key()));
  }

  public void setReadOnly(boolean readOnly) {
    set(Property.READ_ONLY.key(), readOnly);
  }

  /** Until it is set, it is the opposite of {@link #isReadOnly}. */
  public boolean isFileAccess() {
    String given = properties.getProperty(Property.FILE_ACCESS.key());
    return given == null ? !isReadOnly() : Boolean.parseBoolean(given);
  }

  public void setFileAccess(boolean fileAccess) {
    set(Property.FILE_ACCESS.key(), fileAccess);
  }

  public @Nullable String getUser() {
    return properties.getProperty("user");
  }

  /** Has no effect. */
  public void setUser(@Nullable String user) {
    set("user", user);
  }

  /** Has no effect, and is not kept. */
  public void setPassword(@Nullable String password) {}

  private void set(String name, @Nullable Object value) {
    if (value == null) {
      properties.remove(name);
    } else {
      properties.setProperty(name, value.toString());
    }
  }

  @Override
  public int getLoginTimeout() {
    return loginTimeout;
  }

  /** Has no effect. */
  @Override
  public void setLoginTimeout(int seconds) {
    loginTimeout = seconds;
  }

  @Override
  public @Nullable PrintWriter getLogWriter() {
    return logWriter;
  }

  /** Nothing is written to it. */
  @Override
  public void setLogWriter(@Nullable PrintWriter writer) {
    logWriter = writer;
  }

  @Override
  public Logger getParentLogger() throws SQLFeatureNotSupportedException {
    throw SqlExceptions.unsupported("logging");
  }
}
