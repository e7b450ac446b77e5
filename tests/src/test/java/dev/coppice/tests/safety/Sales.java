package dev.coppice.tests.safety;

import static dev.coppice.tests.support.Jdbc.execute;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import dev.coppice.storage.Store;
import dev.coppice.storage.Transaction;
import dev.coppice.storage.catalog.segment.Segment;
import dev.coppice.storage.file.DataFile;
import dev.coppice.storage.file.Disk;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import org.assertj.core.api.AbstractThrowableAssert;

/**
 * A table of three partitions, each with one segment that is large enough to be mapped and indexed.
 */
final class Sales {
  static final int ROWS_PER_PARTITION = 20_000;

  private Sales() {}

  static void create(Connection connection) throws SQLException {
    execute(
        connection,
        """
        CREATE TABLE sales (k INTEGER, shop INTEGER, v BIGINT) PARTITION BY RANGE (k) (
          PARTITION p1 VALUES LESS THAN (10), PARTITION p2 VALUES LESS THAN (20),
          PARTITION p3 VALUES LESS THAN (30))""",
        "CREATE BITMAP INDEX sales_shop ON sales (shop) LOCAL",
        "INSERT INTO sales SELECT MOD(n, 30), MOD(n, 101), n * n FROM generate_series(1, %s) AS g(n)"
            .formatted(3 * ROWS_PER_PARTITION));
  }

  /** The first segment of a partition, counted from 0. */
  static Segment segment(Path directory, int position) {
    try (Store store = Store.open(directory, true);
        Transaction transaction = store.begin()) {
      return transaction.snapshot().table("SALES").partitions().get(position).segments().get(0);
    }
  }

  static Path pathOf(Path directory, DataFile file) {
    return directory.resolve("data").resolve(file.name());
  }

  static Path writable(Path file) {
    assertThat(file.toFile().setWritable(true)).isTrue();
    return file;
  }

  static void flipBit(Path file, long offset) throws IOException {
    try (Disk.OpenFile open = Disk.local().openForWriting(writable(file))) {
      open.write(
          offset,
          ByteBuffer.wrap(new byte[] {(byte) (open.read(offset, 1).get() ^ (1 << (offset % 8)))}));
    }
  }

  static Connection open(Path directory, String properties) throws SQLException {
    return DriverManager.getConnection("jdbc:coppice:" + directory + ";" + properties);
  }

  static AbstractThrowableAssert<?, Throwable> assertFails(
      Connection connection, String sql, String state) {
    SQLException failure = catchThrowableOfType(SQLException.class, () -> execute(connection, sql));
    assertThat((Throwable) failure).as(sql).isNotNull();
    assertThat(failure.getSQLState()).as(failure.getMessage()).isEqualTo(state);
    return assertThat((Throwable) failure);
  }
}
