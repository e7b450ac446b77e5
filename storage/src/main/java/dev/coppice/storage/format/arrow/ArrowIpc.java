package dev.coppice.storage.format.arrow;

import com.google.flatbuffers.FlatBufferBuilder;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.ToIntFunction;
import org.apache.arrow.flatbuf.Block;
import org.apache.arrow.flatbuf.Buffer;
import org.apache.arrow.flatbuf.Field;
import org.apache.arrow.flatbuf.FieldNode;
import org.apache.arrow.flatbuf.Footer;
import org.apache.arrow.flatbuf.KeyValue;
import org.apache.arrow.flatbuf.Message;
import org.apache.arrow.flatbuf.MessageHeader;
import org.apache.arrow.flatbuf.MetadataVersion;
import org.apache.arrow.flatbuf.RecordBatch;

/**
 * The framing of Arrow IPC, for segments and for exported files. A stream is a schema, batches and
 * an end marker. A file has a magic word before that and a footer after it. Each part comes as a
 * list of buffers, so that no data is copied.
 *
 * <p>FlatBuffers are built back to front, so every list here is added in reverse.
 */
public final class ArrowIpc {
  public static final String MAGIC = "ARROW1";

  /** Stands before the length of each message. */
  public static final int CONTINUATION = -1;

  /** One column of a batch. */
  public record Array(int length, int nullCount, List<ByteBuffer> buffers) {}

  /** A message's bytes: its metadata, and then its body. */
  public record Frame(List<ByteBuffer> pieces, int metadataLength, long bodyLength) {
    public Location at(long offset) {
      return new Location(offset, metadataLength, bodyLength);
    }
  }

  /** Where a message lies in a file. */
  public record Location(long offset, int metadataLength, long bodyLength) {}

  private ArrowIpc() {}

  public static ByteBuffer fileStart() {
    return ArrowColumn.allocate(8).put(0, MAGIC.getBytes(StandardCharsets.US_ASCII));
  }

  /** The argument builds the schema's table, here and for the footer. */
  public static Frame schema(ToIntFunction<FlatBufferBuilder> schema) {
    FlatBufferBuilder builder = new FlatBufferBuilder();
    return frame(builder, MessageHeader.Schema, schema.applyAsInt(builder), List.of());
  }

  public static Frame batch(List<Array> columns) {
    FlatBufferBuilder builder = new FlatBufferBuilder();
    return frame(
        builder, MessageHeader.RecordBatch, recordBatch(builder, columns), buffersOf(columns));
  }

  public static ByteBuffer endOfStream() {
    return ArrowColumn.allocate(8).putInt(0, CONTINUATION);
  }

  /** The footer, and then what ends a file: the footer's length and the magic word. */
  public static List<ByteBuffer> fileEnd(
      ToIntFunction<FlatBufferBuilder> schema,
      List<Location> batches,
      Map<String, String> metadata) {
    FlatBufferBuilder builder = new FlatBufferBuilder();
    int fields = schema.applyAsInt(builder);
    Footer.startDictionariesVector(builder, 0);
    int dictionaryBlocks = builder.endVector();
    Footer.startRecordBatchesVector(builder, batches.size());
    int rowBlocks = blocks(builder, batches);
    builder.finish(
        Footer.createFooter(
            builder,
            MetadataVersion.V5,
            fields,
            dictionaryBlocks,
            rowBlocks,
            properties(builder, metadata)));
    ByteBuffer footer = builder.dataBuffer().slice();
    ByteBuffer end = ArrowColumn.allocate(4 + MAGIC.length()).putInt(footer.remaining());
    return List.of(footer, end.put(MAGIC.getBytes(StandardCharsets.US_ASCII)).flip());
  }

  /** The vector of a field's or footer's metadata, or 0 for none. */
  static int properties(FlatBufferBuilder builder, Map<String, String> metadata) {
    int[] properties = new int[metadata.size()];
    int at = 0;
    for (Map.Entry<String, String> entry : metadata.entrySet()) {
      properties[at++] =
          KeyValue.createKeyValue(
              builder,
              builder.createString(entry.getKey()),
              builder.createString(entry.getValue()));
    }
    return at == 0 ? 0 : Field.createCustomMetadataVector(builder, properties);
  }

  private static Frame frame(
      FlatBufferBuilder builder, byte headerType, int header, List<ByteBuffer> body) {
    long bodyLength = paddedLength(body);
    builder.finish(
        Message.createMessage(builder, MetadataVersion.V5, headerType, header, bodyLength, 0));
    ByteBuffer metadata = builder.dataBuffer().slice();
    int metadataLength = padded(metadata);
    List<ByteBuffer> pieces = new ArrayList<>();
    pieces.add(ArrowColumn.allocate(8).putInt(CONTINUATION).putInt(metadataLength).flip());
    addPadded(metadata, pieces);
    body.forEach(buffer -> addPadded(buffer, pieces));
    return new Frame(pieces, 8 + metadataLength, bodyLength);
  }

  private static int recordBatch(FlatBufferBuilder builder, List<Array> arrays) {
    RecordBatch.startNodesVector(builder, arrays.size());
    for (int at = arrays.size() - 1; at >= 0; at--) {
      FieldNode.createFieldNode(builder, arrays.get(at).length(), arrays.get(at).nullCount());
    }
    int nodes = builder.endVector();

    List<ByteBuffer> buffers = buffersOf(arrays);
    long offset = paddedLength(buffers);
    RecordBatch.startBuffersVector(builder, buffers.size());
    for (int at = buffers.size() - 1; at >= 0; at--) {
      offset -= padded(buffers.get(at));
      Buffer.createBuffer(builder, offset, buffers.get(at).remaining());
    }
    return RecordBatch.createRecordBatch(
        builder, arrays.get(0).length(), nodes, builder.endVector(), 0, 0);
  }

  private static int blocks(FlatBufferBuilder builder, List<Location> messages) {
    for (int at = messages.size() - 1; at >= 0; at--) {
      Location message = messages.get(at);
      Block.createBlock(builder, message.offset(), message.metadataLength(), message.bodyLength());
    }
    return builder.endVector();
  }

  private static List<ByteBuffer> buffersOf(List<Array> arrays) {
    return arrays.stream().flatMap(array -> array.buffers().stream()).toList();
  }

  private static void addPadded(ByteBuffer buffer, List<ByteBuffer> pieces) {
    pieces.add(buffer.duplicate());
    pieces.add(ByteBuffer.allocate(padded(buffer) - buffer.remaining()));
  }

  private static long paddedLength(List<ByteBuffer> buffers) {
    return buffers.stream().mapToLong(ArrowIpc::padded).sum();
  }

  private static int padded(ByteBuffer buffer) {
    return (buffer.remaining() + 7) & ~7;
  }
}
