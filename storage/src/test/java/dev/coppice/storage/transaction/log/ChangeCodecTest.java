package dev.coppice.storage.transaction.log;

import static org.assertj.core.api.Assertions.assertThat;

import dev.coppice.storage.catalog.MaterializedView;
import dev.coppice.storage.catalog.RefreshPolicy;
import dev.coppice.storage.catalog.Sequence;
import dev.coppice.storage.catalog.View;
import dev.coppice.storage.catalog.ViewLayout;
import dev.coppice.storage.catalog.ViewPartition;
import dev.coppice.storage.catalog.change.AddPartition;
import dev.coppice.storage.catalog.change.AppendRows;
import dev.coppice.storage.catalog.change.Change;
import dev.coppice.storage.catalog.change.ColumnChange;
import dev.coppice.storage.catalog.change.DeleteRows;
import dev.coppice.storage.catalog.change.DropPartition;
import dev.coppice.storage.catalog.change.ExchangePartition;
import dev.coppice.storage.catalog.change.IndexChange;
import dev.coppice.storage.catalog.change.MakePartitions;
import dev.coppice.storage.catalog.change.MaterializedViewChange;
import dev.coppice.storage.catalog.change.RedefineTable;
import dev.coppice.storage.catalog.change.ReplacePartitions;
import dev.coppice.storage.catalog.change.RequireUnchanged;
import dev.coppice.storage.catalog.change.SchemaChange;
import dev.coppice.storage.catalog.change.SegmentChange;
import dev.coppice.storage.catalog.change.SequenceChange;
import dev.coppice.storage.catalog.change.SetInterval;
import dev.coppice.storage.catalog.change.StatisticsChange;
import dev.coppice.storage.catalog.change.UpdateColumns;
import dev.coppice.storage.catalog.change.ViewChange;
import dev.coppice.storage.catalog.change.WholeTableChange;
import dev.coppice.storage.catalog.segment.DistinctSketch;
import dev.coppice.storage.catalog.segment.JoinZoneMap;
import dev.coppice.storage.catalog.segment.KeyRanks;
import dev.coppice.storage.catalog.segment.Segment;
import dev.coppice.storage.catalog.segment.SegmentColumn;
import dev.coppice.storage.catalog.segment.ZoneMap;
import dev.coppice.storage.catalog.table.Clustering;
import dev.coppice.storage.catalog.table.Column;
import dev.coppice.storage.catalog.table.ColumnHistogram;
import dev.coppice.storage.catalog.table.Constraint;
import dev.coppice.storage.catalog.table.Identity;
import dev.coppice.storage.catalog.table.Index;
import dev.coppice.storage.catalog.table.Partition;
import dev.coppice.storage.catalog.table.PartitionStatistics;
import dev.coppice.storage.catalog.table.Partitioning;
import dev.coppice.storage.catalog.table.Table;
import dev.coppice.storage.catalog.table.TableDefinition;
import dev.coppice.storage.core.set.Range;
import dev.coppice.storage.core.type.DataType;
import dev.coppice.storage.file.CheckedBytes;
import dev.coppice.storage.file.DataFile;
import dev.coppice.storage.format.codec.BinaryDecoder;
import dev.coppice.storage.format.codec.BinaryEncoder;
import dev.coppice.storage.partition.PartitionBound;
import dev.coppice.storage.partition.PartitionInterval;
import dev.coppice.storage.statistics.histogram.PackedHistogram;
import java.math.BigDecimal;
import java.nio.ByteBuffer;
import java.nio.IntBuffer;
import java.time.LocalDateTime;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.roaringbitmap.buffer.MutableRoaringBitmap;

class ChangeCodecTest {
  private static final LocalDateTime TIME = LocalDateTime.parse("2024-06-28T12:30:00");
  private static final DataFile FILE = new DataFile("file", 9, -1);
  private static final ZoneMap ZONE =
      new ZoneMap(Range.atLeast(3L), 1, 2, DistinctSketch.ofHashes(0, row -> 0));
  private static final SegmentColumn COLUMN = new SegmentColumn(0, ZONE, FILE);
  private static final JoinZoneMap JOIN_ZONE_MAP =
      new JoinZoneMap(
          new KeyRanks(1, -2, List.of(new Segment(FILE, 3, List.of(COLUMN)))),
          1,
          List.of(new JoinZoneMap.Zone(4, 5, true), JoinZoneMap.Zone.EMPTY));
  private static final List<Segment> SEGMENTS =
      List.of(
          new Segment(
              FILE, 7, List.of(COLUMN, COLUMN.withJoinZoneMaps(List.of(JOIN_ZONE_MAP)).in(FILE))));
  private static final List<Column> COLUMNS =
      List.of(
          new Column(
              "K",
              DataType.BIGINT,
              true,
              "1",
              new Identity(Identity.Generation.ALWAYS, "S"),
              "key"));
  private static final List<Constraint> CONSTRAINTS =
      List.of(
          new Constraint.Key("PK", List.of(0), true, false),
          new Constraint.Check("CK", List.of(0), "k > 0", true),
          new Constraint.ForeignKey(
              "FK", List.of(0), "U", List.of(1), Constraint.OnDelete.CASCADE, true));
  private static final Index INDEX = new Index("I", List.of(0));
  private static final Map<String, Map<Integer, DataFile>> INDEX_FILES =
      Map.of("file", Map.of(0, FILE));
  private static final List<Partition> LEAVES =
      List.of(new Partition(4, "P", PartitionBound.below(10L), 5, SEGMENTS));
  private static final Table TABLE =
      new Table(
          TableDefinition.of(1, "T", COLUMNS)
              .withVersion(2)
              .withPartitioning(Partitioning.byRange(0))
              .withIndexes(List.of(INDEX))
              .withConstraints(CONSTRAINTS)
              .withComment("table"),
          LEAVES);
  private static final PartitionStatistics STATISTICS =
      new PartitionStatistics(
          1,
          TIME,
          2,
          3,
          Map.of(0, new ColumnHistogram(4, true, 0.5, 6, new PackedHistogram(new byte[] {7}))));
  private static final RefreshPolicy POLICY =
      new RefreshPolicy(RefreshPolicy.Method.FAST, RefreshPolicy.Mode.COMMIT, true, false);
  private static final MaterializedView.Refreshed REFRESHED =
      new MaterializedView.Refreshed(TIME, true);
  private static final Map<Long, ViewPartition> VIEW_PARTITIONS =
      Map.of(4L, new ViewPartition(1, 2, 3, true, SEGMENTS));
  private static final ViewLayout LAYOUT =
      new ViewLayout(
          COLUMNS, "T", Map.of("K", 0), List.of("U"), Map.of("T", List.of("K")), List.of(0), 2);

  private static final List<Change> ONE_OF_EACH =
      List.of(
          new WholeTableChange.CreateTable(TABLE),
          new WholeTableChange.DropTable("T"),
          new WholeTableChange.RenameTable("T", 1, "U"),
          new WholeTableChange.TruncateTable("T", 1),
          new ColumnChange.AddColumn("T", 1, COLUMNS.get(0), 3L, ZONE),
          new ColumnChange.DropColumn("T", 1, 2),
          new RedefineTable("T", 1, COLUMNS, CONSTRAINTS, "table"),
          new IndexChange.CreateIndex("T", INDEX, 1, INDEX_FILES),
          new IndexChange.SetIndexFiles("T", INDEX_FILES),
          new IndexChange.DropIndex("I", 1),
          new AppendRows("T", Map.of(4L, SEGMENTS)),
          new DeleteRows("T", Map.of(4L, Map.of("file", MutableRoaringBitmap.bitmapOf(1, 5)))),
          new UpdateColumns(
              "T",
              Map.of(
                  4L,
                  Map.of(
                      "file",
                      new UpdateColumns.Update(
                          MutableRoaringBitmap.bitmapOf(1, 5),
                          Map.of(2, new SegmentColumn(0, ZONE, FILE).in(FILE)))))),
          new SegmentChange.MergeSegments(
              "T", 4, List.of("a", "b"), SEGMENTS, IntBuffer.wrap(new int[] {2, 0, 1})),
          new WholeTableChange.SetClustering(
              "T",
              new Clustering(
                  List.of(
                      new Clustering.Group(
                          "U", List.of("A", "B"), List.of(new Clustering.KeyPair("K", "ID")))),
                  true,
                  false,
                  true,
                  false)),
          new SegmentChange.RestoreSegments("T", 4, SEGMENTS),
          new AddPartition("T", "Q", LEAVES, 1),
          new DropPartition("T", "P"),
          new MakePartitions("T", List.of(new PartitionBound.Slot(10L, 20L)), 1),
          new ExchangePartition("T", "P", "U", "Q", 1, SEGMENTS, List.of()),
          new ReplacePartitions("T", Map.of(3L, LEAVES)),
          new SetInterval("T", new PartitionInterval(BigDecimal.ONE, PartitionInterval.Unit.MONTH)),
          new StatisticsChange.SetStatistics(1, 2, Map.of(4L, Optional.of(STATISTICS))),
          new StatisticsChange.SetPreference(1, "name", "value"),
          new SchemaChange.CreateSchema("SH"),
          new SchemaChange.DropSchema("SH"),
          new SequenceChange.CreateSequence(new Sequence(1, "S", 2, 3, -4, 5, true, 6)),
          new SequenceChange.DropSequence("S"),
          new SequenceChange.ReserveValues(1, 2),
          new ViewChange.CreateView(
              new View(
                  "V",
                  "text",
                  List.of("A"),
                  List.of("B"),
                  Map.of("T", List.of("K")),
                  "SH",
                  "view",
                  Map.of("A", "column"))),
          new ViewChange.DropView("V"),
          new ViewChange.CommentView("V", "view", Map.of("A", "column")),
          new MaterializedViewChange.Materialize(
              new MaterializedView(1, "V", LAYOUT, POLICY, REFRESHED, VIEW_PARTITIONS)),
          new MaterializedViewChange.Dematerialize("V"),
          new MaterializedViewChange.SetRefreshPolicy("V", POLICY),
          new MaterializedViewChange.PutViewPartitions(1, REFRESHED, VIEW_PARTITIONS),
          new MaterializedViewChange.KeepViewPartitions(1, 2, Set.of(3L)),
          new RequireUnchanged("T", "REMOVED_ROWS", Set.of(4L)));

  private static Stream<Class<?>> recordsOf(Class<?> type) {
    return type.isSealed()
        ? Stream.of(type.getPermittedSubclasses()).flatMap(ChangeCodecTest::recordsOf)
        : Stream.of(type);
  }

  private static byte[] encoded() {
    BinaryEncoder out = new BinaryEncoder();
    out.list(ONE_OF_EACH, ChangeCodec::write);
    return out.toBytes();
  }

  @Test
  void everyKindOfChangeComesBackFromTheLog() {
    assertThat(ONE_OF_EACH.stream().<Class<?>>map(Change::getClass))
        .as("a new Change needs an entry in ChangeCodec, and an example here")
        .containsExactlyInAnyOrderElementsOf(recordsOf(Change.class).toList());
    assertThat(new BinaryDecoder(ByteBuffer.wrap(encoded())).list(ChangeCodec::read))
        .isEqualTo(ONE_OF_EACH);
  }

  @Test
  void aMergeOfFormatOneKeepsTheOrder() {
    BinaryEncoder out = new BinaryEncoder().number(30).text("T").number(4).texts(List.of("a"));
    CatalogCodec.writeSegments(out, SEGMENTS);
    assertThat(ChangeCodec.read(new BinaryDecoder(out.toBuffer())))
        .isEqualTo(
            new SegmentChange.MergeSegments("T", 4, List.of("a"), SEGMENTS, IntBuffer.allocate(0)));
  }

  /** A new example changes the sum. Nothing else may, unless the format gets a new version. */
  @Test
  void theBytesStayTheSame() {
    assertThat(CheckedBytes.checksum(ByteBuffer.wrap(encoded()))).isEqualTo(-656455303);
  }
}
