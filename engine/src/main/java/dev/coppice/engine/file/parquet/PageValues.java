package dev.coppice.engine.file.parquet;

import dev.coppice.engine.file.codec.ByteSource;
import dev.coppice.engine.file.typed.InputFile;
import dev.coppice.engine.file.typed.LogicalTypeDecoder;
import dev.coppice.storage.core.vector.LittleEndian;
import dev.coppice.storage.core.vector.TextVector;
import dev.coppice.storage.core.vector.Vector;
import java.nio.ByteBuffer;
import org.apache.parquet.format.Encoding;
import org.apache.parquet.format.Type;

/** The values of a page that are not NULL, decoded as they are asked for. */
interface PageValues {

  Vector next(int count);

  /** Passes so many, and gives those at some ascending places among them. */
  default Vector next(int count, int[] picks) {
    return next(count).take(picks, picks.length);
  }

  default void skip(int count) {
    if (count > 0) {
      next(count);
    }
  }

  /** For an encoding without a dictionary. */
  static PageValues of(Encoding encoding, Page page, ParquetColumn column, InputFile file) {
    return switch (encoding) {
      case PLAIN -> plain(page, column);
      case RLE -> truths(new RleDecoder(page.takeCounted(), 1), column);
      case BYTE_STREAM_SPLIT -> plain(new Page(interleaved(page.rest(), column.width())), column);
      case DELTA_BINARY_PACKED -> deltas(page.rest(), column);
      case DELTA_LENGTH_BYTE_ARRAY, DELTA_BYTE_ARRAY ->
          new DeltaStrings(page.rest(), encoding == Encoding.DELTA_BYTE_ARRAY, column, file);
      default -> throw file.unsupported(column.name(), "the encoding " + encoding);
    };
  }

  static PageValues plain(Page page, ParquetColumn column) {
    if (column.stored() == Type.BOOLEAN) {
      return truths(RleDecoder.ofBits(page.rest()), column);
    }
    return column.stored() == Type.BYTE_ARRAY
        ? new Strings(page, column.decoder())
        : new Fixed(page, column);
  }

  static PageValues coded(Page page, Vector dictionary) {
    int width = page.take(1).get();
    return new Codes(new RleDecoder(page.rest(), width), dictionary);
  }

  /** Values of one width, laid end to end. */
  record Fixed(Page page, ParquetColumn column) implements PageValues {
    @Override
    public Vector next(int count) {
      return decode(slots(count), count);
    }

    @Override
    public Vector next(int count, int[] picks) {
      ByteBuffer slots = slots(count);
      int width = column.width();
      byte[] picked = new byte[width * picks.length + Long.BYTES];
      for (int at = 0; at < picks.length; at++) {
        int from = slots.arrayOffset() + width * picks[at];
        if (width <= Long.BYTES) {
          LittleEndian.set(picked, width * at, LittleEndian.getPadded(slots.array(), from));
        } else {
          System.arraycopy(slots.array(), from, picked, width * at, width);
        }
      }
      return decode(ByteSource.wrap(picked), picks.length);
    }

    @Override
    public void skip(int count) {
      slots(count);
    }

    private ByteBuffer slots(int count) {
      return page.take(Math.multiplyExact(column.width(), count));
    }

    private Vector decode(ByteBuffer slots, int count) {
      return column.hasNumbers()
          ? column.decoder().ofNumbers(slots, column.width(), count)
          : column.decoder().ofFixed(slots, column.width(), count);
    }
  }

  /** Strings that each have their length before them. */
  record Strings(Page page, LogicalTypeDecoder decoder) implements PageValues {
    @Override
    public Vector next(int count) {
      return decoder.of(page.strings(count, null));
    }

    @Override
    public Vector next(int count, int[] picks) {
      return decoder.of(page.strings(count, picks));
    }

    @Override
    public void skip(int count) {
      page.startsOfStrings(count);
    }
  }

  /** Places in a dictionary. Texts stay as such. */
  record Codes(RleDecoder codes, Vector dictionary) implements PageValues {
    @Override
    public Vector next(int count) {
      return valuesOf(codes.next(count));
    }

    @Override
    public Vector next(int count, int[] picks) {
      return valuesOf(codes.next(count, picks));
    }

    @Override
    public void skip(int count) {
      codes.skip(count);
    }

    private Vector valuesOf(int[] places) {
      int last = dictionary.size() - 1;
      int signs = 0;
      for (int place : places) {
        signs |= place | (last - place);
      }
      ByteSource.require(signs >= 0);
      return dictionary instanceof TextVector text
          ? new TextVector(text.type(), text.entries(), places, places.length, null)
          : dictionary.take(places, places.length);
    }
  }

  private static PageValues truths(RleDecoder bits, ParquetColumn column) {
    ByteSource.require(column.stored() == Type.BOOLEAN);
    return new Codes(bits, column.decoder().of(new long[] {0, 1}));
  }

  private static PageValues deltas(ByteBuffer page, ParquetColumn column) {
    ByteSource.require(column.hasNumbers());
    DeltaDecoder numbers = new DeltaDecoder(page, column.width() == Integer.BYTES);
    return count -> column.decoder().of(numbers.next(count));
  }

  /** The page has the first bytes of all values, then the second, and so on. */
  private static ByteBuffer interleaved(ByteBuffer page, int width) {
    byte[] plain = new byte[page.remaining()];
    byte[] split = page.array();
    int from = page.arrayOffset();
    for (int place = 0; place < Math.min(width, plain.length); place++) {
      for (int at = place; at < plain.length; at += width) {
        plain[at] = split[from++];
      }
    }
    return ByteSource.wrap(plain);
  }
}
