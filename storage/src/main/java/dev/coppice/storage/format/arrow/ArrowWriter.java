package dev.coppice.storage.format.arrow;

import com.google.flatbuffers.FlatBufferBuilder;
import dev.coppice.storage.file.CheckedBytes;
import dev.coppice.storage.file.FileImage;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.arrow.flatbuf.Block;
import org.apache.arrow.flatbuf.Buffer;
import org.apache.arrow.flatbuf.DictionaryBatch;
import org.apache.arrow.flatbuf.DictionaryEncoding;
import org.apache.arrow.flatbuf.DictionaryKind;
import org.apache.arrow.flatbuf.Endianness;
import org.apache.arrow.flatbuf.Field;
import org.apache.arrow.flatbuf.FieldNode;
import org.apache.arrow.flatbuf.Footer;
import org.apache.arrow.flatbuf.KeyValue;
import org.apache.arrow.flatbuf.Message;
import org.apache.arrow.flatbuf.MessageHeader;
import org.apache.arrow.flatbuf.MetadataVersion;
import org.apache.arrow.flatbuf.RecordBatch;
import org.apache.arrow.flatbuf.Schema;

/** Lays columns out as an Arrow IPC file, without copying their buffers. */
public final class ArrowWriter {
  static final byte[] MAGIC = "ARROW1".getBytes(StandardCharsets.US_ASCII);

  /** The field property that lists the CRC32C of each buffer, the dictionary's last. */
  static final String CHECKSUMS = "coppice.crc32c";

  private static final int CONTINUATION = -1;

  /** Where a message lies in the file. */
  private record Placed(long offset, int metadataLength, long bodyLength) {}

  /** The part of a message that describes one array. */
  private record Array(int length, int nullCount, List<ByteBuffer> buffers) {}

  private final List<ArrowColumn> columns;
  private final List<String> checksums;
  private final List<ByteBuffer> pieces = new ArrayList<>();
  private long position;

  private ArrowWriter(List<ArrowColumn> columns) {
    this.columns = columns;
    this.checksums = columns.stream().map(ArrowWriter::checksums).toList();
  }

  public static FileImage write(int rowCount, List<ArrowColumn> columns) {
    return new ArrowWriter(columns).file(rowCount);
  }

  private FileImage file(int rowCount) {
    appendPadded(ByteBuffer.wrap(MAGIC));
    FlatBufferBuilder builder = new FlatBufferBuilder();
    message(builder, MessageHeader.Schema, schema(builder), List.of());

    List<Placed> dictionaries = new ArrayList<>();
    for (int slot = 0; slot < columns.size(); slot++) {
      List<ByteBuffer> buffers = columns.get(slot).dictionary();
      if (!buffers.isEmpty()) {
        builder = new FlatBufferBuilder();
        List<Array> entries = List.of(new Array(buffers.get(1).remaining() / 4 - 1, 0, buffers));
        int header =
            DictionaryBatch.createDictionaryBatch(
                builder, slot, recordBatch(builder, entries), false);
        dictionaries.add(message(builder, MessageHeader.DictionaryBatch, header, entries));
      }
    }

    builder = new FlatBufferBuilder();
    List<Array> arrays =
        columns.stream()
            .map(column -> new Array(rowCount, column.nullCount(), column.buffers()))
            .toList();
    Placed rows = message(builder, MessageHeader.RecordBatch, recordBatch(builder, arrays), arrays);
    appendPadded(ArrowColumn.allocate(8).putInt(0, CONTINUATION));

    ByteBuffer footer = footer(dictionaries, rows);
    pieces.add(footer);
    pieces.add(ArrowColumn.allocate(4 + MAGIC.length).putInt(footer.remaining()).put(MAGIC).flip());
    return new FileImage(pieces, CheckedBytes.checksum(footer));
  }

  private Placed message(FlatBufferBuilder builder, byte headerType, int header, List<Array> body) {
    List<ByteBuffer> buffers = buffersOf(body);
    long bodyLength = buffers.stream().mapToLong(buffer -> padded(buffer.remaining())).sum();
    builder.finish(
        Message.createMessage(builder, MetadataVersion.V5, headerType, header, bodyLength, 0));
    ByteBuffer metadata = builder.dataBuffer().slice();
    int metadataLength = padded(metadata.remaining());
    Placed placed = new Placed(position, 8 + metadataLength, bodyLength);
    appendPadded(ArrowColumn.allocate(8).putInt(CONTINUATION).putInt(metadataLength).flip());
    appendPadded(metadata);
    buffers.forEach(this::appendPadded);
    return placed;
  }

  /** FlatBuffers are built back to front, so every list here is added in reverse. */
  private static int recordBatch(FlatBufferBuilder builder, List<Array> arrays) {
    RecordBatch.startNodesVector(builder, arrays.size());
    for (int at = arrays.size() - 1; at >= 0; at--) {
      FieldNode.createFieldNode(builder, arrays.get(at).length(), arrays.get(at).nullCount());
    }
    int nodes = builder.endVector();

    List<ByteBuffer> buffers = buffersOf(arrays);
    long offset = buffers.stream().mapToLong(buffer -> padded(buffer.remaining())).sum();
    RecordBatch.startBuffersVector(builder, buffers.size());
    for (int at = buffers.size() - 1; at >= 0; at--) {
      offset -= padded(buffers.get(at).remaining());
      Buffer.createBuffer(builder, offset, buffers.get(at).remaining());
    }
    return RecordBatch.createRecordBatch(
        builder, arrays.get(0).length(), nodes, builder.endVector(), 0, 0);
  }

  private ByteBuffer footer(List<Placed> dictionaries, Placed rows) {
    FlatBufferBuilder builder = new FlatBufferBuilder();
    int schema = schema(builder);
    Footer.startDictionariesVector(builder, dictionaries.size());
    int dictionaryBlocks = blocks(builder, dictionaries);
    Footer.startRecordBatchesVector(builder, 1);
    int rowBlocks = blocks(builder, List.of(rows));
    builder.finish(
        Footer.createFooter(builder, MetadataVersion.V5, schema, dictionaryBlocks, rowBlocks, 0));
    return builder.dataBuffer().slice();
  }

  private static int blocks(FlatBufferBuilder builder, List<Placed> messages) {
    for (int at = messages.size() - 1; at >= 0; at--) {
      Placed message = messages.get(at);
      Block.createBlock(builder, message.offset(), message.metadataLength(), message.bodyLength());
    }
    return builder.endVector();
  }

  private int schema(FlatBufferBuilder builder) {
    int[] fields = IntStream.range(0, columns.size()).map(slot -> field(builder, slot)).toArray();
    return Schema.createSchema(
        builder, Endianness.Little, Schema.createFieldsVector(builder, fields), 0, 0);
  }

  private int field(FlatBufferBuilder builder, int slot) {
    ArrowColumn column = columns.get(slot);
    Map<String, String> metadata = new TreeMap<>(column.metadata());
    metadata.put(CHECKSUMS, checksums.get(slot));
    int[] properties =
        metadata.entrySet().stream()
            .mapToInt(
                entry ->
                    KeyValue.createKeyValue(
                        builder,
                        builder.createString(entry.getKey()),
                        builder.createString(entry.getValue())))
            .toArray();
    boolean coded = !column.dictionary().isEmpty();
    ArrowType values = coded ? ArrowType.UTF8 : column.type();
    int dictionary =
        coded
            ? DictionaryEncoding.createDictionaryEncoding(
                builder, slot, column.type().writeTo(builder), true, DictionaryKind.DenseArray)
            : 0;
    return Field.createField(
        builder,
        builder.createString(column.name()),
        true,
        values.tag(),
        values.writeTo(builder),
        dictionary,
        Field.createChildrenVector(builder, new int[0]),
        Field.createCustomMetadataVector(builder, properties));
  }

  private static String checksums(ArrowColumn column) {
    return Stream.concat(column.buffers().stream(), column.dictionary().stream())
        .map(buffer -> Integer.toHexString(CheckedBytes.checksum(buffer)))
        .collect(Collectors.joining(","));
  }

  private static List<ByteBuffer> buffersOf(List<Array> arrays) {
    return arrays.stream().flatMap(array -> array.buffers().stream()).toList();
  }

  private void appendPadded(ByteBuffer buffer) {
    int length = buffer.remaining();
    pieces.add(buffer.duplicate());
    pieces.add(ByteBuffer.allocate(padded(length) - length));
    position += padded(length);
  }

  private static int padded(int length) {
    return (length + 7) & ~7;
  }
}
