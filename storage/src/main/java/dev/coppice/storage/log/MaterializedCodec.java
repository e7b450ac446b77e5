package dev.coppice.storage.log;

import dev.coppice.storage.catalog.CarryShares;
import dev.coppice.storage.catalog.MaterializedView;
import dev.coppice.storage.catalog.PutShares;
import dev.coppice.storage.catalog.RefreshPolicy;
import dev.coppice.storage.catalog.Share;
import dev.coppice.storage.catalog.ViewLayout;
import dev.coppice.storage.codec.Decoder;
import dev.coppice.storage.codec.Encoder;
import dev.coppice.storage.codec.ValueCodec;
import java.time.LocalDateTime;
import java.util.Set;

/** The bytes of materialized views and of the changes to them: their fields, in order. */
final class MaterializedCodec {
  private MaterializedCodec() {}

  static void writeView(Encoder out, MaterializedView view) {
    out.integer(view.layout().revision());
    out.number(view.id());
    out.text(view.name());
    writeLayout(out, view.layout());
    writePolicy(out, view.policy());
    out.optional(view.refreshed(), MaterializedCodec::writeRefreshed);
    out.map(view.shares(), Encoder::number, MaterializedCodec::writeShare);
  }

  static MaterializedView readView(Decoder in, int revision) {
    return new MaterializedView(
        in.number(),
        in.text(),
        readLayout(in, revision),
        readPolicy(in),
        in.optional(MaterializedCodec::readRefreshed),
        in.map(Decoder::number, MaterializedCodec::readShare));
  }

  static void writePutShares(Encoder out, PutShares put) {
    out.number(put.viewId());
    out.optional(put.refreshed(), MaterializedCodec::writeRefreshed);
    out.map(put.shares(), Encoder::number, MaterializedCodec::writeShare);
  }

  static PutShares readPutShares(Decoder in) {
    return new PutShares(
        in.number(),
        in.optional(MaterializedCodec::readRefreshed),
        in.map(Decoder::number, MaterializedCodec::readShare));
  }

  static void writeCarryShares(Encoder out, CarryShares carry) {
    out.number(carry.viewId());
    out.number(carry.difference());
    out.list(carry.shares(), Encoder::number);
  }

  static CarryShares readCarryShares(Decoder in) {
    return new CarryShares(in.number(), in.number(), Set.copyOf(in.list(Decoder::number)));
  }

  static void writePolicy(Encoder out, RefreshPolicy policy) {
    out.text(policy.method().name());
    out.text(policy.mode().name());
    out.flag(policy.deferred());
    out.flag(policy.rewrites());
  }

  static RefreshPolicy readPolicy(Decoder in) {
    return new RefreshPolicy(
        RefreshPolicy.Method.valueOf(in.text()),
        RefreshPolicy.Mode.valueOf(in.text()),
        in.flag(),
        in.flag());
  }

  private static void writeLayout(Encoder out, ViewLayout layout) {
    out.list(layout.columns(), DefinitionCodec::writeColumn);
    out.optional(layout.fact(), Encoder::text);
    out.map(layout.factColumns(), Encoder::text, Encoder::integer);
    out.list(layout.others(), Encoder::text);
    out.map(layout.needs(), Encoder::text, (same, columns) -> same.list(columns, Encoder::text));
    out.list(layout.orderedBy(), Encoder::integer);
  }

  private static ViewLayout readLayout(Decoder in, int revision) {
    return new ViewLayout(
        in.list(DefinitionCodec::readColumn),
        in.optional(Decoder::text),
        in.map(Decoder::text, Decoder::integer),
        in.list(Decoder::text),
        in.map(Decoder::text, same -> same.list(Decoder::text)),
        in.list(Decoder::integer),
        revision);
  }

  private static void writeRefreshed(Encoder out, MaterializedView.Refreshed refreshed) {
    ValueCodec.write(out, refreshed.time());
    out.flag(refreshed.complete());
  }

  private static MaterializedView.Refreshed readRefreshed(Decoder in) {
    return new MaterializedView.Refreshed((LocalDateTime) ValueCodec.read(in), in.flag());
  }

  private static void writeShare(Encoder out, Share share) {
    out.number(share.id());
    out.number(share.dataVersion());
    out.number(share.stamp());
    out.flag(share.lossless());
    CatalogCodec.writeSegments(out, share.segments());
  }

  private static Share readShare(Decoder in) {
    return new Share(
        in.number(), in.number(), in.number(), in.flag(), CatalogCodec.readSegments(in));
  }
}
