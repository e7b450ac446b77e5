package dev.coppice.engine.file.arrow;

import com.google.common.collect.Lists;
import com.google.common.primitives.Booleans;
import com.google.flatbuffers.FlatBufferBuilder;
import dev.coppice.engine.file.Instants;
import dev.coppice.engine.file.RowEncoder;
import dev.coppice.engine.file.codec.ByteSink;
import dev.coppice.storage.catalog.table.Column;
import dev.coppice.storage.core.type.DataType;
import dev.coppice.storage.core.type.TypeKind;
import dev.coppice.storage.core.vector.Batch;
import dev.coppice.storage.core.vector.DoubleVector;
import dev.coppice.storage.core.vector.LongVector;
import dev.coppice.storage.core.vector.TextArray;
import dev.coppice.storage.core.vector.TextVector;
import dev.coppice.storage.core.vector.Vector;
import dev.coppice.storage.core.vector.WideVector;
import dev.coppice.storage.core.work.YieldPoint;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.IntPredicate;
import org.apache.arrow.flatbuf.Block;
import org.apache.arrow.flatbuf.Buffer;
import org.apache.arrow.flatbuf.FieldNode;
import org.apache.arrow.flatbuf.Footer;
import org.apache.arrow.flatbuf.Message;
import org.apache.arrow.flatbuf.MessageHeader;
import org.apache.arrow.flatbuf.MetadataVersion;
import org.apache.arrow.flatbuf.RecordBatch;
import org.jspecify.annotations.Nullable;

/** Writes each group of rows as a record batch. FlatBuffers take their lists back to front. */
final class ArrowEncoder implements RowEncoder {
  private record Placed(long offset, int headerLength, long bodyLength) {}

  private record Extent(int offset, int length) {}

  private final List<Column> columns;
  private final @Nullable Instants instants;
  private final boolean isStream;
  private final List<Placed> batches = new ArrayList<>();

  /** A stream has neither the magic word nor the footer. */
  ArrowEncoder(List<Column> columns, @Nullable Instants instants, boolean isStream) {
    this.instants = instants;
    this.columns = columns;
    this.isStream = isStream;
  }

  @Override
  public int groupRows() {
    return 32 * Batch.TARGET_SIZE;
  }

  @Override
  public byte[] head() {
    FlatBufferBuilder builder = new FlatBufferBuilder();
    ByteSink out = new ByteSink().put(isStream ? new byte[0] : magic()).align();
    message(
        builder,
        MessageHeader.Schema,
        ArrowSchemas.write(columns, instants != null, builder),
        0,
        out);
    return out.toArray();
  }

  @Override
  public Group encode(List<Batch> rows) {
    int count = rows.stream().mapToInt(Batch::size).sum();
    ByteSink body = new ByteSink();
    List<Extent> extents = new ArrayList<>();
    List<Integer> nullCounts = new ArrayList<>();
    for (Column column : columns) {
      YieldPoint.pass();
      Vector values = RowEncoder.columnOf(rows, nullCounts.size(), column.type(), instants);
      boolean[] nulls = values.nulls();
      nullCounts.add(nulls == null ? 0 : Booleans.countTrue(Arrays.copyOf(nulls, count)));
      for (Consumer<ByteSink> buffer : buffersOf(values, column.type())) {
        int start = body.size();
        buffer.accept(body);
        extents.add(new Extent(start, body.size() - start));
        body.align();
      }
    }
    FlatBufferBuilder builder = new FlatBufferBuilder();
    RecordBatch.startNodesVector(builder, columns.size());
    Lists.reverse(nullCounts).forEach(nulls -> FieldNode.createFieldNode(builder, count, nulls));
    int nodes = builder.endVector();
    RecordBatch.startBuffersVector(builder, extents.size());
    Lists.reverse(extents)
        .forEach(each -> Buffer.createBuffer(builder, each.offset(), each.length()));
    int batch = RecordBatch.createRecordBatch(builder, count, nodes, builder.endVector(), 0, 0);
    ByteSink out = new ByteSink();
    int bodyLength = body.size();
    message(builder, MessageHeader.RecordBatch, batch, bodyLength, out);
    int headerLength = out.size();
    return new Group(
        out.put(body.toBuffer()).toBuffer(),
        offset -> batches.add(new Placed(offset, headerLength, bodyLength)));
  }

  private static List<Consumer<ByteSink>> buffersOf(Vector values, DataType type) {
    Consumer<ByteSink> validity =
        out -> bits(row -> !values.isNull(row), values.hasNull() ? values.size() : 0, out);
    return values instanceof TextVector text
        ? List.of(validity, out -> offsets(text, out), out -> characters(text, out))
        : List.of(validity, out -> numbers(values, type, out));
  }

  private static void bits(IntPredicate isSet, int count, ByteSink out) {
    for (int first = 0; first < count; first += 8) {
      int bits = 0;
      for (int row = first; row < Math.min(count, first + 8); row++) {
        bits |= isSet.test(row) ? 1 << (row - first) : 0;
      }
      out.put(bits);
    }
  }

  private static void offsets(TextVector text, ByteSink out) {
    long offset = 0;
    out.putLow(offset, Integer.BYTES);
    for (int row = 0; row < text.size(); row++) {
      offset += text.isNull(row) ? 0 : text.entries().length(text.codes()[row]);
      out.putLow(offset, Integer.BYTES);
    }
  }

  private static void characters(TextVector text, ByteSink out) {
    TextArray entries = text.entries();
    for (int row = 0; row < text.size(); row++) {
      int code = text.codes()[row];
      out.put(entries.bytes(), entries.start(code), text.isNull(row) ? 0 : entries.length(code));
    }
  }

  /** NULL rows get zeros, as a vector may hold there a value that the query has hidden. */
  private static void numbers(Vector values, DataType type, ByteSink out) {
    if (values instanceof DoubleVector doubles) {
      for (int row = 0; row < values.size(); row++) {
        out.putLow(
            values.isNull(row) ? 0 : Double.doubleToRawLongBits(doubles.values()[row]), Long.BYTES);
      }
    } else if (type.isDecimal()) {
      WideVector wide = WideVector.of(values);
      for (int row = 0; row < values.size(); row++) {
        long kept = values.isNull(row) ? 0 : -1;
        out.putLow(wide.lows()[row] & kept, Long.BYTES)
            .putLow(wide.highs()[row] & kept, Long.BYTES);
      }
    } else if (type.kind() == TypeKind.BOOLEAN) {
      bits(
          row -> !values.isNull(row) && ((LongVector) values).values()[row] != 0,
          values.size(),
          out);
    } else {
      long[] numbers = ((LongVector) values).values();
      int width = ArrowSchemas.widthOf(type);
      for (int row = 0; row < values.size(); row++) {
        out.putLow(values.isNull(row) ? 0 : numbers[row], width);
      }
    }
  }

  private static void message(
      FlatBufferBuilder builder, byte kind, int header, long bodyLength, ByteSink out) {
    builder.finish(Message.createMessage(builder, MetadataVersion.V5, kind, header, bodyLength, 0));
    byte[] bytes = builder.sizedByteArray();
    out.putLow(ArrowFormat.CONTINUATION, Integer.BYTES)
        .putLow((bytes.length + 7) & ~7, Integer.BYTES)
        .put(bytes)
        .align();
  }

  @Override
  public byte[] tail() {
    ByteSink out =
        new ByteSink().putLow(ArrowFormat.CONTINUATION, Integer.BYTES).putLow(0, Integer.BYTES);
    if (!isStream) {
      FlatBufferBuilder builder = new FlatBufferBuilder();
      int schema = ArrowSchemas.write(columns, instants != null, builder);
      Footer.startDictionariesVector(builder, 0);
      int dictionaries = builder.endVector();
      Footer.startRecordBatchesVector(builder, batches.size());
      Lists.reverse(batches)
          .forEach(
              each ->
                  Block.createBlock(
                      builder, each.offset(), each.headerLength(), each.bodyLength()));
      builder.finish(
          Footer.createFooter(
              builder, MetadataVersion.V5, schema, dictionaries, builder.endVector(), 0));
      byte[] footer = builder.sizedByteArray();
      out.put(footer).putLow(footer.length, Integer.BYTES).put(magic());
    }
    return out.toArray();
  }

  private static byte[] magic() {
    return ArrowFormat.MAGIC.getBytes(StandardCharsets.US_ASCII);
  }
}
