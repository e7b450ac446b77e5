package dev.coppice.storage.transaction.log;

import dev.coppice.storage.catalog.MaterializedView;
import dev.coppice.storage.catalog.RefreshPolicy;
import dev.coppice.storage.catalog.ViewLayout;
import dev.coppice.storage.catalog.ViewPartition;
import dev.coppice.storage.catalog.change.MaterializedViewChange.PutViewPartitions;
import dev.coppice.storage.format.codec.BinaryDecoder;
import dev.coppice.storage.format.codec.BinaryEncoder;
import dev.coppice.storage.format.codec.ValueCodec;
import java.time.LocalDateTime;

/** The bytes of materialized views and of the changes to them: their fields, in order. */
final class MaterializedViewCodec {
  private MaterializedViewCodec() {}

  static void writeView(BinaryEncoder out, MaterializedView view) {
    out.integer(view.layout().revision());
    out.number(view.id());
    out.text(view.name());
    writeLayout(out, view.layout());
    writePolicy(out, view.policy());
    out.optional(view.refreshed(), MaterializedViewCodec::writeRefreshed);
    out.map(
        view.viewPartitions(), BinaryEncoder::number, MaterializedViewCodec::writeViewPartition);
  }

  static MaterializedView readView(BinaryDecoder in, int revision) {
    return new MaterializedView(
        in.number(),
        in.text(),
        readLayout(in, revision),
        readPolicy(in),
        in.optional(MaterializedViewCodec::readRefreshed),
        in.map(BinaryDecoder::number, MaterializedViewCodec::readViewPartition));
  }

  static void writePutViewPartitions(BinaryEncoder out, PutViewPartitions put) {
    out.number(put.viewId());
    out.optional(put.refreshed(), MaterializedViewCodec::writeRefreshed);
    out.map(put.viewPartitions(), BinaryEncoder::number, MaterializedViewCodec::writeViewPartition);
  }

  static PutViewPartitions readPutViewPartitions(BinaryDecoder in) {
    return new PutViewPartitions(
        in.number(),
        in.optional(MaterializedViewCodec::readRefreshed),
        in.map(BinaryDecoder::number, MaterializedViewCodec::readViewPartition));
  }

  static void writePolicy(BinaryEncoder out, RefreshPolicy policy) {
    out.text(policy.method().name());
    out.text(policy.mode().name());
    out.flag(policy.deferred());
    out.flag(policy.rewrites());
  }

  static RefreshPolicy readPolicy(BinaryDecoder in) {
    return new RefreshPolicy(
        RefreshPolicy.Method.valueOf(in.text()),
        RefreshPolicy.Mode.valueOf(in.text()),
        in.flag(),
        in.flag());
  }

  private static void writeLayout(BinaryEncoder out, ViewLayout layout) {
    out.list(layout.columns(), DefinitionCodec::writeColumn);
    out.optional(layout.fact(), BinaryEncoder::text);
    out.map(layout.factColumns(), BinaryEncoder::text, BinaryEncoder::integer);
    out.texts(layout.others());
    out.map(layout.needs(), BinaryEncoder::text, BinaryEncoder::texts);
    out.list(layout.orderedBy(), BinaryEncoder::integer);
  }

  private static ViewLayout readLayout(BinaryDecoder in, int revision) {
    return new ViewLayout(
        in.list(DefinitionCodec::readColumn),
        in.optional(BinaryDecoder::text),
        in.map(BinaryDecoder::text, BinaryDecoder::integer),
        in.texts(),
        in.map(BinaryDecoder::text, BinaryDecoder::texts),
        in.list(BinaryDecoder::integer),
        revision);
  }

  private static void writeRefreshed(BinaryEncoder out, MaterializedView.Refreshed refreshed) {
    ValueCodec.write(out, refreshed.time());
    out.flag(refreshed.complete());
  }

  private static MaterializedView.Refreshed readRefreshed(BinaryDecoder in) {
    return new MaterializedView.Refreshed((LocalDateTime) ValueCodec.read(in), in.flag());
  }

  private static void writeViewPartition(BinaryEncoder out, ViewPartition viewPartition) {
    out.number(viewPartition.id());
    out.number(viewPartition.dataVersion());
    out.number(viewPartition.stamp());
    out.flag(viewPartition.lossless());
    CatalogCodec.writeSegments(out, viewPartition.segments());
  }

  private static ViewPartition readViewPartition(BinaryDecoder in) {
    return new ViewPartition(
        in.number(), in.number(), in.number(), in.flag(), CatalogCodec.readSegments(in));
  }
}
