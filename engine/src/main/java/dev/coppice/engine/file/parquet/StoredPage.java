package dev.coppice.engine.file.parquet;

import static java.util.Objects.requireNonNull;

import dev.coppice.engine.file.codec.ByteSource;
import dev.coppice.engine.file.codec.Snappy;
import dev.coppice.engine.file.typed.InputFile;
import dev.coppice.engine.file.typed.PageBuffer;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.util.zip.CRC32;
import org.apache.parquet.format.Encoding;
import org.apache.parquet.format.PageHeader;
import org.apache.parquet.format.PageType;
import org.apache.parquet.format.Util;

/**
 * A page as the file has it, of which only the header has been read.
 *
 * @param offset that of the bytes after the header
 */
record StoredPage(PageHeader header, long offset) {
  private static final int USUAL_HEADER_BYTES = 512;

  /** A header may hold the page's least and greatest text. */
  private static final int MOST_HEADER_BYTES = 1 << 24;

  /** Nothing says how long a header is. */
  static StoredPage at(long offset, InputFile input) {
    for (int guess = USUAL_HEADER_BYTES; ; guess *= 8) {
      int length = (int) Math.min(guess, input.size() - offset);
      ByteArrayInputStream bytes = ByteSource.streamOf(input.read(offset, length));
      try {
        StoredPage page =
            new StoredPage(Util.readPageHeader(bytes), offset + length - bytes.available());
        ByteSource.require(
            page.end() >= page.offset && page.end() <= input.size() && page.rows() >= 0);
        return page;
      } catch (IOException e) {
        if (length < guess || guess >= MOST_HEADER_BYTES) {
          throw new UncheckedIOException(e);
        }
      }
    }
  }

  long end() {
    return offset + header.getCompressed_page_size();
  }

  int rows() {
    return switch (requireNonNull(header.getType())) {
      case DATA_PAGE -> requireNonNull(header.getData_page_header()).getNum_values();
      case DATA_PAGE_V2 -> requireNonNull(header.getData_page_header_v2()).getNum_values();
      case DICTIONARY_PAGE, INDEX_PAGE -> 0;
    };
  }

  /** That of a page with rows. */
  Encoding encoding() {
    return requireNonNull(
        header.getType() == PageType.DATA_PAGE
            ? requireNonNull(header.getData_page_header()).getEncoding()
            : requireNonNull(header.getData_page_header_v2()).getEncoding());
  }

  boolean isCoded() {
    return encoding() == Encoding.PLAIN_DICTIONARY || encoding() == Encoding.RLE_DICTIONARY;
  }

  /** Reads the bytes into a buffer, after so many others, and verifies their checksum. */
  ByteBuffer read(InputFile input, PageBuffer buffer, int before) {
    int length = header.getCompressed_page_size();
    input.requireRoom(length);
    byte[] bytes = buffer.take((long) before + length + Snappy.SLACK);
    input.read(offset, bytes, before, length);
    if (header.isSetCrc()) {
      CRC32 checksum = new CRC32();
      checksum.update(bytes, before, length);
      ByteSource.require((int) checksum.getValue() == header.getCrc());
    }
    return ByteSource.take(ByteBuffer.wrap(bytes, before, length), length);
  }
}
