package dev.coppice.engine.file.csv;

import dev.coppice.engine.file.CopyOption;
import dev.coppice.engine.file.CopyOptions;
import dev.coppice.engine.file.codec.ByteSink;
import dev.coppice.engine.file.codec.Gzip;
import dev.coppice.engine.file.csv.read.TextInput;
import dev.coppice.storage.core.error.CoppiceException;
import dev.coppice.storage.core.error.ErrorCode;
import java.nio.ByteBuffer;
import java.nio.CharBuffer;
import java.nio.charset.CharacterCodingException;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Locale;

/** Converts UTF-8 to the encoding of a file, and compresses it if the name ends in .gz. */
final class TextCompressor {
  private final Charset encoding;
  private final boolean zips;

  /** What the encoding puts before any text: UTF-16 has a byte-order mark. */
  private final byte[] mark;

  TextCompressor(Path file, CopyOptions options) {
    encoding = TextInput.encodingIn(options);
    if (!encoding.canEncode()) {
      throw options.invalid(CopyOption.ENCODING, "one that can be written, such as 'UTF-8'");
    }
    zips = file.toString().toLowerCase(Locale.ROOT).endsWith(".gz");
    byte[] one = "a".getBytes(encoding);
    mark = Arrays.copyOf(one, Math.max(0, 2 * one.length - "aa".getBytes(encoding).length));
  }

  /** The start of the file. */
  byte[] first(ByteBuffer text) {
    byte[] bytes = new ByteSink().put(mark).put(encoded(text)).toArray();
    return zips ? Gzip.compress(bytes) : bytes;
  }

  /** A later part. A gzip file may have many members, so that each is compressed by itself. */
  ByteBuffer next(ByteBuffer text) {
    ByteBuffer bytes = encoded(text);
    return zips ? ByteBuffer.wrap(Gzip.compress(new ByteSink().put(bytes).toArray())) : bytes;
  }

  private ByteBuffer encoded(ByteBuffer text) {
    if (encoding.equals(StandardCharsets.UTF_8) || !text.hasRemaining()) {
      return text;
    }
    CharBuffer characters = StandardCharsets.UTF_8.decode(text);
    try {
      return encoding.newEncoder().encode(characters).position(mark.length);
    } catch (CharacterCodingException e) {
      int character = Character.codePointAt(characters, 0);
      throw new CoppiceException(
          ErrorCode.INVALID_CONVERSION,
          "%s has no character '%s' (U+%04X); give another ENCODING"
              .formatted(encoding, Character.toString(character), character),
          e);
    }
  }
}
