package dev.coppice.engine.jdbc;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayInputStream;
import java.io.StringReader;
import java.math.BigDecimal;
import java.sql.CallableStatement;
import java.sql.Connection;
import java.sql.DatabaseMetaData;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.sql.Timestamp;
import java.sql.Types;
import java.time.Duration;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** Promises of java.sql's Javadoc that an application may lean on without saying so. */
class ContractTest extends JdbcFixture {
  @Test
  void aNullHasTheTypeThatItIsGiven() throws SQLException {
    PreparedStatement query = connection.prepareStatement("SELECT ? - 7 < DATE '2030-01-01', ?");
    query.setDate(1, null);
    query.setNull(2, Types.DOUBLE);
    assertThat(query.getMetaData().getColumnType(2)).isEqualTo(Types.DOUBLE);
    assertThat(rows(query.executeQuery())).containsExactly("null|null");
  }

  @Test
  void aNullOfATypeThatDoesNotFitIsStillANull() throws SQLException {
    run("CREATE TABLE t (n INTEGER, d DATE, s VARCHAR, b BOOLEAN)");
    for (String sql :
        List.of(
            "INSERT INTO t VALUES (?, ?, ?, ?)",
            "DELETE FROM t WHERE n = ? OR d > ? OR s LIKE ? OR ?",
            "UPDATE t SET n = ABS(?), d = COALESCE(?, d), s = UPPER(?) WHERE n IN (1, ?)",
            "DELETE FROM t WHERE n = ? + 1 AND d IN (SELECT ? UNION SELECT d FROM t) AND s = CAST(? AS VARCHAR) AND d = CAST(? AS DATE)")) {
      PreparedStatement change = connection.prepareStatement(sql);
      for (int type :
          List.of(Types.VARCHAR, Types.INTEGER, Types.DATE, Types.BOOLEAN, Types.BLOB)) {
        for (int parameter = 1; parameter <= 4; parameter++) {
          change.setNull(parameter, type);
        }
        change.executeUpdate();
        change.addBatch();
        change.executeBatch();
      }
    }
    assertThat(query("SELECT COUNT(*), COUNT(n) FROM t")).containsExactly("10|0");
  }

  @Test
  void digitsPastTheMicrosecondAreCut() throws SQLException {
    run("CREATE TABLE t (at TIMESTAMP)");
    LocalDateTime last = LocalDateTime.of(9999, 12, 31, 23, 59, 59, 999_999_999);
    PreparedStatement insert = connection.prepareStatement("INSERT INTO t VALUES (?)");
    for (Object value :
        List.of(last, Timestamp.valueOf(last), last.atZone(ZoneId.systemDefault()).toInstant())) {
      insert.setObject(1, value);
      insert.addBatch();
    }
    insert.setObject(1, last.toString(), Types.TIMESTAMP);
    insert.addBatch();
    insert.executeBatch();
    assertThat(query("SELECT DISTINCT at FROM t")).containsExactly("9999-12-31 23:59:59.999999");
    assertThat(echo(Duration.ofNanos(-1999)).getObject(1)).isEqualTo(Duration.ofNanos(-1000));
  }

  @Test
  void aDecimalOfManyPlacesComparesAndRoundsAsItsExactValue() throws SQLException {
    run("CREATE TABLE t (x DECIMAL(10,2))", "INSERT INTO t VALUES (0), (1)");
    BigDecimal tiny = BigDecimal.ONE.movePointLeft(60);
    PreparedStatement below = connection.prepareStatement("SELECT COUNT(*) FROM t WHERE x < ?");
    below.setBigDecimal(1, BigDecimal.ONE.add(tiny));
    assertThat(rows(below.executeQuery())).containsExactly("2");
    below.setBigDecimal(1, tiny);
    assertThat(rows(below.executeQuery())).containsExactly("1");
    PreparedStatement update = connection.prepareStatement("UPDATE t SET x = ?");
    update.setBigDecimal(1, tiny.subtract(new BigDecimal("2.125")));
    update.executeUpdate();
    assertThat(query("SELECT DISTINCT x FROM t")).containsExactly("-2.12");
  }

  @Test
  void aBatchOfManyScalesReachesANumberUnchanged() throws SQLException {
    run("CREATE TABLE t (x NUMBER)");
    List<BigDecimal> values =
        Stream.of("1.5e-45", "1e-30", "0.25", "1e20").map(BigDecimal::new).toList();
    PreparedStatement insert = connection.prepareStatement("INSERT INTO t VALUES (?)");
    for (BigDecimal value : values) {
      insert.setBigDecimal(1, value);
      insert.addBatch();
    }
    insert.executeBatch();
    assertThat(query("SELECT x FROM t ORDER BY x"))
        .containsExactlyElementsOf(values.stream().map(BigDecimal::toPlainString).toList());
  }

  @Test
  void aTimestampGivesItsDateAndItsTime() throws SQLException {
    ResultSet row = echo(LocalDateTime.of(1969, 7, 20, 20, 17, 40));
    assertThat(row.getDate(1)).hasToString("1969-07-20");
    assertThat(row.getTime(1)).hasToString("20:17:40");
  }

  @Test
  void aStreamMustHaveItsLengthAndItsEncoding() throws SQLException {
    PreparedStatement query = connection.prepareStatement("SELECT ?");
    query.setAsciiStream(1, new ByteArrayInputStream("abcé".getBytes(UTF_8)), 3);
    ResultSet row = query.executeQuery();
    row.next();
    assertThat(row.getAsciiStream(1)).hasContent("abc");
    assertFails("HY010", () -> query.setCharacterStream(1, new StringReader("ab"), 3));
    assertFails("07001", query::executeQuery);
    assertFails(
        "22018", () -> query.setAsciiStream(1, new ByteArrayInputStream("é".getBytes(UTF_8))));
    assertFails("22018", () -> echo(new StringReader("é")).getAsciiStream(1));
  }

  @Test
  void aResultFollowsItsStatementsSettings() throws SQLException {
    Statement statement = connection.createStatement();
    statement.setMaxFieldSize(4);
    statement.setFetchSize(9);
    ResultSet row = statement.executeQuery("SELECT 'abcé' AS \"t\", 'é😀' AS t, 123456");
    assertThat(row.getFetchSize()).isEqualTo(9);
    assertThat(row.findColumn("T")).isEqualTo(1);
    assertThat(rows(row)).containsExactly("abc|é|123456");
  }

  @Test
  void anExecutionThatIsRefusedStillEndsTheOneBefore() throws SQLException {
    Statement statement = connection.createStatement();
    ResultSet first = statement.executeQuery("SELECT 1");
    assertFails("42601", () -> statement.execute("SELECT FROM"));
    assertThat(first.isClosed()).isTrue();
    statement.execute("CREATE TABLE t AS SELECT 1 AS n");
    assertFails("HY010", () -> statement.executeUpdate("SELECT 1"));
    assertThat(statement.getUpdateCount()).isEqualTo(-1);
  }

  @Test
  void theResultOfACallHasTheRegisteredType() throws SQLException {
    CallableStatement call = connection.prepareCall("{? = call ABS(-2.345)}");
    call.registerOutParameter(1, Types.DECIMAL, 2);
    call.execute();
    assertThat(call.getObject(1)).isEqualTo(new BigDecimal("2.35"));
    call.registerOutParameter(1, Types.VARCHAR);
    call.execute();
    assertThat(call.getObject(1)).isEqualTo("2.345");
  }

  @Test
  void aBadArgumentIsAnSqlException() throws SQLException {
    Statement statement = connection.createStatement();
    assertFails("HY010", () -> statement.setFetchDirection(0));
    assertFails("HY010", () -> statement.getMoreResults(0));
    assertFails("HY010", () -> statement.setMaxFieldSize(-1));
    assertFails("HY010", () -> statement.unwrap(null));
    assertFails("HY010", () -> connection.setTypeMap(null));
    assertFails("HY010", () -> connection.setClientInfo(null, "x"));
    assertFails("HY010", () -> connection.setNetworkTimeout(null, 0));
    assertFails("HY010", () -> echo(1).getObject(1, (Class<?>) null));
    assertFails("HY010", () -> new CoppiceDriver().connect(null, null));
  }

  @Test
  void allThatCameFromAConnectionClosesWithIt() throws SQLException {
    DatabaseMetaData metadata = connection.getMetaData();
    ResultSet types = metadata.getTypeInfo();
    Statement statement = connection.createStatement();
    connection.close();
    assertThat(types.isClosed()).isTrue();
    assertFails("08003", metadata::getCatalogs);
    assertFails("08003", statement::getConnection);
  }

  @Test
  void readOnlyTurnsFileAccessOffUnlessThatIsGiven() throws SQLException {
    String export = "COPY (SELECT 1 AS n) TO '" + scratch.resolve("out.csv") + "'";
    CoppiceDataSource source = new CoppiceDataSource();
    source.setDirectory(scratch.resolve("db").toString());
    source.setReadOnly(true);
    assertThat(source.isFileAccess()).isFalse();
    try (Connection byUrl = connect(";READ_ONLY=true");
        Connection byBean = source.getConnection()) {
      for (Connection reader : List.of(byUrl, byBean)) {
        reader.setReadOnly(false);
        assertFails("22023", () -> run(reader, "ALTER SESSION SET file_access = TRUE"));
        assertFails("42501", () -> run(reader, export));
        assertFails("42501", () -> run(reader, "BACKUP TO '" + scratch.resolve("copy") + "'"));
        assertFails("42501", () -> run(reader, "SELECT * FROM 'any.csv'"));
      }
    }
    source.setFileAccess(true);
    try (Connection exporter = source.getConnection()) {
      run(exporter, export);
    }
    assertThat(scratch.resolve("out.csv")).exists();
  }

  private ResultSet echo(Object value) throws SQLException {
    PreparedStatement query = connection.prepareStatement("SELECT ?");
    query.setObject(1, value);
    ResultSet row = query.executeQuery();
    row.next();
    return row;
  }
}
