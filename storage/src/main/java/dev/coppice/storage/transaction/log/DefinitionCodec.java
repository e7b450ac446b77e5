package dev.coppice.storage.transaction.log;

import dev.coppice.storage.catalog.Sequence;
import dev.coppice.storage.catalog.View;
import dev.coppice.storage.catalog.table.Column;
import dev.coppice.storage.catalog.table.Constraint;
import dev.coppice.storage.catalog.table.Identity;
import dev.coppice.storage.core.type.DataType;
import dev.coppice.storage.core.type.TypeKind;
import dev.coppice.storage.format.codec.BinaryDecoder;
import dev.coppice.storage.format.codec.BinaryEncoder;
import java.util.List;
import java.util.Map;

/** The bytes of columns, constraints, views and sequences: their fields, in order. */
final class DefinitionCodec {
  /** The kind of a NUMBER with a fixed scale, as a materialized view's quotients have. */
  private static final String SCALED_NUMBER = "SCALED_NUMBER";

  private DefinitionCodec() {}

  static void writeType(BinaryEncoder out, DataType type) {
    out.text(
        type.kind() == TypeKind.NUMBER && !type.isFloating() ? SCALED_NUMBER : type.kind().name());
    out.number(type.precision());
    out.number(type.scale());
  }

  static DataType readType(BinaryDecoder in) {
    String name = in.text();
    DataType type =
        new DataType(
            name.equals(SCALED_NUMBER) ? TypeKind.NUMBER : TypeKind.valueOf(name),
            in.integer(),
            in.integer());
    // Format 1 gave each NUMBER a scale.
    return name.equals(TypeKind.NUMBER.name()) ? DataType.NUMBER : type;
  }

  static void writeColumn(BinaryEncoder out, Column column) {
    out.text(column.name());
    writeType(out, column.type());
    out.flag(column.nullable());
    out.optional(column.defaultValue(), BinaryEncoder::text);
    out.optional(column.identity(), DefinitionCodec::writeIdentity);
    out.optional(column.comment(), BinaryEncoder::text);
  }

  static Column readColumn(BinaryDecoder in) {
    return new Column(
        in.text(),
        readType(in),
        in.flag(),
        in.optional(BinaryDecoder::text),
        in.optional(DefinitionCodec::readIdentity),
        in.optional(BinaryDecoder::text));
  }

  private static void writeIdentity(BinaryEncoder out, Identity identity) {
    out.text(identity.generation().name()).text(identity.sequence());
  }

  private static Identity readIdentity(BinaryDecoder in) {
    return new Identity(Identity.Generation.valueOf(in.text()), in.text());
  }

  /** The name and the columns come first, then a tag for the kind, then the other fields. */
  static void writeConstraint(BinaryEncoder out, Constraint constraint) {
    out.text(constraint.name());
    out.list(constraint.columns(), BinaryEncoder::integer);
    if (constraint instanceof Constraint.Key key) {
      out.tag(key.primary() ? 'P' : 'U');
    } else if (constraint instanceof Constraint.Check check) {
      out.tag('C');
      out.text(check.condition());
    } else if (constraint instanceof Constraint.ForeignKey key) {
      out.tag('R');
      out.text(key.parent());
      out.list(key.parentColumns(), BinaryEncoder::integer);
      out.text(key.onDelete().name());
    }
    out.flag(constraint.enforced());
  }

  static Constraint readConstraint(BinaryDecoder in) {
    String name = in.text();
    List<Integer> columns = in.list(BinaryDecoder::integer);
    char tag = in.tag();
    return switch (tag) {
      case 'P', 'U' -> new Constraint.Key(name, columns, tag == 'P', in.flag());
      case 'C' -> new Constraint.Check(name, columns, in.text(), in.flag());
      case 'R' ->
          new Constraint.ForeignKey(
              name,
              columns,
              in.text(),
              in.list(BinaryDecoder::integer),
              Constraint.OnDelete.valueOf(in.text()),
              in.flag());
      default -> throw new IllegalArgumentException("unknown constraint " + tag);
    };
  }

  static void writeView(BinaryEncoder out, View view) {
    out.text(view.name());
    out.text(view.text());
    out.texts(view.columns());
    out.texts(view.sourceColumns());
    out.map(view.tableColumns(), BinaryEncoder::text, BinaryEncoder::texts);
    out.text(view.schema());
    out.optional(view.comment(), BinaryEncoder::text);
    out.map(view.columnComments(), BinaryEncoder::text, BinaryEncoder::text);
  }

  static View readView(BinaryDecoder in) {
    return new View(
        in.text(),
        in.text(),
        in.texts(),
        in.texts(),
        Map.copyOf(in.map(BinaryDecoder::text, BinaryDecoder::texts)),
        in.text(),
        in.optional(BinaryDecoder::text),
        Map.copyOf(in.map(BinaryDecoder::text, BinaryDecoder::text)));
  }

  static void writeSequence(BinaryEncoder out, Sequence sequence) {
    out.number(sequence.id());
    out.text(sequence.name());
    out.number(sequence.start());
    out.number(sequence.increment());
    out.number(sequence.min());
    out.number(sequence.max());
    out.flag(sequence.cycle());
    out.number(sequence.cache());
  }

  static Sequence readSequence(BinaryDecoder in) {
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
