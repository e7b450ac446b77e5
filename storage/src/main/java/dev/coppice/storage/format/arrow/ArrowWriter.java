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
import java.util.Locale;
import java.util.Map;
import java.util.StringJoiner;
import java.util.TreeMap;
import java.util.zip.CRC32C;
import org.apache.arrow.flatbuf.Endianness;
import org.apache.arrow.flatbuf.Field;
import org.apache.arrow.flatbuf.Schema;
import org.apache.arrow.flatbuf.Type;

/**
 * Lays columns out as an Arrow IPC file, without copying their buffers. Arrow has no type of less
 * than a bit a row, so the file has one row: each column is a struct of binary values, its parts.
 */
public final class ArrowWriter {
  private static final ByteBuffer NO_NULLS = ByteBuffer.allocate(0);

  private final List<ArrowColumn> columns;
  private final List<Map<String, String>> metadata;

  private ArrowWriter(List<ArrowColumn> columns) {
    this.columns = columns;
    this.metadata = columns.stream().map(ArrowWriter::metadataOf).toList();
  }

  public static FileImage write(List<ArrowColumn> columns) {
    return new ArrowWriter(columns).file();
  }

  private FileImage file() {
    List<Array> arrays = new ArrayList<>();
    for (ArrowColumn column : columns) {
      arrays.add(new Array(1, 0, List.of(NO_NULLS)));
      for (ByteBuffer part : column.parts().values()) {
        ByteBuffer offsets = ArrowColumn.allocate(8).putInt(4, part.remaining());
        arrays.add(new Array(1, 0, List.of(NO_NULLS, offsets, part)));
      }
    }
    List<ByteBuffer> pieces = new ArrayList<>(List.of(ArrowIpc.fileStart()));
    Frame schema = ArrowIpc.schema(this::schema);
    Frame batch = ArrowIpc.batch(arrays);
    Location rows = batch.at(pieces.get(0).remaining() + schema.metadataLength());
    pieces.addAll(schema.pieces());
    pieces.addAll(batch.pieces());
    String header = checksumOfFirst(rows.offset() + rows.metadataLength(), pieces);
    List<ByteBuffer> end =
        ArrowIpc.fileEnd(this::schema, List.of(rows), Map.of(FieldProperties.CHECKSUMS, header));
    pieces.add(ArrowIpc.endOfStream());
    pieces.addAll(end);
    return new FileImage(pieces, CheckedBytes.checksum(end.get(0)));
  }

  private static String checksumOfFirst(long length, List<ByteBuffer> pieces) {
    CRC32C crc = new CRC32C();
    for (int at = 0; length > 0; at++) {
      length -= pieces.get(at).remaining();
      crc.update(pieces.get(at).duplicate());
    }
    return Long.toHexString(crc.getValue());
  }

  private int schema(FlatBufferBuilder builder) {
    int[] fields = new int[columns.size()];
    for (int slot = 0; slot < fields.length; slot++) {
      ArrowColumn column = columns.get(slot);
      int[] parts = new int[column.parts().size()];
      int at = 0;
      for (ColumnPart part : column.parts().keySet()) {
        parts[at++] = field(builder, nameOf(part), Type.Binary, new int[0], Map.of());
      }
      fields[slot] = field(builder, column.name(), Type.Struct_, parts, metadata.get(slot));
    }
    return Schema.createSchema(
        builder, Endianness.Little, Schema.createFieldsVector(builder, fields), 0, 0);
  }

  private static int field(
      FlatBufferBuilder builder,
      String name,
      byte type,
      int[] children,
      Map<String, String> metadata) {
    builder.startTable(0);
    int noParameters = builder.endTable();
    return Field.createField(
        builder,
        builder.createString(name),
        false,
        type,
        noParameters,
        0,
        Field.createChildrenVector(builder, children),
        ArrowIpc.properties(builder, metadata));
  }

  private static Map<String, String> metadataOf(ArrowColumn column) {
    StringJoiner encodings = new StringJoiner(",");
    column.encodings().forEach(encoding -> encodings.add(nameOf(encoding)));
    StringJoiner checksums = new StringJoiner(",");
    column
        .parts()
        .values()
        .forEach(part -> checksums.add(Integer.toHexString(CheckedBytes.checksum(part))));
    Map<String, String> metadata = new TreeMap<>(column.metadata());
    metadata.put(FieldProperties.ENCODING, encodings.toString());
    metadata.put(FieldProperties.CHECKSUMS, checksums.toString());
    return metadata;
  }

  private static String nameOf(Enum<?> constant) {
    return constant.name().toLowerCase(Locale.ROOT);
  }
}
