package dev.coppice.engine.file.arrow;

import com.google.common.io.MoreFiles;
import com.google.flatbuffers.FlatBufferBuilder;
import dev.coppice.engine.file.CopyOptions;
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
import dev.coppice.storage.core.vector.Vectors;
import dev.coppice.storage.core.vector.WideVector;
import dev.coppice.storage.core.work.YieldPoint;
import dev.coppice.storage.format.arrow.ArrowIpc;
import dev.coppice.storage.format.column.ZoneMapBuilder;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.IntPredicate;
import org.jspecify.annotations.Nullable;

/** Writes each group of rows as a record batch. */
final class ArrowEncoder implements RowEncoder {
  private final List<Column> columns;
  private final @Nullable Instants instants;
  private final boolean isStream;
  private final List<ArrowIpc.Location> batches = new ArrayList<>();

  ArrowEncoder(Path file, CopyOptions options, List<Column> columns) {
    this.columns = columns;
    instants = RowEncoder.instantsIn(options);
    // A stream has neither the magic word nor the footer.
    isStream = MoreFiles.getFileExtension(file).equalsIgnoreCase("arrows");
  }

  @Override
  public int groupRows() {
    return 32 * Batch.TARGET_SIZE;
  }

  @Override
  public byte[] head() {
    ByteSink out = isStream ? new ByteSink() : new ByteSink().put(ArrowIpc.fileStart());
    ArrowIpc.schema(this::schema).pieces().forEach(out::put);
    return out.toArray();
  }

  private int schema(FlatBufferBuilder builder) {
    return ArrowSchemas.write(columns, instants != null, builder);
  }

  @Override
  public Group encode(List<Batch> rows) {
    List<ArrowIpc.Array> arrays = new ArrayList<>();
    for (Column column : columns) {
      YieldPoint.pass();
      Vector values =
          Vectors.concat(
              column.type(), RowEncoder.piecesOf(rows, arrays.size(), column.type(), instants));
      List<ByteBuffer> buffers = new ArrayList<>();
      for (Consumer<ByteSink> writer : buffersOf(values, column.type())) {
        ByteSink buffer = new ByteSink();
        writer.accept(buffer);
        buffers.add(buffer.toBuffer());
      }
      arrays.add(new ArrowIpc.Array(values.size(), ZoneMapBuilder.nullCount(values), buffers));
    }
    ArrowIpc.Frame batch = ArrowIpc.batch(arrays);
    ByteSink out = new ByteSink();
    batch.pieces().forEach(out::put);
    return new Group(out.toBuffer(), offset -> batches.add(batch.at(offset)));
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

  @Override
  public byte[] tail() {
    ByteSink out = new ByteSink().put(ArrowIpc.endOfStream());
    if (!isStream) {
      ArrowIpc.fileEnd(this::schema, batches, Map.of()).forEach(out::put);
    }
    return out.toArray();
  }
}
