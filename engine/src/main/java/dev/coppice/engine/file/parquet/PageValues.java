package dev.coppice.engine.file.parquet;

import static java.util.Objects.requireNonNull;

import dev.coppice.engine.file.codec.ByteSource;
import dev.coppice.engine.file.typed.InputFile;
import dev.coppice.engine.file.typed.LogicalTypeDecoder;
import dev.coppice.storage.core.vector.TextArray;
import dev.coppice.storage.core.vector.TextBuilder;
import dev.coppice.storage.core.vector.Vector;
import java.nio.ByteBuffer;
import java.util.Arrays;
import org.apache.parquet.format.Encoding;
import org.apache.parquet.format.Type;
import org.jspecify.annotations.Nullable;

/** The values of a page that are not NULL, decoded as they are asked for. */
interface PageValues {
  Vector next(int count);

  static PageValues of(
      Encoding encoding,
      ByteBuffer page,
      ParquetColumn column,
      @Nullable Vector dictionary,
      InputFile file) {
    return switch (encoding) {
      case PLAIN -> plain(page, column);
      case PLAIN_DICTIONARY, RLE_DICTIONARY -> coded(page, requireNonNull(dictionary));
      case RLE -> truths(new RleDecoder(ByteSource.take(page, page.getInt()), 1), column);
      case BYTE_STREAM_SPLIT -> plain(interleaved(page, column.width()), column);
      case DELTA_BINARY_PACKED -> deltas(page, column);
      case DELTA_LENGTH_BYTE_ARRAY, DELTA_BYTE_ARRAY ->
          new DeltaStrings(page, encoding == Encoding.DELTA_BYTE_ARRAY, column, file);
      case BIT_PACKED -> throw file.unsupported(column.name(), "the encoding " + encoding);
    };
  }

  static PageValues plain(ByteBuffer page, ParquetColumn column) {
    LogicalTypeDecoder decoder = column.decoder();
    int width = column.width();
    if (column.stored() == Type.BOOLEAN) {
      return truths(RleDecoder.ofBits(page), column);
    } else if (column.stored() == Type.BYTE_ARRAY) {
      return count -> decoder.of(strings(page, count));
    } else if (column.hasNumbers()) {
      return count -> decoder.ofNumbers(page, width, count);
    }
    return count ->
        decoder.ofFixed(ByteSource.take(page, Math.multiplyExact(width, count)), width, count);
  }

  /** Each has its length before it. */
  private static TextArray strings(ByteBuffer page, int count) {
    TextBuilder texts = new TextBuilder(count);
    for (int at = 0; at < count; at++) {
      int length = page.getInt();
      ByteSource.require(length >= 0 && length <= page.remaining());
      int start = page.arrayOffset() + page.position();
      texts.append(page.array(), start, start + length);
      texts.endEntry();
      page.position(page.position() + length);
    }
    return texts.build();
  }

  private static PageValues truths(RleDecoder bits, ParquetColumn column) {
    ByteSource.require(column.stored() == Type.BOOLEAN);
    return count -> column.decoder().of(Arrays.stream(bits.next(count)).asLongStream().toArray());
  }

  private static PageValues coded(ByteBuffer page, Vector dictionary) {
    int width = page.get();
    RleDecoder codes = new RleDecoder(page, width);
    return count -> dictionary.take(codes.next(count), count);
  }

  private static PageValues deltas(ByteBuffer page, ParquetColumn column) {
    ByteSource.require(column.hasNumbers());
    DeltaDecoder numbers = new DeltaDecoder(page, column.width() == Integer.BYTES);
    return count -> column.decoder().of(numbers.next(count));
  }

  /** The page has the first bytes of all values, then the second, and so on. */
  private static ByteBuffer interleaved(ByteBuffer page, int width) {
    byte[] plain = new byte[page.remaining()];
    for (int place = 0; place < width; place++) {
      for (int at = place; at < plain.length; at += width) {
        plain[at] = page.get();
      }
    }
    return ByteSource.wrap(plain);
  }
}
