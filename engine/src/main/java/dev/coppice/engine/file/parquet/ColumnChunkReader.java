package dev.coppice.engine.file.parquet;

import static java.util.Objects.requireNonNull;

import dev.coppice.engine.file.codec.Brotli;
import dev.coppice.engine.file.codec.ByteSource;
import dev.coppice.engine.file.codec.Gzip;
import dev.coppice.engine.file.codec.Lz4;
import dev.coppice.engine.file.codec.Snappy;
import dev.coppice.engine.file.codec.Zstandard;
import dev.coppice.engine.file.typed.InputFile;
import dev.coppice.engine.file.typed.TypedFile;
import dev.coppice.storage.core.vector.Vector;
import dev.coppice.storage.core.vector.Vectors;
import dev.coppice.storage.core.work.YieldPoint;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BiConsumer;
import java.util.zip.CRC32;
import org.apache.parquet.format.ColumnMetaData;
import org.apache.parquet.format.CompressionCodec;
import org.apache.parquet.format.DataPageHeader;
import org.apache.parquet.format.DataPageHeaderV2;
import org.apache.parquet.format.Encoding;
import org.apache.parquet.format.PageHeader;
import org.apache.parquet.format.Util;
import org.jspecify.annotations.Nullable;

/** Reads one column of a row group, and holds one of its pages at a time. */
final class ColumnChunkReader implements TypedFile.ColumnReader {
  private static final int USUAL_HEADER_BYTES = 512;

  /** A header may hold the page's least and greatest text. */
  private static final int MOST_HEADER_BYTES = 1 << 24;

  private final InputFile input;
  private final ParquetColumn column;
  private final ColumnMetaData chunk;
  private long offset;
  private @Nullable Vector dictionary;
  private int leftInPage;
  private @Nullable RleDecoder presence;
  private @Nullable PageValues values;

  ColumnChunkReader(InputFile input, ParquetColumn column, ColumnMetaData chunk) {
    this.input = input;
    this.column = column;
    this.chunk = chunk;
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
  public Vector next(int count) {
    List<Vector> pieces = new ArrayList<>();
    for (int left = count; left > 0; ) {
      while (leftInPage == 0) {
        readPage();
      }
      int size = Math.min(left, leftInPage);
      pieces.add(fromPage(size));
      left -= size;
      leftInPage -= size;
    }
    return Vectors.concat(column.decoder().type(), pieces);
  }

  /** A page has no value for a NULL. */
  private Vector fromPage(int size) {
    PageValues page = requireNonNull(values);
    if (presence == null || presence.skipRunOf(1, size)) {
      return page.next(size);
    }
    int[] rows = presence.next(size);
    boolean[] nulls = new boolean[size];
    int present = 0;
    for (int row = 0; row < size; row++) {
      nulls[row] = rows[row] == 0;
      rows[row] = nulls[row] ? 0 : present++;
    }
    if (present == 0) {
      return Vectors.repeat(column.decoder().type(), null, size);
    }
    return present == size ? page.next(size) : page.next(present).take(rows, size).withNulls(nulls);
  }

  private void readPage() {
    YieldPoint.pass();
    PageHeader header = readHeader();
    ByteBuffer stored = input.read(offset, header.getCompressed_page_size());
    offset += stored.remaining();
    if (header.isSetCrc()) {
      CRC32 checksum = new CRC32();
      checksum.update(stored.duplicate());
      ByteSource.require((int) checksum.getValue() == header.getCrc());
    }
    int size = header.getUncompressed_page_size();
    switch (requireNonNull(header.getType())) {
      case DICTIONARY_PAGE -> {
        int count = requireNonNull(header.getDictionary_page_header()).getNum_values();
        ByteBuffer page = decompress(stored, size);
        ByteSource.require(count <= 8L * page.remaining());
        dictionary = PageValues.plain(page, column).next(count);
      }
      case DATA_PAGE ->
          start(requireNonNull(header.getData_page_header()), decompress(stored, size));
      case DATA_PAGE_V2 -> start(requireNonNull(header.getData_page_header_v2()), stored, size);
      case INDEX_PAGE -> {}
    }
    ByteSource.require(leftInPage >= 0);
  }

  /** Nothing says how long a header is. */
  private PageHeader readHeader() {
    for (int guess = USUAL_HEADER_BYTES; ; guess *= 8) {
      int length = (int) Math.min(guess, input.size() - offset);
      ByteArrayInputStream bytes = ByteSource.streamOf(input.read(offset, length));
      try {
        PageHeader header = Util.readPageHeader(bytes);
        offset += length - bytes.available();
        return header;
      } catch (IOException e) {
        if (length < guess || guess >= MOST_HEADER_BYTES) {
          throw new UncheckedIOException(e);
        }
      }
    }
  }

  private void start(DataPageHeader header, ByteBuffer page) {
    if (column.isOptional()) {
      if (header.getDefinition_level_encoding() != Encoding.RLE) {
        throw input.unsupported(
            column.name(), "NULLs in the encoding " + header.getDefinition_level_encoding());
      }
      presence = new RleDecoder(ByteSource.take(page, page.getInt()), 1);
    }
    startValues(header.getNum_values(), requireNonNull(header.getEncoding()), page);
  }

  private void start(DataPageHeaderV2 header, ByteBuffer stored, int size) {
    ByteSource.take(stored, header.getRepetition_levels_byte_length());
    ByteBuffer levels = ByteSource.take(stored, header.getDefinition_levels_byte_length());
    presence = column.isOptional() ? new RleDecoder(levels, 1) : null;
    startValues(
        header.getNum_values(),
        requireNonNull(header.getEncoding()),
        header.isIs_compressed() ? decompress(stored, size - stored.position()) : stored);
  }

  private void startValues(int count, Encoding encoding, ByteBuffer page) {
    leftInPage = count;
    // A page of NULLs may lack even the header of its encoding.
    values =
        page.hasRemaining()
            ? PageValues.of(
                encoding, ByteSource.take(page, page.remaining()), column, dictionary, input)
            : PageValues.plain(page, column);
  }

  private ByteBuffer decompress(ByteBuffer stored, int size) {
    CompressionCodec compression = requireNonNull(chunk.getCodec());
    if (compression == CompressionCodec.UNCOMPRESSED) {
      return stored;
    }
    // Early versions of DuckDB left the total at 0.
    ByteSource.require(
        size <= chunk.getTotal_uncompressed_size() || chunk.getTotal_uncompressed_size() == 0);
    byte[] plain = input.allocate(size);
    BiConsumer<ByteBuffer, byte[]> codec =
        switch (compression) {
          case SNAPPY -> Snappy::decompress;
          case GZIP -> Gzip::decompress;
          case ZSTD -> Zstandard::decompress;
          case BROTLI -> Brotli::decompress;
          case LZ4_RAW -> Lz4::decompressBlock;
          case LZ4 -> Lz4::decompressHadoop;
          default -> throw input.unsupported(column.name(), "the compression " + compression);
        };
    if (size > 0) {
      codec.accept(stored, plain);
    }
    return ByteSource.wrap(plain);
  }
}
