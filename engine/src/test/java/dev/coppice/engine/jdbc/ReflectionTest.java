package dev.coppice.engine.jdbc;

import static org.assertj.core.api.Assertions.assertThat;

import java.lang.reflect.Method;
import java.sql.CallableStatement;
import java.sql.Connection;
import java.sql.DatabaseMetaData;
import java.sql.DriverManager;
import java.sql.ParameterMetaData;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.ResultSetMetaData;
import java.sql.Savepoint;
import java.sql.Statement;
import java.util.Map;
import javax.sql.DataSource;
import org.junit.jupiter.api.Test;

/** Tools look methods up on an object's own class, and can call only those of a public type. */
class ReflectionTest {
  @Test
  void everyJdbcMethodIsDeclaredInAPublicType() throws Exception {
    try (Connection connection = DriverManager.getConnection("jdbc:coppice:")) {
      connection.setAutoCommit(false);
      PreparedStatement prepared = connection.prepareStatement("SELECT 1");
      Map<Class<?>, Object> objects =
          Map.of(
              Connection.class, connection,
              DatabaseMetaData.class, connection.getMetaData(),
              Statement.class, connection.createStatement(),
              PreparedStatement.class, prepared,
              CallableStatement.class, connection.prepareCall("{? = call ABS(?)}"),
              ParameterMetaData.class, prepared.getParameterMetaData(),
              ResultSet.class, prepared.executeQuery(),
              ResultSetMetaData.class, prepared.getMetaData(),
              Savepoint.class, connection.setSavepoint(),
              DataSource.class, new CoppiceDataSource());
      for (Map.Entry<Class<?>, Object> each : objects.entrySet()) {
        for (Method method : each.getKey().getMethods()) {
          Method found =
              each.getValue().getClass().getMethod(method.getName(), method.getParameterTypes());
          assertThat(found.getDeclaringClass()).as(found.toString()).isPublic();
        }
      }
    }
  }
}
