package dev.coppice.storage.transaction.log;

import dev.coppice.storage.catalog.table.PartitionHeader;
import dev.coppice.storage.catalog.table.Partitioning;
import dev.coppice.storage.format.codec.BinaryDecoder;
import dev.coppice.storage.format.codec.BinaryEncoder;
import dev.coppice.storage.format.codec.ValueCodec;
import dev.coppice.storage.partition.PartitionBound;
import dev.coppice.storage.partition.PartitionInterval;
import dev.coppice.storage.partition.PartitionMethod;
import dev.coppice.storage.partition.PartitionScheme;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The bytes of partitioning schemes, bounds and leaves. */
final class PartitionCodec {
  private PartitionCodec() {}

  static void writePartitioning(BinaryEncoder out, Partitioning partitioning) {
    writeScheme(out, partitioning.scheme());
    out.optional(partitioning.subscheme(), PartitionCodec::writeScheme);
    out.list(partitioning.template(), PartitionCodec::writeHeader);
  }

  static Partitioning readPartitioning(BinaryDecoder in) {
    return new Partitioning(
        readScheme(in),
        in.optional(PartitionCodec::readScheme),
        in.list(PartitionCodec::readHeader));
  }

  private static void writeScheme(BinaryEncoder out, PartitionScheme scheme) {
    out.text(scheme.method().name());
    out.list(scheme.columns(), BinaryEncoder::integer);
    out.optional(scheme.interval(), PartitionCodec::writeInterval);
    out.flag(scheme.automatic());
  }

  private static PartitionScheme readScheme(BinaryDecoder in) {
    return new PartitionScheme(
        PartitionMethod.valueOf(in.text()),
        in.list(BinaryDecoder::integer),
        in.optional(PartitionCodec::readInterval),
        in.flag());
  }

  static void writeInterval(BinaryEncoder out, PartitionInterval interval) {
    out.text(interval.amount().toString()).text(interval.unit().name());
  }

  static PartitionInterval readInterval(BinaryDecoder in) {
    return new PartitionInterval(
        new BigDecimal(in.text()), PartitionInterval.Unit.valueOf(in.text()));
  }

  static void writeHeader(BinaryEncoder out, PartitionHeader header) {
    out.text(header.name());
    writeBound(out, header.bound());
  }

  static PartitionHeader readHeader(BinaryDecoder in) {
    return new PartitionHeader(in.text(), readBound(in));
  }

  static void writeBound(BinaryEncoder out, PartitionBound bound) {
    if (bound instanceof PartitionBound.Below below) {
      out.tag('R');
      out.list(below.limit(), ValueCodec::write);
    } else if (bound instanceof PartitionBound.Slot slot) {
      out.tag('I');
      ValueCodec.write(out, slot.low());
      ValueCodec.write(out, slot.high());
    } else if (bound instanceof PartitionBound.Among among) {
      out.tag('L');
      out.list(among.keys(), PartitionCodec::writeKey);
    } else {
      out.tag('H');
    }
  }

  static PartitionBound readBound(BinaryDecoder in) {
    char tag = in.tag();
    return switch (tag) {
      case 'R' -> new PartitionBound.Below(in.list(ValueCodec::read));
      case 'I' -> new PartitionBound.Slot(ValueCodec.read(in), ValueCodec.read(in));
      case 'L' -> new PartitionBound.Among(in.list(PartitionCodec::readKey));
      case 'H' -> PartitionBound.BUCKET;
      default -> throw new IllegalArgumentException("unknown bound " + tag);
    };
  }

  private static void writeKey(BinaryEncoder out, List<@Nullable Object> key) {
    out.number(key.size());
    key.forEach(value -> out.optional(value, ValueCodec::write));
  }

  private static List<@Nullable Object> readKey(BinaryDecoder in) {
    List<@Nullable Object> key = new ArrayList<>();
    for (int left = in.integer(); left > 0; left--) {
      key.add(in.optional(ValueCodec::read));
    }
    return key;
  }
}
