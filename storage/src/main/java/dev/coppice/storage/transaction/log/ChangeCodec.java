package dev.coppice.storage.transaction.log;

import static java.util.Objects.requireNonNull;

import dev.coppice.storage.catalog.change.AddPartition;
import dev.coppice.storage.catalog.change.AppendRows;
import dev.coppice.storage.catalog.change.Change;
import dev.coppice.storage.catalog.change.ColumnChange.AddColumn;
import dev.coppice.storage.catalog.change.ColumnChange.DropColumn;
import dev.coppice.storage.catalog.change.DeleteRows;
import dev.coppice.storage.catalog.change.DropPartition;
import dev.coppice.storage.catalog.change.ExchangePartition;
import dev.coppice.storage.catalog.change.IndexChange.CreateIndex;
import dev.coppice.storage.catalog.change.IndexChange.DropIndex;
import dev.coppice.storage.catalog.change.IndexChange.SetIndexFiles;
import dev.coppice.storage.catalog.change.MakePartitions;
import dev.coppice.storage.catalog.change.MaterializedViewChange.Dematerialize;
import dev.coppice.storage.catalog.change.MaterializedViewChange.KeepViewPartitions;
import dev.coppice.storage.catalog.change.MaterializedViewChange.Materialize;
import dev.coppice.storage.catalog.change.MaterializedViewChange.PutViewPartitions;
import dev.coppice.storage.catalog.change.MaterializedViewChange.SetRefreshPolicy;
import dev.coppice.storage.catalog.change.RedefineTable;
import dev.coppice.storage.catalog.change.ReplacePartitions;
import dev.coppice.storage.catalog.change.RequireUnchanged;
import dev.coppice.storage.catalog.change.SchemaChange.CreateSchema;
import dev.coppice.storage.catalog.change.SchemaChange.DropSchema;
import dev.coppice.storage.catalog.change.SegmentChange.MergeSegments;
import dev.coppice.storage.catalog.change.SegmentChange.RestoreSegments;
import dev.coppice.storage.catalog.change.SequenceChange.CreateSequence;
import dev.coppice.storage.catalog.change.SequenceChange.DropSequence;
import dev.coppice.storage.catalog.change.SequenceChange.ReserveValues;
import dev.coppice.storage.catalog.change.SetInterval;
import dev.coppice.storage.catalog.change.StatisticsChange.SetPreference;
import dev.coppice.storage.catalog.change.StatisticsChange.SetStatistics;
import dev.coppice.storage.catalog.change.UpdateColumns;
import dev.coppice.storage.catalog.change.ViewChange.CommentView;
import dev.coppice.storage.catalog.change.ViewChange.CreateView;
import dev.coppice.storage.catalog.change.ViewChange.DropView;
import dev.coppice.storage.catalog.change.WholeTableChange.CreateTable;
import dev.coppice.storage.catalog.change.WholeTableChange.DropTable;
import dev.coppice.storage.catalog.change.WholeTableChange.RenameTable;
import dev.coppice.storage.catalog.change.WholeTableChange.SetClustering;
import dev.coppice.storage.catalog.change.WholeTableChange.TruncateTable;
import dev.coppice.storage.file.DataFile;
import dev.coppice.storage.format.codec.BinaryDecoder;
import dev.coppice.storage.format.codec.BinaryEncoder;
import dev.coppice.storage.format.codec.ValueCodec;
import java.util.HashMap;
import java.util.Map;
import java.util.Set;
import java.util.function.BiConsumer;

/**
 * The bytes of a change: a tag for its kind, then its fields. A tag is never used again.
 * ChangeCodecTest fails if a kind of change is missing here, or does not come back as it was.
 */
final class ChangeCodec {
  private static final Map<Class<?>, BiConsumer<BinaryEncoder, Change>> WRITERS = new HashMap<>();

  static {
    tag(1, CreateTable.class, (out, it) -> CatalogCodec.writeTable(out, it.table()));
    tag(2, DropTable.class, (out, it) -> out.text(it.table()));
    tag(
        3,
        CreateIndex.class,
        (out, it) ->
            out.text(it.table())
                .item(it.index(), CatalogCodec::writeIndex)
                .number(it.definitionVersion())
                .item(it.files(), ChangeCodec::writeIndexFiles));
    tag(4, DropIndex.class, (out, it) -> out.text(it.index()).number(it.definitionVersion()));
    tag(
        5,
        AppendRows.class,
        (out, it) ->
            out.text(it.table())
                .map(it.segments(), BinaryEncoder::number, CatalogCodec::writeSegments));
    tag(
        6,
        AddPartition.class,
        (out, it) ->
            out.text(it.table())
                .optional(it.into(), BinaryEncoder::text)
                .item(it.leaves(), CatalogCodec::writeLeaves)
                .number(it.firstId()));
    tag(7, DropPartition.class, (out, it) -> out.text(it.table()).text(it.partition()));
    tag(
        8,
        ExchangePartition.class,
        (out, it) ->
            out.text(it.table())
                .text(it.partition())
                .text(it.otherTable())
                .optional(it.otherPartition(), BinaryEncoder::text)
                .number(it.newId())
                .item(it.incoming(), CatalogCodec::writeSegments)
                .item(it.outgoing(), CatalogCodec::writeSegments));
    tag(
        9,
        DeleteRows.class,
        (out, it) ->
            out.text(it.table())
                .map(
                    it.rows(),
                    BinaryEncoder::number,
                    (same, bySegment) ->
                        same.map(bySegment, BinaryEncoder::text, BinaryEncoder::rows)));
    tag(10, TruncateTable.class, (out, it) -> out.text(it.table()).number(it.firstId()));
    tag(
        11,
        RequireUnchanged.class,
        (out, it) ->
            out.text(it.table()).text(it.against()).list(it.partitions(), BinaryEncoder::number));
    tag(
        12,
        RedefineTable.class,
        (out, it) ->
            out.text(it.table())
                .number(it.definitionVersion())
                .list(it.columns(), DefinitionCodec::writeColumn)
                .list(it.constraints(), DefinitionCodec::writeConstraint)
                .optional(it.comment(), BinaryEncoder::text));
    tag(
        13,
        AddColumn.class,
        (out, it) ->
            out.text(it.table())
                .number(it.definitionVersion())
                .item(it.column(), DefinitionCodec::writeColumn)
                .optional(it.value(), ValueCodec::write)
                .item(it.statistics(), CatalogCodec::writeZoneMap));
    tag(
        14,
        DropColumn.class,
        (out, it) -> out.text(it.table()).number(it.definitionVersion()).number(it.position()));
    tag(
        15,
        RenameTable.class,
        (out, it) -> out.text(it.table()).number(it.definitionVersion()).text(it.newName()));
    tag(16, CreateSchema.class, (out, it) -> out.text(it.schema()));
    tag(17, DropSchema.class, (out, it) -> out.text(it.schema()));
    tag(18, CreateView.class, (out, it) -> DefinitionCodec.writeView(out, it.view()));
    tag(19, DropView.class, (out, it) -> out.text(it.view()));
    tag(20, CreateSequence.class, (out, it) -> DefinitionCodec.writeSequence(out, it.sequence()));
    tag(21, DropSequence.class, (out, it) -> out.text(it.sequence()));
    tag(22, ReserveValues.class, (out, it) -> out.number(it.sequenceId()).number(it.upTo()));
    tag(
        23,
        MakePartitions.class,
        (out, it) ->
            out.text(it.table())
                .list(it.bounds(), PartitionCodec::writeBound)
                .number(it.dataVersion()));
    tag(
        24,
        SetInterval.class,
        (out, it) -> out.text(it.table()).optional(it.interval(), PartitionCodec::writeInterval));
    tag(
        31,
        RestoreSegments.class,
        (out, it) ->
            out.text(it.table())
                .number(it.partitionId())
                .item(it.segments(), CatalogCodec::writeSegments));
    tag(
        32,
        ReplacePartitions.class,
        (out, it) ->
            out.text(it.table())
                .map(it.successors(), BinaryEncoder::number, CatalogCodec::writeLeaves));
    tag(33, SetStatistics.class, StatisticsCodec::writeChange);
    tag(
        34,
        SetPreference.class,
        (out, it) ->
            out.number(it.tableId()).text(it.name()).optional(it.value(), BinaryEncoder::text));
    tag(36, Dematerialize.class, (out, it) -> out.text(it.view()));
    tag(
        37,
        SetRefreshPolicy.class,
        (out, it) -> out.text(it.view()).item(it.policy(), MaterializedViewCodec::writePolicy));
    tag(38, PutViewPartitions.class, MaterializedViewCodec::writePutViewPartitions);
    tag(
        39,
        KeepViewPartitions.class,
        (out, it) ->
            out.number(it.viewId())
                .number(it.difference())
                .list(it.viewPartitions(), BinaryEncoder::number));
    tag(
        40,
        CommentView.class,
        (out, it) ->
            out.text(it.view())
                .optional(it.comment(), BinaryEncoder::text)
                .map(it.columnComments(), BinaryEncoder::text, BinaryEncoder::text));
    tag(
        41,
        SetIndexFiles.class,
        (out, it) -> out.text(it.table()).item(it.files(), ChangeCodec::writeIndexFiles));
    tag(
        42,
        UpdateColumns.class,
        (out, it) ->
            out.text(it.table())
                .map(
                    it.updates(),
                    BinaryEncoder::number,
                    (same, bySegment) ->
                        same.map(bySegment, BinaryEncoder::text, ChangeCodec::writeUpdate)));
    tag(50, Materialize.class, (out, it) -> MaterializedViewCodec.writeView(out, it.view()));
    tag(
        60,
        SetClustering.class,
        (out, it) -> out.text(it.table()).item(it.clustering(), ClusteringCodec::writeClustering));
    tag(
        61,
        MergeSegments.class,
        (out, it) ->
            out.text(it.table())
                .number(it.partitionId())
                .texts(it.inputs())
                .item(it.outputs(), CatalogCodec::writeSegments)
                .item(it.order(), ClusteringCodec::writeOrder));
  }

  private ChangeCodec() {}

  private static <C extends Change> void tag(
      int tag, Class<C> kind, BiConsumer<BinaryEncoder, C> fields) {
    WRITERS.put(kind, (out, change) -> fields.accept(out.number(tag), kind.cast(change)));
  }

  static void write(BinaryEncoder out, Change change) {
    requireNonNull(WRITERS.get(change.getClass())).accept(out, change);
  }

  static Change read(BinaryDecoder in) {
    int tag = in.integer();
    return switch (tag) {
      case 1 -> new CreateTable(CatalogCodec.readTable(in));
      case 2 -> new DropTable(in.text());
      case 3 ->
          new CreateIndex(in.text(), CatalogCodec.readIndex(in), in.number(), readIndexFiles(in));
      case 4 -> new DropIndex(in.text(), in.number());
      case 5 ->
          new AppendRows(in.text(), in.map(BinaryDecoder::number, CatalogCodec::readSegments));
      case 6 ->
          new AddPartition(
              in.text(),
              in.optional(BinaryDecoder::text),
              CatalogCodec.readLeaves(in),
              in.number());
      case 7 -> new DropPartition(in.text(), in.text());
      case 8 ->
          new ExchangePartition(
              in.text(),
              in.text(),
              in.text(),
              in.optional(BinaryDecoder::text),
              in.number(),
              CatalogCodec.readSegments(in),
              CatalogCodec.readSegments(in));
      case 9 ->
          new DeleteRows(
              in.text(),
              in.map(
                  BinaryDecoder::number,
                  same -> same.map(BinaryDecoder::text, BinaryDecoder::rows)));
      case 10 -> new TruncateTable(in.text(), in.number());
      case 11 ->
          new RequireUnchanged(in.text(), in.text(), Set.copyOf(in.list(BinaryDecoder::number)));
      case 12 ->
          new RedefineTable(
              in.text(),
              in.number(),
              in.list(DefinitionCodec::readColumn),
              in.list(DefinitionCodec::readConstraint),
              in.optional(BinaryDecoder::text));
      case 13 ->
          new AddColumn(
              in.text(),
              in.number(),
              DefinitionCodec.readColumn(in),
              in.optional(ValueCodec::read),
              CatalogCodec.readZoneMap(in));
      case 14 -> new DropColumn(in.text(), in.number(), in.integer());
      case 15 -> new RenameTable(in.text(), in.number(), in.text());
      case 16 -> new CreateSchema(in.text());
      case 17 -> new DropSchema(in.text());
      case 18 -> new CreateView(DefinitionCodec.readView(in));
      case 19 -> new DropView(in.text());
      case 20 -> new CreateSequence(DefinitionCodec.readSequence(in));
      case 21 -> new DropSequence(in.text());
      case 22 -> new ReserveValues(in.number(), in.number());
      case 23 -> new MakePartitions(in.text(), in.list(PartitionCodec::readBound), in.number());
      case 24 -> new SetInterval(in.text(), in.optional(PartitionCodec::readInterval));
      case 30, 61 ->
          new MergeSegments(
              in.text(),
              in.number(),
              in.texts(),
              CatalogCodec.readSegments(in),
              tag == 30 ? MergeSegments.SAME_ORDER : ClusteringCodec.readOrder(in));
      case 31 -> new RestoreSegments(in.text(), in.number(), CatalogCodec.readSegments(in));
      case 32 ->
          new ReplacePartitions(in.text(), in.map(BinaryDecoder::number, CatalogCodec::readLeaves));
      case 33 -> StatisticsCodec.readChange(in);
      case 34 -> new SetPreference(in.number(), in.text(), in.optional(BinaryDecoder::text));
      case 35 -> new Materialize(MaterializedViewCodec.readView(in, 1)); // Format 1.
      case 36 -> new Dematerialize(in.text());
      case 37 -> new SetRefreshPolicy(in.text(), MaterializedViewCodec.readPolicy(in));
      case 38 -> MaterializedViewCodec.readPutViewPartitions(in);
      case 39 ->
          new KeepViewPartitions(
              in.number(), in.number(), Set.copyOf(in.list(BinaryDecoder::number)));
      case 40 ->
          new CommentView(
              in.text(),
              in.optional(BinaryDecoder::text),
              in.map(BinaryDecoder::text, BinaryDecoder::text));
      case 41 -> new SetIndexFiles(in.text(), readIndexFiles(in));
      case 42 ->
          new UpdateColumns(
              in.text(),
              in.map(
                  BinaryDecoder::number,
                  same -> same.map(BinaryDecoder::text, ChangeCodec::readUpdate)));
      case 50 -> new Materialize(MaterializedViewCodec.readView(in, in.integer()));
      case 60 -> new SetClustering(in.text(), ClusteringCodec.readClustering(in));
      default -> throw new IllegalArgumentException("unknown change " + tag);
    };
  }

  private static void writeUpdate(BinaryEncoder out, UpdateColumns.Update update) {
    out.rows(update.rows());
    out.map(update.columns(), BinaryEncoder::integer, CatalogCodec::writeSegmentColumn);
  }

  private static UpdateColumns.Update readUpdate(BinaryDecoder in) {
    return new UpdateColumns.Update(
        in.rows(), in.map(BinaryDecoder::integer, CatalogCodec::readSegmentColumn));
  }

  private static void writeIndexFiles(
      BinaryEncoder out, Map<String, Map<Integer, DataFile>> files) {
    out.map(
        files,
        BinaryEncoder::text,
        (same, byColumn) -> same.map(byColumn, BinaryEncoder::integer, CatalogCodec::writeFile));
  }

  private static Map<String, Map<Integer, DataFile>> readIndexFiles(BinaryDecoder in) {
    return in.map(
        BinaryDecoder::text, same -> same.map(BinaryDecoder::integer, CatalogCodec::readFile));
  }
}
