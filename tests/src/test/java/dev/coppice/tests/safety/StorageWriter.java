package dev.coppice.tests.safety;

import dev.coppice.storage.Store;
import dev.coppice.storage.Transaction;
import dev.coppice.storage.catalog.Snapshot;
import dev.coppice.storage.catalog.change.AppendRows;
import dev.coppice.storage.catalog.change.Change;
import dev.coppice.storage.catalog.change.DropPartition;
import dev.coppice.storage.catalog.change.ExchangePartition;
import dev.coppice.storage.catalog.segment.Segment;
import dev.coppice.storage.catalog.table.Partition;
import dev.coppice.storage.core.error.CoppiceException;
import dev.coppice.storage.core.error.ErrorCode;
import dev.coppice.storage.core.type.DataType;
import dev.coppice.storage.core.vector.Batch;
import dev.coppice.storage.core.vector.LongVector;
import dev.coppice.storage.core.vector.Vector;
import dev.coppice.storage.format.segment.SegmentWriter;
import dev.coppice.storage.partition.PartitionBound;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.stream.LongStream;

/** A process that does what {@link JdbcWriter} does, without SQL. */
final class StorageWriter {
  private StorageWriter() {}

  public static void main(String[] arguments) {
    Child.exitWithParent();
    try (Store store = Store.open(Path.of(arguments[0]), false)) {
      for (long note = 1; ; note++) {
        try (Transaction transaction = store.begin()) {
          append(
              transaction,
              "NOTES",
              "NOTES",
              new long[] {Long.parseLong(arguments[1])},
              new long[] {note});
          transaction.commit();
        }
        System.out.println("note " + note);
        try (Transaction transaction = store.begin()) {
          System.out.println("roll " + roll(transaction));
        } catch (CoppiceException e) {
          if (e.code() != ErrorCode.CONFLICT) {
            throw e;
          }
        }
      }
    }
  }

  private static long roll(Transaction transaction) {
    long month = transaction.snapshot().table("ROLLS").rowCount() + 1;
    for (String table : RollingWindow.FACTS) {
      long[] amounts = LongStream.rangeClosed(1, RollingWindow.rowsPerMonth(table)).toArray();
      long[] months = new long[amounts.length];
      Arrays.fill(months, month);
      List<Segment> staged = append(transaction, "STAGE", table, months, amounts);
      transaction.apply(
          Change.addPartition(
              table, List.of(Partition.empty("M" + month, PartitionBound.below(month + 1)))));
      transaction.apply(ExchangePartition.of(table, "M" + month, "STAGE", null, staged, List.of()));
      transaction.apply(new DropPartition(table, "M" + (month - RollingWindow.MONTHS)));
    }
    append(transaction, "ROLLS", "ROLLS", new long[] {month});
    transaction.commit();
    return month;
  }

  /** Adds a segment to a plain table, with the index files that another one needs. */
  private static List<Segment> append(
      Transaction transaction, String table, String indexedLike, long[]... columns) {
    int rows = columns[0].length;
    List<Vector> vectors = new ArrayList<>();
    for (long[] values : columns) {
      vectors.add(new LongVector(DataType.BIGINT, values, rows, null));
    }
    Snapshot snapshot = transaction.snapshot();
    List<Segment> segments =
        List.of(
            SegmentWriter.write(
                snapshot.table(indexedLike),
                List.of(new Batch(vectors, rows)),
                transaction.files()));
    transaction.apply(
        new AppendRows(table, Map.of(snapshot.table(table).partitions().get(0).id(), segments)));
    return segments;
  }
}
