package dev.coppice.engine.file.parquet;

import static java.util.Objects.requireNonNull;

import dev.coppice.engine.file.codec.Brotli;
import dev.coppice.engine.file.codec.ByteSource;
import dev.coppice.engine.file.codec.Gzip;
import dev.coppice.engine.file.codec.Lz4;
import dev.coppice.engine.file.codec.Snappy;
import dev.coppice.engine.file.codec.Zstandard;
import dev.coppice.engine.file.typed.InputFile;
import dev.coppice.engine.file.typed.PageBuffer;
import dev.coppice.engine.file.typed.TypedFile;
import dev.coppice.storage.core.vector.Vector;
import dev.coppice.storage.core.vector.Vectors;
import dev.coppice.storage.core.work.YieldPoint;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.BiConsumer;
import org.apache.parquet.format.ColumnMetaData;
import org.apache.parquet.format.CompressionCodec;
import org.apache.parquet.format.DataPageHeader;
import org.apache.parquet.format.DataPageHeaderV2;
import org.apache.parquet.format.Encoding;
import org.apache.parquet.format.PageHeader;
import org.apache.parquet.format.PageType;
import org.jspecify.annotations.Nullable;

/**
 * Reads one column of a row group, and holds one of its pages at a time. Of a page whose rows are
 * all skipped it reads only the header.
 */
final class ColumnChunkReader implements TypedFile.ColumnReader {
  /** As many rows as are passed at a time, since that may take room for each. */
  private static final int STRIDE = 1 << 12;

  private final InputFile input;
  private final ParquetColumn column;
  private final ColumnMetaData chunk;
  private final PageBuffer buffer;
  private long offset;
  private @Nullable StoredPage dictionaryPage;
  private @Nullable Vector dictionary;
  private @Nullable StoredPage page;
  private int leftInPage;

  /** The rows that have been skipped, but not yet passed. */
  private long skipped;

  private @Nullable RleDecoder presence;

  /** Null until the page is read. */
  private @Nullable PageValues values;

  ColumnChunkReader(
      InputFile input, ParquetColumn column, ColumnMetaData chunk, PageBuffer buffer) {
    this.input = input;
    this.column = column;
    this.chunk = chunk;
    this.buffer = buffer;
    long ofDictionary = chunk.getDictionary_page_offset();
    offset =
        ofDictionary > 0
            ? Math.min(ofDictionary, chunk.getData_page_offset())
            : chunk.getData_page_offset();
  }

  @Override
  public long bytes() {
    return chunk.getTotal_uncompressed_size();
  }

  @Override
  public void skip(long count) {
    skipped += count;
  }

  @Override
  public TypedFile.@Nullable Coded coded() {
    boolean isCoded = findPage().isCoded() && dictionaryPage != null;
    return isCoded ? new TypedFile.Coded(leftInPage - skipped, dictionary()) : null;
  }

  @Override
  public Vector next(int count) {
    List<Vector> pieces = new ArrayList<>();
    for (int left = count; left > 0; ) {
      findPage();
      int size = (int) Math.min(left, leftInPage - skipped);
      pieces.add(fromPage(size, null));
      left -= size;
    }
    return Vectors.concat(column.decoder().type(), pieces);
  }

  @Override
  public Vector next(int count, int[] picks) {
    List<Vector> pieces = new ArrayList<>();
    int done = 0;
    for (int pick = 0; pick < picks.length; ) {
      skip(picks[pick] - done);
      findPage();
      int first = picks[pick];
      int after =
          Arrays.binarySearch(
              picks, pick, picks.length, (int) Math.min(count, first + leftInPage - skipped));
      int[] own = Arrays.copyOfRange(picks, pick, after < 0 ? ~after : after);
      for (int at = 0; at < own.length; at++) {
        own[at] -= first;
      }
      int size = own[own.length - 1] + 1;
      pieces.add(fromPage(size, size == own.length ? null : own));
      done = first + size;
      pick += own.length;
    }
    skip(count - done);
    return Vectors.concat(column.decoder().type(), pieces);
  }

  /** Goes on to the page that holds the next row. */
  private StoredPage findPage() {
    while (skipped >= leftInPage) {
      YieldPoint.pass();
      skipped -= leftInPage;
      page = StoredPage.at(offset, input);
      offset = page.end();
      leftInPage = page.rows();
      values = null;
      if (page.header().getType() == PageType.DICTIONARY_PAGE) {
        dictionaryPage = page;
        dictionary = null;
      }
    }
    return requireNonNull(page);
  }

  /** Some or all of the page's next rows. It has no value for a NULL. */
  private Vector fromPage(int size, int @Nullable [] picks) {
    PageValues stored = values == null ? start(requireNonNull(page)) : values;
    values = stored;
    while (skipped > 0) {
      int count = (int) Math.min(skipped, STRIDE);
      stored.skip(
          presence == null || presence.skipRunOf(1, count)
              ? count
              : new Presence(presence, count).valueCount());
      skipped -= count;
      leftInPage -= count;
    }
    leftInPage -= size;
    if (presence == null || presence.skipRunOf(1, size)) {
      return picks == null ? stored.next(size) : stored.next(size, picks);
    }
    return new Presence(presence, size).read(stored, picks, column.decoder().type());
  }

  private Vector dictionary() {
    if (dictionary == null) {
      StoredPage stored = requireNonNull(dictionaryPage);
      int count = requireNonNull(stored.header().getDictionary_page_header()).getNum_values();
      Page entries = decompress(read(stored), stored.header().getUncompressed_page_size());
      ByteSource.require(count <= 8L * entries.remaining());
      dictionary = PageValues.plain(entries, column).next(count);
    }
    return dictionary;
  }

  private PageValues start(StoredPage stored) {
    // The dictionary passes through the same buffer, so it comes first.
    Vector entries = stored.isCoded() && dictionaryPage != null ? dictionary() : null;
    PageHeader header = stored.header();
    ByteBuffer bytes = read(stored);
    int size = header.getUncompressed_page_size();
    Page plain =
        header.getType() == PageType.DATA_PAGE
            ? afterLevels(requireNonNull(header.getData_page_header()), decompress(bytes, size))
            : afterLevels(requireNonNull(header.getData_page_header_v2()), bytes, size);
    // A page of NULLs may lack even the header of its encoding.
    if (plain.remaining() == 0) {
      return PageValues.plain(plain, column);
    }
    return stored.isCoded()
        ? PageValues.coded(plain, requireNonNull(entries))
        : PageValues.of(stored.encoding(), plain, column, input);
  }

  private Page afterLevels(DataPageHeader header, Page plain) {
    if (column.isOptional()) {
      if (header.getDefinition_level_encoding() != Encoding.RLE) {
        throw input.unsupported(
            column.name(), "NULLs in the encoding " + header.getDefinition_level_encoding());
      }
      presence = new RleDecoder(plain.takeCounted(), 1);
    }
    return plain;
  }

  private Page afterLevels(DataPageHeaderV2 header, ByteBuffer stored, int size) {
    ByteSource.take(stored, header.getRepetition_levels_byte_length());
    ByteBuffer levels = ByteSource.take(stored, header.getDefinition_levels_byte_length());
    presence = column.isOptional() ? new RleDecoder(levels, 1) : null;
    return header.isIs_compressed()
        ? decompress(stored, size - stored.position())
        : new Page(stored);
  }

  /** Our own decompressors write to the start of the buffer, so room is left for that. */
  private ByteBuffer read(StoredPage stored) {
    CompressionCodec codec = requireNonNull(chunk.getCodec());
    int size = stored.header().getUncompressed_page_size();
    if (codec != CompressionCodec.UNCOMPRESSED) {
      // Early versions of DuckDB left the total at 0.
      ByteSource.require(
          size >= 0
              && (size <= chunk.getTotal_uncompressed_size()
                  || chunk.getTotal_uncompressed_size() == 0));
      input.requireRoom(size);
    }
    boolean isOurs = codec == CompressionCodec.SNAPPY || codec == CompressionCodec.ZSTD;
    return stored.read(input, buffer, isOurs ? size : 0);
  }

  @SuppressWarnings("ByteBufferBackingArray") // It wraps a whole array.
  private Page decompress(ByteBuffer stored, int size) {
    CompressionCodec codec = requireNonNull(chunk.getCodec());
    ByteSource.require(size >= 0 || codec == CompressionCodec.UNCOMPRESSED);
    return switch (codec) {
      case UNCOMPRESSED -> new Page(stored);
      case SNAPPY -> new Page(stored.array(), size, new Snappy(stored, size)::decompressTo);
      case ZSTD ->
          new Page(stored.array(), size, new Zstandard(stored, stored.array(), size)::decompressTo);
      case GZIP -> whole(Gzip::decompress, stored, size);
      case BROTLI -> whole(Brotli::decompress, stored, size);
      case LZ4_RAW -> whole(Lz4::decompressBlock, stored, size);
      case LZ4 -> whole(Lz4::decompressHadoop, stored, size);
      default -> throw input.unsupported(column.name(), "the compression " + codec);
    };
  }

  private Page whole(BiConsumer<ByteBuffer, byte[]> codec, ByteBuffer stored, int size) {
    byte[] plain = input.allocate(size);
    if (size > 0) {
      codec.accept(stored, plain);
    }
    return new Page(ByteBuffer.wrap(plain));
  }
}
