package dev.coppice.engine.jdbc;

import dev.coppice.engine.jdbc.base.SqlExceptions;
import dev.coppice.engine.session.Session;
import dev.coppice.engine.session.Settings;
import dev.coppice.storage.core.error.CoppiceException;
import dev.coppice.storage.core.error.ErrorCode;
import dev.coppice.storage.core.type.Values;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Properties;
import org.jspecify.annotations.Nullable;

/**
 * Opens the connection that a URL describes. A data source comes here without loading the driver's
 * class, which registers itself and would then have to be deregistered.
 */
final class Connector {
  static final String PREFIX = "jdbc:coppice:";

  private Connector() {}

  static Connection connect(String url, @Nullable Properties info) throws SQLException {
    List<String> parts = List.of(url.substring(PREFIX.length()).split(";", -1));
    return SqlExceptions.call(
        () -> {
          Settings settings = Settings.parse(properties(info, parts.subList(1, parts.size())));
          return new CoppiceConnection(url, Session.open(directory(parts.get(0)), settings));
        });
  }

  private static @Nullable Path directory(String text) {
    try {
      return text.isBlank() ? null : Path.of(text);
    } catch (InvalidPathException e) {
      throw new CoppiceException(
          ErrorCode.CANNOT_OPEN, Values.toSql(text) + " is not a directory name", e);
    }
  }

  /** Those in the URL override the others. */
  private static Map<String, String> properties(@Nullable Properties info, List<String> pairs) {
    Map<String, String> properties = new LinkedHashMap<>();
    if (info != null) {
      // The first pass finds defaults, the second values that are not strings.
      info.stringPropertyNames()
          .forEach(name -> properties.put(fold(name), info.getProperty(name)));
      info.forEach((name, value) -> properties.put(fold(name.toString()), value.toString()));
    }
    for (String pair : pairs) {
      int equals = pair.indexOf('=');
      if (equals >= 0) {
        properties.put(fold(pair.substring(0, equals)), pair.substring(equals + 1));
      } else if (!pair.isBlank()) {
        throw new CoppiceException(
            ErrorCode.INVALID_SETTING,
            "property %s in the URL has no value; write name=value".formatted(pair.strip()));
      }
    }
    return properties;
  }

  private static String fold(String name) {
    return name.strip().toLowerCase(Locale.ROOT);
  }
}
