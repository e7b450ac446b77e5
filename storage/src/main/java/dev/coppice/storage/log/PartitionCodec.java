package dev.coppice.storage.log;

import dev.coppice.storage.catalog.Heading;
import dev.coppice.storage.catalog.Partitioning;
import dev.coppice.storage.codec.Decoder;
import dev.coppice.storage.codec.Encoder;
import dev.coppice.storage.codec.ValueCodec;
import dev.coppice.storage.partition.Bound;
import dev.coppice.storage.partition.Interval;
import dev.coppice.storage.partition.Method;
import dev.coppice.storage.partition.Scheme;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The bytes of partitioning schemes, bounds and leaves. */
final class PartitionCodec {
  private PartitionCodec() {}

  static void writePartitioning(Encoder out, Partitioning partitioning) {
    writeScheme(out, partitioning.scheme());
    out.optional(partitioning.subscheme(), PartitionCodec::writeScheme);
    out.list(partitioning.template(), PartitionCodec::writeHeading);
  }

  static Partitioning readPartitioning(Decoder in) {
    return new Partitioning(
        readScheme(in),
        in.optional(PartitionCodec::readScheme),
        in.list(PartitionCodec::readHeading));
  }

  private static void writeScheme(Encoder out, Scheme scheme) {
    out.text(scheme.method().name());
    out.list(scheme.columns(), Encoder::integer);
    out.optional(scheme.interval(), PartitionCodec::writeInterval);
    out.flag(scheme.automatic());
  }

  private static Scheme readScheme(Decoder in) {
    return new Scheme(
        Method.valueOf(in.text()),
        in.list(Decoder::integer),
        in.optional(PartitionCodec::readInterval),
        in.flag());
  }

  static void writeInterval(Encoder out, Interval interval) {
    out.text(interval.amount().toString());
    out.text(interval.unit().name());
  }

  static Interval readInterval(Decoder in) {
    return new Interval(new BigDecimal(in.text()), Interval.Unit.valueOf(in.text()));
  }

  static void writeHeading(Encoder out, Heading heading) {
    out.text(heading.name());
    writeBound(out, heading.bound());
  }

  static Heading readHeading(Decoder in) {
    return new Heading(in.text(), readBound(in));
  }

  static void writeBound(Encoder out, Bound bound) {
    if (bound instanceof Bound.Below below) {
      out.tag('R');
      out.list(below.limit(), ValueCodec::write);
    } else if (bound instanceof Bound.Slot slot) {
      out.tag('I');
      ValueCodec.write(out, slot.low());
      ValueCodec.write(out, slot.high());
    } else if (bound instanceof Bound.Among among) {
      out.tag('L');
      out.list(among.keys(), PartitionCodec::writeKey);
    } else {
      out.tag('H');
    }
  }

  static Bound readBound(Decoder in) {
    char tag = in.tag();
    return switch (tag) {
      case 'R' -> new Bound.Below(in.list(ValueCodec::read));
      case 'I' -> new Bound.Slot(ValueCodec.read(in), ValueCodec.read(in));
      case 'L' -> new Bound.Among(in.list(PartitionCodec::readKey));
      case 'H' -> Bound.BUCKET;
      default -> throw new IllegalArgumentException("unknown bound " + tag);
    };
  }

  private static void writeKey(Encoder out, List<@Nullable Object> key) {
    out.number(key.size());
    key.forEach(value -> out.optional(value, ValueCodec::write));
  }

  private static List<@Nullable Object> readKey(Decoder in) {
    List<@Nullable Object> key = new ArrayList<>();
    for (int left = in.integer(); left > 0; left--) {
      key.add(in.optional(ValueCodec::read));
    }
    return key;
  }
}
