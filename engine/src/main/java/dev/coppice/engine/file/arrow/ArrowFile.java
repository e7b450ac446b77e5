package dev.coppice.engine.file.arrow;

import static java.util.Objects.requireNonNull;

import dev.coppice.engine.file.CopyOption;
import dev.coppice.engine.file.codec.ByteSource;
import dev.coppice.engine.file.typed.InputFile;
import dev.coppice.engine.file.typed.TypedFile;
import dev.coppice.engine.file.typed.TypedFormat;
import dev.coppice.storage.core.type.DataType;
import dev.coppice.storage.core.vector.LongVector;
import dev.coppice.storage.core.vector.Vector;
import dev.coppice.storage.core.vector.Vectors;
import dev.coppice.storage.core.vector.WideVector;
import dev.coppice.storage.core.work.YieldPoint;
import dev.coppice.storage.format.arrow.ArrowIpc;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.OptionalLong;
import java.util.Queue;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.arrow.flatbuf.Block;
import org.apache.arrow.flatbuf.DictionaryBatch;
import org.apache.arrow.flatbuf.Endianness;
import org.apache.arrow.flatbuf.Footer;
import org.apache.arrow.flatbuf.Message;
import org.apache.arrow.flatbuf.MessageHeader;
import org.apache.arrow.flatbuf.RecordBatch;
import org.apache.arrow.flatbuf.Schema;
import org.jspecify.annotations.Nullable;

/** The messages of a file, which its footer lists, or of a stream, which follow each other. */
public final class ArrowFile implements TypedFile {
  /** Arrow IPC, which is Feather 2 as well. */
  public static final TypedFormat FORMAT =
      new TypedFormat("Arrow", ArrowFile::new, Set.of(CopyOption.TIMEZONE), ArrowEncoder::new);

  private static final int MOST_PADDING = 64;

  /** A message, and the offset of its body. */
  private record Placed(Message message, long body) {
    long end() {
      return body + message.bodyLength();
    }
  }

  private final InputFile input;
  private final List<ArrowField> fields = new ArrayList<>();

  /** For each field, and last for the end, how much of a record batch comes before it. */
  private final List<FieldLayout> starts = new ArrayList<>(List.of(FieldLayout.NONE));

  private final Map<Long, Vector> dictionaries = new HashMap<>();

  /** The offsets of a file's messages, the dictionaries first. Null for a stream. */
  private final @Nullable Queue<Long> listed;

  private long nextInStream;

  ArrowFile(InputFile input) {
    this.input = input;
    Schema schema;
    if (input.has(0, ArrowIpc.MAGIC)) {
      Footer footer = footer();
      listed = offsetsIn(footer);
      schema = footer.schema();
    } else if (input.size() >= Long.BYTES
        && input.read(0, Integer.BYTES).getInt() == ArrowIpc.CONTINUATION) {
      listed = null;
      Message first = requireNonNull(nextMessage()).message();
      ByteSource.require(first.headerType() == MessageHeader.Schema);
      schema = (Schema) first.header(new Schema());
    } else {
      throw input.invalid(
          input.has(0, "FEA1")
              ? "is in Feather 1, which cannot be read; save it as Feather 2"
              : "is not an Arrow file or stream; give its FORMAT");
    }
    if (schema.endianness() != Endianness.Little) {
      throw input.invalid("is big-endian, and cannot be read");
    }
    for (int at = 0; at < schema.fieldsLength(); at++) {
      fields.add(ArrowField.of(schema.fields(at)));
      starts.add(starts.get(at).plus(fields.get(at).layout()));
    }
  }

  private Footer footer() {
    long end = input.size() - ArrowIpc.MAGIC.length() - Integer.BYTES;
    if (end < Long.BYTES || !input.has(end + Integer.BYTES, ArrowIpc.MAGIC)) {
      throw input.invalid("is cut short: it lacks the footer that ends an Arrow file");
    }
    int length = input.read(end, Integer.BYTES).getInt();
    return Footer.getRootAsFooter(input.read(end - length, length));
  }

  /** A footer that has lost batches would pass off a part of the rows as all. */
  private Queue<Long> offsetsIn(Footer footer) {
    int footerBytes = footer.getByteBuffer().limit();
    ByteSource.require(
        Math.max(footer.dictionariesLength(), footer.recordBatchesLength()) < footerBytes);
    List<Block> blocks =
        Stream.concat(
                IntStream.range(0, footer.dictionariesLength()).mapToObj(footer::dictionaries),
                IntStream.range(0, footer.recordBatchesLength()).mapToObj(footer::recordBatches))
            .toList();
    long covered =
        blocks.stream()
            .mapToLong(block -> block.metaDataLength() + block.bodyLength() + MOST_PADDING)
            .sum();
    // The rest is the footer, and its schema once more at the start.
    ByteSource.require(input.size() - covered <= 2L * footerBytes + 16 * MOST_PADDING);
    return new ArrayDeque<>(blocks.stream().map(Block::offset).toList());
  }

  private @Nullable Placed nextMessage() {
    if (listed != null) {
      return listed.isEmpty() ? null : requireNonNull(messageAt(listed.remove()));
    } else if (nextInStream == input.size()) {
      return null; // A writer may just close its stream, without the mark.
    }
    Placed next = messageAt(nextInStream);
    nextInStream = next == null ? nextInStream : next.end();
    return next;
  }

  /** Null for the mark at the end. Early writers put no continuation before the length. */
  private @Nullable Placed messageAt(long offset) {
    long start = offset + Integer.BYTES;
    int length = input.read(offset, Integer.BYTES).getInt();
    if (length == ArrowIpc.CONTINUATION) {
      length = input.read(start, Integer.BYTES).getInt();
      start += Integer.BYTES;
    }
    if (length == 0) {
      return null;
    }
    Placed placed = new Placed(Message.getRootAsMessage(input.read(start, length)), start + length);
    ByteSource.require(placed.end() >= placed.body() && placed.end() <= input.size());
    return placed;
  }

  @Override
  public List<Declared> columns() {
    return fields.stream().map(ArrowField::declared).toList();
  }

  @Override
  public List<String> warnings() {
    return nextInStream == input.size()
        ? List.of(
            input.path()
                + " lacks the mark that usually ends an Arrow stream, and may be cut short")
        : List.of();
  }

  @Override
  public OptionalLong rowCount() {
    return OptionalLong.empty();
  }

  @Override
  public @Nullable Run nextRun() {
    for (Placed next = nextMessage(); next != null; next = nextMessage()) {
      YieldPoint.pass();
      Message message = next.message();
      if (message.headerType() == MessageHeader.RecordBatch) {
        RecordBatch batch = (RecordBatch) message.header(new RecordBatch());
        RecordBatchBody body = new RecordBatchBody(input, batch, next.body(), message.bodyLength());
        body.requireLayout(starts.get(fields.size()));
        return new Run(
            batch.length(),
            message.bodyLength(),
            at -> columnOf(fields.get(at), body.array(fields.get(at).stored(), starts.get(at))));
      }
      ByteSource.require(message.headerType() == MessageHeader.DictionaryBatch);
      readDictionary((DictionaryBatch) message.header(new DictionaryBatch()), next);
    }
    return null;
  }

  private void readDictionary(DictionaryBatch batch, Placed placed) {
    ArrowField.ArrayType arrayType =
        fields.stream()
            .filter(field -> field.codes() != null && field.dictionary() == batch.id())
            .flatMap(field -> Stream.ofNullable(field.values()))
            .findFirst()
            .orElse(null);
    if (arrayType == null) {
      return; // It belongs to a column that cannot be read.
    }
    input.requireRoom(Math.multiplyExact(batch.data().length(), Long.BYTES));
    Vector values =
        new RecordBatchBody(input, batch.data(), placed.body(), placed.message().bodyLength())
            .array(arrayType, FieldLayout.NONE)
            .next((int) batch.data().length());
    dictionaries.merge(
        batch.id(),
        values,
        (before, more) ->
            batch.isDelta() ? Vectors.concat(more.type(), List.of(before, more)) : more);
  }

  private ColumnReader columnOf(ArrowField field, ArrayReader array) {
    DataType type = requireNonNull(field.values()).decoder().type();
    return field.codes() == null
        ? array
        : new CodedReader(array, type, dictionaries.get(field.dictionary()));
  }

  /** A column of NULLs may have no dictionary, or an empty one. */
  private record CodedReader(ArrayReader codes, DataType type, @Nullable Vector dictionary)
      implements ColumnReader {
    @Override
    public long bytes() {
      return codes.bytes();
    }

    @Override
    public Vector next(int count) {
      Vector given = codes.next(count);
      if (dictionary == null || dictionary.size() == 0) {
        ByteSource.require(given.withoutNulls().size() == 0);
        return Vectors.repeat(type, null, count);
      }
      long[] numbers =
          given instanceof WideVector wide ? wide.lows() : ((LongVector) given).values();
      int[] rows = new int[count];
      boolean[] nulls = new boolean[count];
      for (int row = 0; row < count; row++) {
        rows[row] =
            given.isNull(row) ? 0 : (int) Objects.checkIndex(numbers[row], dictionary.size());
        nulls[row] = given.isNull(row) || dictionary.isNull(rows[row]);
      }
      Vector values = dictionary.take(rows, count);
      return given.nulls() == null ? values : values.withNulls(nulls);
    }
  }
}
