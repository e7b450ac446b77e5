package dev.coppice.engine.file.codec;

import dev.coppice.storage.core.work.YieldPoint;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.util.zip.GZIPInputStream;
import java.util.zip.GZIPOutputStream;

/** gzip, by the JDK. */
public final class Gzip {
  private static final int BUFFER_BYTES = 1 << 15;

  private Gzip() {}

  public static byte[] compress(byte[] plain) {
    ByteArrayOutputStream compressed = new ByteArrayOutputStream();
    try (OutputStream out = new GZIPOutputStream(compressed, BUFFER_BYTES)) {
      for (int at = 0; at < plain.length; at += BUFFER_BYTES) {
        YieldPoint.pass();
        out.write(plain, at, Math.min(BUFFER_BYTES, plain.length - at));
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return compressed.toByteArray();
  }

  public static void decompress(ByteBuffer compressed, byte[] plain) {
    try (InputStream in = new GZIPInputStream(ByteSource.streamOf(compressed), BUFFER_BYTES)) {
      fill(plain, in);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  static void fill(byte[] plain, InputStream in) throws IOException {
    ByteSource.require(in.readNBytes(plain, 0, plain.length) == plain.length && in.read() < 0);
  }
}
