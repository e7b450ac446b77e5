package dev.coppice.engine.file.csv.read;

import com.google.common.io.CharSource;
import com.google.common.io.CountingInputStream;
import dev.coppice.engine.file.CopyOption;
import dev.coppice.engine.file.CopyOptions;
import dev.coppice.engine.file.FileAccess;
import dev.coppice.engine.file.MagicBytes;
import dev.coppice.storage.core.error.CoppiceException;
import dev.coppice.storage.core.error.ErrorCode;
import java.io.BufferedInputStream;
import java.io.ByteArrayInputStream;
import java.io.EOFException;
import java.io.FilterInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.Reader;
import java.io.SequenceInputStream;
import java.nio.charset.CharacterCodingException;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.zip.GZIPInputStream;
import java.util.zip.ZipException;

/** The text of a file as UTF-8, decompressed and without a byte-order mark. */
public final class TextInput implements AutoCloseable {
  private static final byte[] BYTE_ORDER_MARK = "\uFEFF".getBytes(StandardCharsets.UTF_8);
  private static final int BUFFER_BYTES = 1 << 16;

  private final Path file;
  private final Charset encoding;
  private final CountingInputStream stored;
  private InputStream text;

  public TextInput(Path file, CopyOptions options) {
    this.file = file;
    this.encoding = encodingIn(options);
    try {
      stored = new CountingInputStream(Files.newInputStream(file));
    } catch (IOException e) {
      throw FileAccess.cannotOpen(file, e);
    }
    text = stored;
    try {
      MagicBytes signature = signature();
      if (signature == MagicBytes.GZIP) {
        text = new GZIPInputStream(new AlwaysAvailable(text), BUFFER_BYTES);
        signature = signature();
      }
      if (signature != MagicBytes.DELIMITED_TEXT && signature != MagicBytes.UNKNOWN) {
        close();
        throw new CoppiceException(
            ErrorCode.BAD_INPUT_FILE,
            "%s holds %s data, and no delimited text; unpack it, or save it as CSV"
                .formatted(file, signature));
      }
      if (!encoding.equals(StandardCharsets.UTF_8)) {
        text = asUtf8(new InputStreamReader(text, encoding.newDecoder()));
      }
      byte[] start = text.readNBytes(BYTE_ORDER_MARK.length);
      unread(start, Arrays.equals(start, BYTE_ORDER_MARK) ? start.length : 0, start.length);
    } catch (IOException e) {
      close();
      throw unreadable(e);
    }
  }

  /** The bytes that tell are left to be read. */
  private MagicBytes signature() throws IOException {
    byte[] head = text.readNBytes(MagicBytes.BYTES);
    unread(head, 0, head.length);
    return MagicBytes.of(head);
  }

  /** The JDK looks for a further member of a gzip file only if bytes are said to be at hand. */
  private static final class AlwaysAvailable extends FilterInputStream {
    AlwaysAvailable(InputStream in) {
      super(in);
    }

    @Override
    public int available() {
      return 1;
    }
  }

  public static Charset encodingIn(CopyOptions options) {
    try {
      return options.text(CopyOption.ENCODING).map(Charset::forName).orElse(StandardCharsets.UTF_8);
    } catch (IllegalArgumentException e) {
      throw options.invalid(
          CopyOption.ENCODING, "a name such as 'UTF-8', 'UTF-16', 'ISO-8859-1' or 'windows-1252'");
    }
  }

  private static InputStream asUtf8(Reader characters) throws IOException {
    return new CharSource() {
      @Override
      public Reader openStream() {
        return characters;
      }
    }.asByteSource(StandardCharsets.UTF_8).openStream();
  }

  /** Fills a part of an array, unless the text ends first, and returns the offset reached. */
  public int read(byte[] into, int from, int to) {
    try {
      return from + text.readNBytes(into, from, to - from);
    } catch (IOException e) {
      throw unreadable(e);
    }
  }

  void skip(long count) {
    try {
      text.skipNBytes(count);
    } catch (IOException e) {
      throw unreadable(e);
    }
  }

  /** Whether the next byte is one. It is left to be read. */
  public boolean isAtLineFeed() {
    try {
      if (!text.markSupported()) {
        text = new BufferedInputStream(text);
      }
      text.mark(1);
      int next = text.read();
      text.reset();
      return next == '\n';
    } catch (IOException e) {
      throw unreadable(e);
    }
  }

  /** Puts bytes back, to be read next. */
  public void unread(byte[] bytes, int from, int to) {
    text = new SequenceInputStream(new ByteArrayInputStream(bytes, from, to - from), text);
  }

  long storedBytes() {
    return stored.getCount();
  }

  private CoppiceException unreadable(IOException failure) {
    if (failure instanceof CharacterCodingException) {
      return new CoppiceException(
          ErrorCode.BAD_INPUT_FILE,
          "%s is not valid %s; give another ENCODING".formatted(file, encoding),
          failure);
    }
    return failure instanceof ZipException || failure instanceof EOFException
        ? new CoppiceException(ErrorCode.BAD_INPUT_FILE, file + " is cut short or damaged", failure)
        : new CoppiceException(
            ErrorCode.IO, "cannot read %s: %s".formatted(file, failure.getMessage()), failure);
  }

  @Override
  public void close() {
    try {
      text.close();
    } catch (IOException e) {
      throw unreadable(e);
    }
  }
}
