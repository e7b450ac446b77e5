package dev.coppice.storage;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.coppice.storage.catalog.Snapshot;
import dev.coppice.storage.catalog.change.AppendRows;
import dev.coppice.storage.catalog.change.Change;
import dev.coppice.storage.catalog.change.ExchangePartition;
import dev.coppice.storage.catalog.change.WholeTableChange.DropTable;
import dev.coppice.storage.catalog.segment.DistinctSketch;
import dev.coppice.storage.catalog.segment.Segment;
import dev.coppice.storage.catalog.segment.SegmentColumn;
import dev.coppice.storage.catalog.segment.ZoneMap;
import dev.coppice.storage.catalog.table.Column;
import dev.coppice.storage.catalog.table.Index;
import dev.coppice.storage.catalog.table.Partition;
import dev.coppice.storage.catalog.table.Partitioning;
import dev.coppice.storage.catalog.table.Table;
import dev.coppice.storage.core.error.CoppiceException;
import dev.coppice.storage.core.error.ErrorCode;
import dev.coppice.storage.core.set.Range;
import dev.coppice.storage.core.type.DataType;
import dev.coppice.storage.file.DataFile;
import dev.coppice.storage.file.DataFiles;
import dev.coppice.storage.file.Disk;
import dev.coppice.storage.file.MappingLease;
import dev.coppice.storage.partition.PartitionBound;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;

/** A small partitioned table, whose segment files hold a word of text in place of rows. */
public final class Fixtures {
  public static final List<Column> COLUMNS =
      List.of(new Column("DAY", DataType.BIGINT, true), new Column("STORE", DataType.BIGINT, true));

  private Fixtures() {}

  /** Partitions P1 and P2, with bounds 10 and 20. */
  public static Change createSales() {
    return Change.createTable(
        "SALES",
        COLUMNS,
        Partitioning.byRange(0),
        List.of(
            Partition.empty("P1", PartitionBound.below(10L)),
            Partition.empty("P2", PartitionBound.below(20L))));
  }

  /** Creates SALES and the plain table STAGE. */
  public static Store openWithTables(Disk disk, Path directory) {
    Store store = Store.open(disk, directory, false);
    commit(store, createSales(), Change.createTable("STAGE", COLUMNS));
    return store;
  }

  public static void commit(Store store, Change... changes) {
    try (Transaction transaction = store.begin()) {
      Arrays.stream(changes).forEach(transaction::apply);
      transaction.commit();
    }
  }

  public static void commit(Store store, Consumer<Transaction> work) {
    try (Transaction transaction = store.begin()) {
      work.accept(transaction);
      transaction.commit();
    }
  }

  public static DataFile write(Transaction transaction, String content) {
    byte[] bytes = content.getBytes(UTF_8);
    return new DataFile(
        transaction.files().write("test", List.of(ByteBuffer.wrap(bytes))), bytes.length, -1);
  }

  public static Segment segment(DataFile file) {
    ZoneMap statistics = new ZoneMap(Range.point(1L), 0, 0, DistinctSketch.ofHashes(1, row -> 42));
    return new Segment(
        file,
        1,
        List.of(new SegmentColumn(0, statistics, null), new SegmentColumn(1, statistics, null)));
  }

  public static DataFile append(
      Transaction transaction, String table, int position, String content) {
    DataFile file = write(transaction, content);
    long partition = transaction.snapshot().table(table).partitions().get(position).id();
    transaction.apply(new AppendRows(table, Map.of(partition, List.of(segment(file)))));
    return file;
  }

  /** Commits one more segment in P1 of SALES. */
  public static DataFile append(Store store, String content) {
    try (Transaction transaction = store.begin()) {
      DataFile file = append(transaction, "SALES", 0, content);
      transaction.commit();
      return file;
    }
  }

  /** Indexes columns of a table, writing the index files that its segments lack. */
  public static void createIndex(
      Transaction transaction, String table, String name, Integer... columns) {
    List<Segment> indexed = new ArrayList<>();
    for (Segment segment : transaction.snapshot().table(table).segments()) {
      List<SegmentColumn> slots = new ArrayList<>(segment.columns());
      for (int column : columns) {
        if (slots.get(column).indexFile() == null) {
          slots.set(column, slots.get(column).withIndexFile(write(transaction, name)));
        }
      }
      indexed.add(new Segment(segment.file(), segment.rowCount(), slots));
    }
    transaction.apply(
        Change.createIndex(
            transaction.snapshot().table(table), new Index(name, List.of(columns)), indexed));
  }

  public static void dropIndex(Transaction transaction, String name) {
    transaction.apply(Change.dropIndex(transaction.snapshot().tableWithIndex(name), name));
  }

  /** Swaps a partition of SALES with STAGE. */
  public static void exchange(Transaction transaction, String partition) {
    Table sales = transaction.snapshot().table("SALES");
    transaction.apply(
        ExchangePartition.of(
            "SALES",
            partition,
            "STAGE",
            null,
            transaction.snapshot().table("STAGE").segments(),
            sales.partitions().get(sales.positionOf(partition)).segments()));
  }

  public static String read(DataFiles files, DataFile file) {
    try (MappingLease<String> lease =
        files.open(file, String.class, bytes -> UTF_8.decode(bytes).toString())) {
      return lease.get();
    }
  }

  /** The content of each segment of a table, read from its file. */
  public static List<String> contents(Transaction transaction, String table) {
    return transaction.snapshot().table(table).segments().stream()
        .map(segment -> read(transaction.files(), segment.file()))
        .toList();
  }

  public static List<String> contents(Store store, String table) {
    try (Transaction transaction = store.begin()) {
      return contents(transaction, table);
    }
  }

  public static Snapshot newest(Store store) {
    try (Transaction transaction = store.begin()) {
      return transaction.snapshot();
    }
  }

  /** Commits a record so large that a checkpoint follows, and leaves the tables as they were. */
  public static void forceCheckpoint(Store store) {
    String name = "X".repeat(100_000);
    commit(store, Change.createTable(name, COLUMNS), new DropTable(name));
  }

  public static List<String> list(Path directory) {
    try {
      return Disk.local().list(directory).stream().sorted().toList();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  public static void assertFails(ErrorCode code, String message, Runnable action) {
    assertThatThrownBy(action::run)
        .hasMessageContaining(message)
        .isInstanceOfSatisfying(
            CoppiceException.class, failure -> assertThat(failure.code()).isEqualTo(code));
  }
}
