package dev.coppice.storage;

import static dev.coppice.storage.Fixtures.COLUMNS;
import static dev.coppice.storage.Fixtures.commit;
import static dev.coppice.storage.Fixtures.forceCheckpoint;
import static dev.coppice.storage.Fixtures.list;
import static dev.coppice.storage.Fixtures.newest;
import static dev.coppice.storage.Fixtures.segment;
import static dev.coppice.storage.Fixtures.write;
import static org.assertj.core.api.Assertions.assertThat;

import dev.coppice.storage.catalog.Sequence;
import dev.coppice.storage.catalog.Snapshot;
import dev.coppice.storage.catalog.View;
import dev.coppice.storage.catalog.change.AppendRows;
import dev.coppice.storage.catalog.change.Change;
import dev.coppice.storage.catalog.change.RequireUnchanged;
import dev.coppice.storage.catalog.change.SchemaChange.CreateSchema;
import dev.coppice.storage.catalog.change.SchemaChange.DropSchema;
import dev.coppice.storage.catalog.change.SequenceChange.CreateSequence;
import dev.coppice.storage.catalog.change.SequenceChange.DropSequence;
import dev.coppice.storage.catalog.change.SequenceChange.ReserveValues;
import dev.coppice.storage.catalog.change.ViewChange.CreateView;
import dev.coppice.storage.catalog.change.ViewChange.DropView;
import dev.coppice.storage.catalog.segment.Segment;
import dev.coppice.storage.catalog.segment.SegmentColumn;
import dev.coppice.storage.catalog.segment.ZoneMap;
import dev.coppice.storage.catalog.table.Column;
import dev.coppice.storage.catalog.table.Constraint;
import dev.coppice.storage.catalog.table.Identity;
import dev.coppice.storage.catalog.table.Table;
import dev.coppice.storage.core.type.DataType;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.roaringbitmap.buffer.MutableRoaringBitmap;

/** Deleted rows and changed definitions, in the snapshot and after reopening. */
class DefinitionsTest {
  @TempDir Path directory;

  private static void createWithThreeRows(Transaction transaction) {
    transaction.apply(Change.createTable("T", COLUMNS));
    Segment segment = segment(write(transaction, "rows"));
    long partition = transaction.snapshot().table("T").partitions().get(0).id();
    transaction.apply(
        new AppendRows(
            "T", Map.of(partition, List.of(new Segment(segment.file(), 3, segment.columns())))));
  }

  private static void delete(Transaction transaction, int... rows) {
    Table table = transaction.snapshot().table("T");
    transaction.apply(Change.deleteRows(table, Map.of(0, MutableRoaringBitmap.bitmapOf(rows))));
  }

  @Test
  void aSegmentGoesWithItsLastRow() {
    try (Store store = Store.open(directory, false)) {
      commit(store, DefinitionsTest::createWithThreeRows);
      commit(store, transaction -> delete(transaction, 0, 2));
      assertThat(newest(store).table("T").rowCount()).isOne();
      assertThat(list(directory.resolve("data"))).hasSize(1);

      commit(store, transaction -> delete(transaction, 1));
      assertThat(newest(store).table("T").segments()).isEmpty();
      assertThat(list(directory.resolve("data"))).isEmpty();
    }
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void everyKindOfChangeComesBack(boolean fromCheckpoint) {
    Snapshot before;
    try (Store store = Store.open(directory, false)) {
      commit(store, DefinitionsTest::createWithThreeRows);
      commit(store, DefinitionsTest::changeEverything);
      if (fromCheckpoint) {
        forceCheckpoint(store);
      }
      before = newest(store);
    }

    assertThat(before.table("SH.CHILD").foreignKeys())
        .containsExactly(
            new Constraint.ForeignKey(
                "FK", List.of(0), "PARENT", List.of(0), Constraint.OnDelete.SET_NULL, true));
    assertThat(before.table("PARENT").segments().get(0).columns())
        .extracting(SegmentColumn::slot)
        .containsExactly(1, -1);
    try (Store store = Store.open(directory, false)) {
      assertThat(newest(store)).isEqualTo(before);
    }
  }

  private static void changeEverything(Transaction transaction) {
    delete(transaction, 1);
    Sequence sequence = Sequence.of("S", 5, -1, -9, 9, true, 4);
    View view =
        new View(
            "SH.V",
            "SELECT 1 x",
            List.of("A"),
            List.of("X"),
            Map.of("T", List.of("DAY")),
            "SH",
            "one",
            Map.of("A", "a"));
    Column added =
        new Column(
            "N", DataType.BIGINT, false, "1", new Identity(Identity.Generation.ALWAYS, "S"), "n");
    ZoneMap statistics = transaction.snapshot().table("T").segments().get(0).column(0).statistics();
    Stream.of(
            new CreateSchema("SH"),
            new CreateSchema("GONE"),
            new DropSchema("GONE"),
            new CreateView(view),
            new DropView("SH.V"),
            new CreateView(view),
            new CreateSequence(sequence),
            new DropSequence("S"),
            new CreateSequence(sequence),
            new ReserveValues(sequence.id(), 8),
            Change.createTable("SH.CHILD", COLUMNS),
            Change.truncate("SH.CHILD"),
            new RequireUnchanged("T", "ADDED_ROWS", Set.of(7L)),
            Change.addColumn("T", added, 1L, statistics))
        .forEach(transaction::apply);
    constrain(
        transaction,
        "T",
        new Constraint.Key("PK", List.of(1), true, true),
        new Constraint.Check("CK", List.of(2), "n > 0", false));
    constrain(
        transaction,
        "SH.CHILD",
        new Constraint.ForeignKey(
            "FK", List.of(0), "T", List.of(1), Constraint.OnDelete.SET_NULL, true));
    transaction.apply(Change.dropColumn("T", 0));
    transaction.apply(Change.renameTable("T", "PARENT"));
  }

  private static void constrain(Transaction transaction, String table, Constraint... constraints) {
    Table current = transaction.snapshot().table(table);
    transaction.apply(
        Change.redefine(
            current, current.withConstraints(List.of(constraints)).withComment("kept")));
  }
}
