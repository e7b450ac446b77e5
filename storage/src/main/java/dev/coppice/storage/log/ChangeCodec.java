package dev.coppice.storage.log;

import dev.coppice.storage.catalog.AddPartition;
import dev.coppice.storage.catalog.Append;
import dev.coppice.storage.catalog.Change;
import dev.coppice.storage.catalog.CreateIndex;
import dev.coppice.storage.catalog.CreateTable;
import dev.coppice.storage.catalog.DropIndex;
import dev.coppice.storage.catalog.DropPartition;
import dev.coppice.storage.catalog.DropTable;
import dev.coppice.storage.catalog.ExchangePartition;
import java.util.List;
import java.util.function.BiConsumer;
import java.util.function.Function;
import java.util.function.Predicate;

/** The bytes of a change: a number for its kind, then its fields. A number is never used again. */
final class ChangeCodec {
  private record Form<C extends Change>(
      int number, Class<C> type, BiConsumer<Encoder, C> writer, Function<Decoder, C> reader) {
    void write(Encoder out, Change change) {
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
              Append.class,
              (out, append) -> {
                out.text(append.table());
                out.map(append.segments(), Encoder::number, CatalogCodec::writeSegments);
              },
              in -> new Append(in.text(), in.map(Decoder::number, CatalogCodec::readSegments))),
          new Form<>(
              6,
              AddPartition.class,
              (out, add) -> {
                out.text(add.table());
                CatalogCodec.writePartition(out, add.partition());
              },
              in -> new AddPartition(in.text(), CatalogCodec.readPartition(in))),
          new Form<>(
              7,
              DropPartition.class,
              (out, drop) -> {
                out.text(drop.table());
                out.text(drop.partition());
              },
              in -> new DropPartition(in.text(), in.text())),
          new Form<>(
              8, ExchangePartition.class, ChangeCodec::writeExchange, ChangeCodec::readExchange));

  private ChangeCodec() {}

  static void write(Encoder out, Change change) {
    find(form -> form.type().isInstance(change)).write(out, change);
  }

  static Change read(Decoder in) {
    int number = in.integer();
    return find(form -> form.number() == number).reader().apply(in);
  }

  private static Form<?> find(Predicate<Form<?>> wanted) {
    return FORMS.stream().filter(wanted).findFirst().orElseThrow();
  }

  private static void writeCreateIndex(Encoder out, CreateIndex create) {
    out.text(create.table());
    CatalogCodec.writeIndex(out, create.index());
    out.number(create.definitionVersion());
    out.map(
        create.files(),
        Encoder::text,
        (same, byColumn) -> same.map(byColumn, Encoder::integer, CatalogCodec::writeFile));
  }

  private static CreateIndex readCreateIndex(Decoder in) {
    return new CreateIndex(
        in.text(),
        CatalogCodec.readIndex(in),
        in.number(),
        in.map(Decoder::text, same -> same.map(Decoder::integer, CatalogCodec::readFile)));
  }

  private static void writeExchange(Encoder out, ExchangePartition exchange) {
    out.text(exchange.table());
    out.text(exchange.partition());
    out.text(exchange.plainTable());
    out.number(exchange.newId());
    CatalogCodec.writeSegments(out, exchange.incoming());
    CatalogCodec.writeSegments(out, exchange.outgoing());
  }

  private static ExchangePartition readExchange(Decoder in) {
    return new ExchangePartition(
        in.text(),
        in.text(),
        in.text(),
        in.number(),
        CatalogCodec.readSegments(in),
        CatalogCodec.readSegments(in));
  }
}
