package dev.coppice.storage.transaction.log;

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
import dev.coppice.storage.catalog.change.ViewChange.CommentView;
import dev.coppice.storage.catalog.change.ViewChange.CreateView;
import dev.coppice.storage.catalog.change.ViewChange.DropView;
import dev.coppice.storage.catalog.change.WholeTableChange.CreateTable;
import dev.coppice.storage.catalog.change.WholeTableChange.DropTable;
import dev.coppice.storage.catalog.change.WholeTableChange.RenameTable;
import dev.coppice.storage.catalog.change.WholeTableChange.TruncateTable;
import dev.coppice.storage.file.DataFile;
import dev.coppice.storage.format.codec.BinaryDecoder;
import dev.coppice.storage.format.codec.BinaryEncoder;
import dev.coppice.storage.format.codec.ValueCodec;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.BiConsumer;
import java.util.function.Function;
import java.util.function.Predicate;

/** The bytes of a change: a number for its kind, then its fields. A number is never used again. */
final class ChangeCodec {
  private record Form<C extends Change>(
      int number,
      Class<C> type,
      BiConsumer<BinaryEncoder, C> writer,
      Function<BinaryDecoder, C> reader) {
    void write(BinaryEncoder out, Change change) {
      out.number(number);
      writer.accept(out, type.cast(change));
    }
  }

  private static final List<Form<?>> FORMS =
      List.of(
          new Form<>(
              1,
              CreateTable.class,
              (out, create) -> CatalogCodec.writeTable(out, create.table()),
              in -> new CreateTable(CatalogCodec.readTable(in))),
          new Form<>(
              2,
              DropTable.class,
              (out, drop) -> out.text(drop.table()),
              in -> new DropTable(in.text())),
          new Form<>(
              3, CreateIndex.class, ChangeCodec::writeCreateIndex, ChangeCodec::readCreateIndex),
          new Form<>(
              4,
              DropIndex.class,
              (out, drop) -> {
                out.text(drop.index());
                out.number(drop.definitionVersion());
              },
              in -> new DropIndex(in.text(), in.number())),
          new Form<>(
              5,
              AppendRows.class,
              (out, append) -> {
                out.text(append.table());
                out.map(append.segments(), BinaryEncoder::number, CatalogCodec::writeSegments);
              },
              in ->
                  new AppendRows(
                      in.text(), in.map(BinaryDecoder::number, CatalogCodec::readSegments))),
          new Form<>(
              6,
              AddPartition.class,
              (out, add) -> {
                out.text(add.table());
                out.optional(add.into(), BinaryEncoder::text);
                out.list(add.leaves(), CatalogCodec::writePartition);
                out.number(add.firstId());
              },
              in ->
                  new AddPartition(
                      in.text(),
                      in.optional(BinaryDecoder::text),
                      in.list(CatalogCodec::readPartition),
                      in.number())),
          new Form<>(
              7,
              DropPartition.class,
              (out, drop) -> {
                out.text(drop.table());
                out.text(drop.partition());
              },
              in -> new DropPartition(in.text(), in.text())),
          new Form<>(
              8, ExchangePartition.class, ChangeCodec::writeExchange, ChangeCodec::readExchange),
          new Form<>(
              9,
              DeleteRows.class,
              (out, delete) -> {
                out.text(delete.table());
                out.map(
                    delete.rows(),
                    BinaryEncoder::number,
                    (same, bySegment) ->
                        same.map(bySegment, BinaryEncoder::text, BinaryEncoder::rows));
              },
              in ->
                  new DeleteRows(
                      in.text(),
                      in.map(
                          BinaryDecoder::number,
                          same -> same.map(BinaryDecoder::text, BinaryDecoder::rows)))),
          new Form<>(
              10,
              TruncateTable.class,
              (out, truncate) -> {
                out.text(truncate.table());
                out.number(truncate.firstId());
              },
              in -> new TruncateTable(in.text(), in.number())),
          new Form<>(
              11,
              RequireUnchanged.class,
              (out, guard) -> {
                out.text(guard.table());
                out.text(guard.against().name());
                out.list(guard.partitions(), BinaryEncoder::number);
              },
              in ->
                  new RequireUnchanged(
                      in.text(),
                      RequireUnchanged.Against.valueOf(in.text()),
                      Set.copyOf(in.list(BinaryDecoder::number)))),
          new Form<>(
              12,
              RedefineTable.class,
              (out, redefine) -> {
                out.text(redefine.table());
                out.number(redefine.definitionVersion());
                out.list(redefine.columns(), DefinitionCodec::writeColumn);
                out.list(redefine.constraints(), DefinitionCodec::writeConstraint);
                out.optional(redefine.comment(), BinaryEncoder::text);
              },
              in ->
                  new RedefineTable(
                      in.text(),
                      in.number(),
                      in.list(DefinitionCodec::readColumn),
                      in.list(DefinitionCodec::readConstraint),
                      in.optional(BinaryDecoder::text))),
          new Form<>(
              13,
              AddColumn.class,
              (out, add) -> {
                out.text(add.table());
                out.number(add.definitionVersion());
                DefinitionCodec.writeColumn(out, add.column());
                out.optional(add.value(), ValueCodec::write);
                CatalogCodec.writeStatistics(out, add.statistics());
              },
              in ->
                  new AddColumn(
                      in.text(),
                      in.number(),
                      DefinitionCodec.readColumn(in),
                      in.optional(ValueCodec::read),
                      CatalogCodec.readStatistics(in))),
          new Form<>(
              14,
              DropColumn.class,
              (out, drop) -> {
                out.text(drop.table());
                out.number(drop.definitionVersion());
                out.number(drop.position());
              },
              in -> new DropColumn(in.text(), in.number(), in.integer())),
          new Form<>(
              15,
              RenameTable.class,
              (out, rename) -> {
                out.text(rename.table());
                out.number(rename.definitionVersion());
                out.text(rename.newName());
              },
              in -> new RenameTable(in.text(), in.number(), in.text())),
          new Form<>(
              16,
              CreateSchema.class,
              (out, create) -> out.text(create.schema()),
              in -> new CreateSchema(in.text())),
          new Form<>(
              17,
              DropSchema.class,
              (out, drop) -> out.text(drop.schema()),
              in -> new DropSchema(in.text())),
          new Form<>(
              18,
              CreateView.class,
              (out, create) -> DefinitionCodec.writeView(out, create.view()),
              in -> new CreateView(DefinitionCodec.readView(in))),
          new Form<>(
              19,
              DropView.class,
              (out, drop) -> out.text(drop.view()),
              in -> new DropView(in.text())),
          new Form<>(
              20,
              CreateSequence.class,
              (out, create) -> DefinitionCodec.writeSequence(out, create.sequence()),
              in -> new CreateSequence(DefinitionCodec.readSequence(in))),
          new Form<>(
              21,
              DropSequence.class,
              (out, drop) -> out.text(drop.sequence()),
              in -> new DropSequence(in.text())),
          new Form<>(
              22,
              ReserveValues.class,
              (out, reserve) -> {
                out.number(reserve.sequenceId());
                out.number(reserve.upTo());
              },
              in -> new ReserveValues(in.number(), in.number())),
          new Form<>(
              30,
              MergeSegments.class,
              (out, merge) -> {
                out.text(merge.table());
                out.number(merge.partitionId());
                out.list(merge.inputs(), BinaryEncoder::text);
                CatalogCodec.writeSegments(out, merge.outputs());
              },
              in ->
                  new MergeSegments(
                      in.text(),
                      in.number(),
                      in.list(BinaryDecoder::text),
                      CatalogCodec.readSegments(in))),
          new Form<>(
              31,
              RestoreSegments.class,
              (out, restore) -> {
                out.text(restore.table());
                out.number(restore.partitionId());
                CatalogCodec.writeSegments(out, restore.segments());
              },
              in -> new RestoreSegments(in.text(), in.number(), CatalogCodec.readSegments(in))),
          new Form<>(
              32,
              ReplacePartitions.class,
              (out, replace) -> {
                out.text(replace.table());
                out.map(
                    replace.successors(),
                    BinaryEncoder::number,
                    (same, leaves) -> same.list(leaves, CatalogCodec::writePartition));
              },
              in ->
                  new ReplacePartitions(
                      in.text(),
                      in.map(
                          BinaryDecoder::number, same -> same.list(CatalogCodec::readPartition)))),
          new Form<>(
              33,
              SetStatistics.class,
              StatisticsCodec::writeSetGathered,
              StatisticsCodec::readSetGathered),
          new Form<>(
              34,
              SetPreference.class,
              StatisticsCodec::writeSetPreference,
              StatisticsCodec::readSetPreference),
          new Form<>(
              50,
              Materialize.class,
              (out, make) -> MaterializedViewCodec.writeView(out, make.view()),
              in -> new Materialize(MaterializedViewCodec.readView(in, in.integer()))),
          // Format 1's, without a revision. It is only read, as a change takes its first form.
          new Form<>(
              35,
              Materialize.class,
              (out, make) -> {},
              in -> new Materialize(MaterializedViewCodec.readView(in, 1))),
          new Form<>(
              36,
              Dematerialize.class,
              (out, drop) -> out.text(drop.view()),
              in -> new Dematerialize(in.text())),
          new Form<>(
              37,
              SetRefreshPolicy.class,
              (out, set) -> {
                out.text(set.view());
                MaterializedViewCodec.writePolicy(out, set.policy());
              },
              in -> new SetRefreshPolicy(in.text(), MaterializedViewCodec.readPolicy(in))),
          new Form<>(
              38,
              PutViewPartitions.class,
              MaterializedViewCodec::writePutViewPartitions,
              MaterializedViewCodec::readPutViewPartitions),
          new Form<>(
              39,
              KeepViewPartitions.class,
              MaterializedViewCodec::writeCarryViewPartitions,
              MaterializedViewCodec::readCarryViewPartitions),
          new Form<>(
              40,
              CommentView.class,
              (out, comment) -> {
                out.text(comment.view());
                out.optional(comment.comment(), BinaryEncoder::text);
                out.map(comment.columnComments(), BinaryEncoder::text, BinaryEncoder::text);
              },
              in ->
                  new CommentView(
                      in.text(),
                      in.optional(BinaryDecoder::text),
                      in.map(BinaryDecoder::text, BinaryDecoder::text))),
          new Form<>(
              41,
              SetIndexFiles.class,
              (out, set) -> {
                out.text(set.table());
                writeIndexFiles(out, set.files());
              },
              in -> new SetIndexFiles(in.text(), readIndexFiles(in))),
          new Form<>(
              23,
              MakePartitions.class,
              (out, make) -> {
                out.text(make.table());
                out.list(make.bounds(), PartitionCodec::writeBound);
                out.number(make.dataVersion());
              },
              in -> new MakePartitions(in.text(), in.list(PartitionCodec::readBound), in.number())),
          new Form<>(
              24,
              SetInterval.class,
              (out, set) -> {
                out.text(set.table());
                out.optional(set.interval(), PartitionCodec::writeInterval);
              },
              in -> new SetInterval(in.text(), in.optional(PartitionCodec::readInterval))));

  private ChangeCodec() {}

  static void write(BinaryEncoder out, Change change) {
    find(form -> form.type().isInstance(change)).write(out, change);
  }

  static Change read(BinaryDecoder in) {
    int number = in.integer();
    return find(form -> form.number() == number).reader().apply(in);
  }

  private static Form<?> find(Predicate<Form<?>> wanted) {
    return FORMS.stream().filter(wanted).findFirst().orElseThrow();
  }

  private static void writeCreateIndex(BinaryEncoder out, CreateIndex create) {
    out.text(create.table());
    CatalogCodec.writeIndex(out, create.index());
    out.number(create.definitionVersion());
    writeIndexFiles(out, create.files());
  }

  private static void writeIndexFiles(
      BinaryEncoder out, Map<String, Map<Integer, DataFile>> files) {
    out.map(
        files,
        BinaryEncoder::text,
        (same, byColumn) -> same.map(byColumn, BinaryEncoder::integer, CatalogCodec::writeFile));
  }

  private static CreateIndex readCreateIndex(BinaryDecoder in) {
    return new CreateIndex(in.text(), CatalogCodec.readIndex(in), in.number(), readIndexFiles(in));
  }

  private static Map<String, Map<Integer, DataFile>> readIndexFiles(BinaryDecoder in) {
    return in.map(
        BinaryDecoder::text, same -> same.map(BinaryDecoder::integer, CatalogCodec::readFile));
  }

  private static void writeExchange(BinaryEncoder out, ExchangePartition exchange) {
    out.text(exchange.table());
    out.text(exchange.partition());
    out.text(exchange.otherTable());
    out.optional(exchange.otherPartition(), BinaryEncoder::text);
    out.number(exchange.newId());
    CatalogCodec.writeSegments(out, exchange.incoming());
    CatalogCodec.writeSegments(out, exchange.outgoing());
  }

  private static ExchangePartition readExchange(BinaryDecoder in) {
    return new ExchangePartition(
        in.text(),
        in.text(),
        in.text(),
        in.optional(BinaryDecoder::text),
        in.number(),
        CatalogCodec.readSegments(in),
        CatalogCodec.readSegments(in));
  }
}
