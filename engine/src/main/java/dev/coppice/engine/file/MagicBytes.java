package dev.coppice.engine.file;

import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** What the first bytes of a file show it to be. */
public enum MagicBytes {
  PARQUET("PAR[1E][\\x00-\\x08\\x0E-\\x1F]"),
  ARROW("ARROW1\\x00|FEA1\\x00|\\xFF{4}"),
  GZIP("\\x1F\\x8B"),
  ZIP("PK\\x03\\x04"),
  XLS("\\xD0\\xCF\\x11\\xE0"),
  ZSTANDARD("\\x28\\xB5\\x2F\\xFD"),
  BZIP2("BZh[1-9]1AY&SY"),
  XZ("\\xFD7zXZ\\x00"),
  /** A first line that has a delimiter. */
  DELIMITED_TEXT("[^\\x00-\\x1F,;|]*+[,;|\\t][^\\x00-\\x08\\n\\r\\x0E-\\x1F]*+[\\r\\n]"),
  UNKNOWN("");

  /** As much as is looked at. */
  public static final int BYTES = 1 << 10;

  private final String start;

  MagicBytes(String start) {
    this.start = start;
  }

  public static MagicBytes of(byte[] head) {
    String text = new String(head, StandardCharsets.ISO_8859_1);
    return Stream.of(values())
        .filter(each -> Pattern.compile(each.start).matcher(text).lookingAt())
        .findFirst()
        .orElseThrow();
  }

  public static MagicBytes of(Path file) {
    try (InputStream in = Files.newInputStream(file)) {
      return of(in.readNBytes(BYTES));
    } catch (IOException e) {
      throw FileAccess.cannotOpen(file, e);
    }
  }
}
