package dev.coppice.engine.file.parquet;

import dev.coppice.engine.file.codec.ByteSource;
import java.io.ByteArrayOutputStream;
import java.nio.ByteBuffer;
import shaded.parquet.org.apache.thrift.TBase;
import shaded.parquet.org.apache.thrift.TException;
import shaded.parquet.org.apache.thrift.protocol.TCompactProtocol;
import shaded.parquet.org.apache.thrift.transport.TIOStreamTransport;

/** The structures of Parquet's metadata, as bytes. */
final class Thrift {
  private Thrift() {}

  /** Unlike the library's own reader, this makes no room for a list longer than the bytes. */
  static void read(TBase<?, ?> struct, ByteBuffer bytes) {
    try {
      struct.read(
          new TCompactProtocol(
              new TIOStreamTransport(ByteSource.streamOf(bytes)),
              bytes.remaining(),
              bytes.remaining()));
    } catch (TException e) {
      throw new IllegalArgumentException(e);
    }
  }

  static byte[] bytesOf(TBase<?, ?> struct) {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    try {
      struct.write(new TCompactProtocol(new TIOStreamTransport(bytes)));
    } catch (TException e) {
      throw new IllegalStateException(e);
    }
    return bytes.toByteArray();
  }
}
