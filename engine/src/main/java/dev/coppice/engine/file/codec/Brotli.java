package dev.coppice.engine.file.codec;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import org.brotli.dec.BrotliInputStream;

/** Brotli, by its makers' decoder. */
public final class Brotli {
  private Brotli() {}

  public static void decompress(ByteBuffer compressed, byte[] plain) {
    try (InputStream in = new BrotliInputStream(ByteSource.streamOf(compressed))) {
      Gzip.fill(plain, in);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
