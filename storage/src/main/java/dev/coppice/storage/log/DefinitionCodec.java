package dev.coppice.storage.log;

import dev.coppice.storage.catalog.Column;
import dev.coppice.storage.catalog.Constraint;
import dev.coppice.storage.catalog.Identity;
import dev.coppice.storage.catalog.Sequence;
import dev.coppice.storage.catalog.View;
import dev.coppice.storage.codec.Decoder;
import dev.coppice.storage.codec.Encoder;
import dev.coppice.storage.type.DataType;
import dev.coppice.storage.type.Kind;
import java.util.List;
import java.util.Map;

/** The bytes of columns, constraints, views and sequences: their fields, in order. */
final class DefinitionCodec {
  /** The kind of a NUMBER with a fixed scale, as a materialized view's quotients have. */
  private static final String SCALED_NUMBER = "SCALED_NUMBER";

  private DefinitionCodec() {}

  static void writeType(Encoder out, DataType type) {
    out.text(type.kind() == Kind.NUMBER && !type.isFloating() ? SCALED_NUMBER : type.kind().name());
    out.number(type.precision());
    out.number(type.scale());
  }

  static DataType readType(Decoder in) {
    String name = in.text();
    DataType type =
        new DataType(
            name.equals(SCALED_NUMBER) ? Kind.NUMBER : Kind.valueOf(name),
            in.integer(),
            in.integer());
    // Format 1 gave each NUMBER a scale.
    return name.equals(Kind.NUMBER.name()) ? DataType.NUMBER : type;
  }

  static void writeColumn(Encoder out, Column column) {
    out.text(column.name());
    writeType(out, column.type());
    out.flag(column.nullable());
    out.optional(column.defaultValue(), Encoder::text);
    out.optional(column.identity(), DefinitionCodec::writeIdentity);
    out.optional(column.comment(), Encoder::text);
  }

  static Column readColumn(Decoder in) {
    return new Column(
        in.text(),
        readType(in),
        in.flag(),
        in.optional(Decoder::text),
        in.optional(DefinitionCodec::readIdentity),
        in.optional(Decoder::text));
  }

  private static void writeIdentity(Encoder out, Identity identity) {
    out.text(identity.generation().name());
    out.text(identity.sequence());
  }

  private static Identity readIdentity(Decoder in) {
    return new Identity(Identity.Generation.valueOf(in.text()), in.text());
  }

  /** The name and the columns come first, then a tag for the kind, then the other fields. */
  static void writeConstraint(Encoder out, Constraint constraint) {
    out.text(constraint.name());
    out.list(constraint.columns(), Encoder::integer);
    if (constraint instanceof Constraint.Key key) {
      out.tag(key.primary() ? 'P' : 'U');
    } else if (constraint instanceof Constraint.Check check) {
      out.tag('C');
      out.text(check.condition());
    } else if (constraint instanceof Constraint.ForeignKey key) {
      out.tag('R');
      out.text(key.parent());
      out.list(key.parentColumns(), Encoder::integer);
      out.text(key.onDelete().name());
    }
    out.flag(constraint.enforced());
  }

  static Constraint readConstraint(Decoder in) {
    String name = in.text();
    List<Integer> columns = in.list(Decoder::integer);
    char tag = in.tag();
    return switch (tag) {
      case 'P', 'U' -> new Constraint.Key(name, columns, tag == 'P', in.flag());
      case 'C' -> new Constraint.Check(name, columns, in.text(), in.flag());
      case 'R' ->
          new Constraint.ForeignKey(
              name,
              columns,
              in.text(),
              in.list(Decoder::integer),
              Constraint.OnDelete.valueOf(in.text()),
              in.flag());
      default -> throw new IllegalArgumentException("unknown constraint " + tag);
    };
  }

  static void writeView(Encoder out, View view) {
    out.text(view.name());
    out.text(view.text());
    out.list(view.columns(), Encoder::text);
    out.list(view.sourceColumns(), Encoder::text);
    out.map(
        view.tableColumns(), Encoder::text, (same, columns) -> same.list(columns, Encoder::text));
    out.text(view.schema());
    out.optional(view.comment(), Encoder::text);
    out.map(view.columnComments(), Encoder::text, Encoder::text);
  }

  static View readView(Decoder in) {
    return new View(
        in.text(),
        in.text(),
        in.list(Decoder::text),
        in.list(Decoder::text),
        Map.copyOf(in.map(Decoder::text, same -> same.list(Decoder::text))),
        in.text(),
        in.optional(Decoder::text),
        Map.copyOf(in.map(Decoder::text, Decoder::text)));
  }

  static void writeSequence(Encoder out, Sequence sequence) {
    out.number(sequence.id());
    out.text(sequence.name());
    out.number(sequence.start());
    out.number(sequence.increment());
    out.number(sequence.min());
    out.number(sequence.max());
    out.flag(sequence.cycle());
    out.number(sequence.cache());
  }

  static Sequence readSequence(Decoder in) {
    return new Sequence(
        in.number(),
        in.text(),
        in.number(),
        in.number(),
        in.number(),
        in.number(),
        in.flag(),
        in.integer());
  }
}
