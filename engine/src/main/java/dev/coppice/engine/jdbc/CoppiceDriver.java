package dev.coppice.engine.jdbc;

import dev.coppice.engine.jdbc.base.SqlExceptions;
import dev.coppice.engine.jdbc.metadata.ProductFacts;
import dev.coppice.engine.session.Settings;
import java.sql.Connection;
import java.sql.Driver;
import java.sql.DriverManager;
import java.sql.DriverPropertyInfo;
import java.sql.SQLException;
import java.sql.SQLFeatureNotSupportedException;
import java.util.ArrayList;
import java.util.List;
import java.util.Properties;
import java.util.logging.Logger;
import org.jspecify.annotations.Nullable;

/** Opens {@code jdbc:coppice:DIR[;name=value]...}. With no directory the database is temporary. */
public final class CoppiceDriver implements Driver {

  static {
    try {
      DriverManager.registerDriver(new CoppiceDriver());
    } catch (SQLException e) {
      throw new ExceptionInInitializerError(e);
    }
  }

  @Override
  public boolean acceptsURL(@Nullable String url) throws SQLException {
    return SqlExceptions.requireGiven(url, "the URL").startsWith(Connector.PREFIX);
  }

  @Override
  public @Nullable Connection connect(String url, @Nullable Properties info) throws SQLException {
    return acceptsURL(url) ? Connector.connect(url, info) : null;
  }

  @Override
  public DriverPropertyInfo[] getPropertyInfo(String url, @Nullable Properties info) {
    List<DriverPropertyInfo> properties = new ArrayList<>();
    for (Settings.Property property : Settings.Property.values()) {
      String name = property.key();
      DriverPropertyInfo described =
          new DriverPropertyInfo(name, info == null ? null : info.getProperty(name));
      described.description = property.description();
      properties.add(described);
    }
    return properties.toArray(DriverPropertyInfo[]::new);
  }

  @Override
  public int getMajorVersion() {
    return ProductFacts.MAJOR_VERSION;
  }

  @Override
  public int getMinorVersion() {
    return ProductFacts.MINOR_VERSION;
  }

  @Override
  public boolean jdbcCompliant() {
    return false;
  }

  @Override
  public Logger getParentLogger() throws SQLFeatureNotSupportedException {
    throw SqlExceptions.unsupported("logging");
  }
}
