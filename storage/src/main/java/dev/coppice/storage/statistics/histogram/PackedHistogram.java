package dev.coppice.storage.statistics.histogram;

import dev.coppice.storage.format.codec.BinaryDecoder;
import dev.coppice.storage.format.codec.BinaryEncoder;
import dev.coppice.storage.format.codec.ValueCodec;
import java.nio.ByteBuffer;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** A histogram in a few bytes a bucket, which is how the catalog holds those of all leaves. */
public final class PackedHistogram {
  private final byte[] bytes;

  /** A histogram from what {@link #toBytes} returned. */
  public PackedHistogram(byte[] bytes) {
    this.bytes = bytes.clone();
  }

  /** Counts are rounded, in a way that keeps their sum. */
  public static PackedHistogram of(Histogram histogram) {
    BinaryEncoder out = new BinaryEncoder();
    out.number(Math.round(histogram.nulls()));
    out.number(histogram.buckets().size());
    double roundingError = 0;
    for (Bucket bucket : histogram.buckets()) {
      long inside =
          bucket.inside() == 0 ? 0 : Math.max(0, Math.round(roundingError + bucket.inside()));
      roundingError += bucket.inside() - (double) inside;
      ValueCodec.write(out, bucket.end());
      out.number(inside);
      out.number(Math.round(bucket.atEnd()));
    }
    return new PackedHistogram(out.toBytes());
  }

  /** The rows that are NULL. */
  public long nulls() {
    return new BinaryDecoder(ByteBuffer.wrap(bytes)).number();
  }

  /** The histogram, with every count multiplied by a weight. */
  public Histogram unpack(double weight) {
    BinaryDecoder in = new BinaryDecoder(ByteBuffer.wrap(bytes));
    double nulls = weight * (double) in.number();
    return new Histogram(
        in.list(
            same ->
                new Bucket(
                    ValueCodec.read(same),
                    weight * (double) same.number(),
                    weight * (double) same.number())),
        nulls);
  }

  public int byteCount() {
    return bytes.length;
  }

  public byte[] toBytes() {
    return bytes.clone();
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof PackedHistogram packed && Arrays.equals(bytes, packed.bytes);
  }

  @Override
  public int hashCode() {
    return Arrays.hashCode(bytes);
  }
}
