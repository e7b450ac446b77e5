package dev.coppice.storage.format.arrow;

import com.google.flatbuffers.FlatBufferBuilder;
import dev.coppice.storage.file.CheckedBytes;
import dev.coppice.storage.file.FileImage;
import dev.coppice.storage.format.arrow.ArrowIpc.Array;
import dev.coppice.storage.format.arrow.ArrowIpc.Frame;
import dev.coppice.storage.format.arrow.ArrowIpc.Location;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.arrow.flatbuf.DictionaryEncoding;
import org.apache.arrow.flatbuf.DictionaryKind;
import org.apache.arrow.flatbuf.Endianness;
import org.apache.arrow.flatbuf.Field;
import org.apache.arrow.flatbuf.KeyValue;
import org.apache.arrow.flatbuf.Schema;

/** Lays columns out as an Arrow IPC file, without copying their buffers. */
public final class ArrowWriter {
  /** The field property that lists the CRC32C of each buffer, the dictionary's last. */
  static final String CHECKSUMS = "coppice.crc32c";

  private final List<ArrowColumn> columns;
  private final List<String> checksums;
  private final List<ByteBuffer> pieces = new ArrayList<>();
  private long position = ArrowIpc.fileStart().remaining();

  private ArrowWriter(List<ArrowColumn> columns) {
    this.columns = columns;
    this.checksums = columns.stream().map(ArrowWriter::checksums).toList();
  }

  public static FileImage write(int rowCount, List<ArrowColumn> columns) {
    return new ArrowWriter(columns).file(rowCount);
  }

  private FileImage file(int rowCount) {
    pieces.add(ArrowIpc.fileStart());
    append(ArrowIpc.schema(this::schema));
    List<Location> dictionaries = new ArrayList<>();
    List<Array> arrays = new ArrayList<>();
    for (ArrowColumn column : columns) {
      List<ByteBuffer> entries = column.dictionary();
      if (!entries.isEmpty()) {
        Array array = new Array(entries.get(1).remaining() / 4 - 1, 0, entries);
        dictionaries.add(append(ArrowIpc.dictionary(arrays.size(), array)));
      }
      arrays.add(new Array(rowCount, column.nullCount(), column.buffers()));
    }
    Location rows = append(ArrowIpc.batch(arrays));
    pieces.add(ArrowIpc.endOfStream());
    List<ByteBuffer> end = ArrowIpc.fileEnd(this::schema, dictionaries, List.of(rows));
    pieces.addAll(end);
    return new FileImage(pieces, CheckedBytes.checksum(end.get(0)));
  }

  private Location append(Frame message) {
    Location location = message.at(position);
    pieces.addAll(message.pieces());
    position += message.metadataLength() + message.bodyLength();
    return location;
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
}
