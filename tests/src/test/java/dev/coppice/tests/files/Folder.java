package dev.coppice.tests.files;

import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.coppice.engine.file.codec.ByteSource;
import dev.coppice.tests.support.Jdbc;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.SQLWarning;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.apache.parquet.format.FileMetaData;
import org.apache.parquet.format.Util;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.io.TempDir;

/** A database and a folder of files. In statements, a tilde after a quote stands for the folder. */
abstract class Folder {
  @TempDir Path folder;
  Connection coppice;

  @BeforeEach
  void open() throws SQLException {
    coppice = DriverManager.getConnection("jdbc:coppice:");
  }

  @AfterEach
  void close() throws SQLException {
    coppice.close();
  }

  /** Writes lines that are given with " / " between them. */
  void write(String name, String lines) throws IOException {
    Files.createDirectories(folder.resolve(name).getParent());
    Files.writeString(folder.resolve(name), lines.replace(" / ", "\n") + "\n");
  }

  private String placed(String sql) {
    return sql.replace("'~", "'" + folder);
  }

  void run(String... statements) throws SQLException {
    for (String sql : statements) {
      Jdbc.execute(coppice, placed(sql));
    }
  }

  void runInDuckDb(String... statements) throws SQLException {
    try (Connection duckDb = DriverManager.getConnection("jdbc:duckdb:")) {
      Jdbc.execute(duckDb, Stream.of(statements).map(this::placed).toArray(String[]::new));
    }
  }

  List<String> query(String sql) throws SQLException {
    return Jdbc.query(coppice, placed(sql));
  }

  void assertRefused(String sql, String... parts) {
    assertThatThrownBy(() -> warningsOf(sql))
        .isInstanceOf(SQLException.class)
        .hasMessageContainingAll(parts);
  }

  String warningsOf(String sql) throws SQLException {
    return String.join("\n", warningsOf(coppice, placed(sql)));
  }

  static List<String> warningsOf(Connection connection, String sql) throws SQLException {
    try (Statement statement = connection.createStatement()) {
      if (statement.execute(sql)) {
        Jdbc.rows(statement.getResultSet());
      }
      List<String> warnings = new ArrayList<>();
      for (SQLWarning each = statement.getWarnings(); each != null; each = each.getNextWarning()) {
        warnings.add(each.getMessage());
      }
      return warnings;
    }
  }

  void changeFooter(String name, Consumer<FileMetaData> change) throws IOException {
    byte[] bytes = Files.readAllBytes(folder.resolve(name));
    int start = bytes.length - 8 - ByteSource.wrap(bytes).getInt(bytes.length - 8);
    FileMetaData footer =
        Util.readFileMetaData(new ByteArrayInputStream(bytes, start, bytes.length));
    change.accept(footer);
    ByteArrayOutputStream out = new ByteArrayOutputStream();
    out.write(bytes, 0, start);
    Util.writeFileMetaData(footer, out);
    out.write(ByteSource.wrap(new byte[4]).putInt(out.size() - start).array());
    out.write(bytes, 0, 4);
    Files.write(folder.resolve(name), out.toByteArray());
  }
}
