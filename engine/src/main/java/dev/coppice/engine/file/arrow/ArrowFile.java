package dev.coppice.engine.file.arrow;

import static java.util.Objects.requireNonNull;

import dev.coppice.engine.file.CopyOption;
import dev.coppice.engine.file.codec.ByteSource;
import dev.coppice.engine.file.typed.InputFile;
import dev.coppice.engine.file.typed.PageBuffer;
import dev.coppice.engine.file.typed.TypedFile;
import dev.coppice.engine.file.typed.TypedFormat;
import dev.coppice.storage.core.type.DataType;
import dev.coppice.storage.core.vector.LongVector;
import dev.coppice.storage.core.vector.Vector;
import dev.coppice.storage.core.vector.Vectors;
import dev.coppice.storage.core.vector.WideVector;
import dev.coppice.storage.core.work.YieldPoint;
import dev.coppice.storage.format.arrow.ArrowIpc;
import java.io.Reader;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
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
  private static final int USUAL_COMPRESSION = 4;

  /** A message, and the offset of its body. */
  private record Placed(Message message, long body) {
    long end() {
      return body + message.bodyLength();
    }

    DictionaryBatch dictionary() {
      return (DictionaryBatch) message.header(new DictionaryBatch());
    }
  }

  /** A message of values for a dictionary, and how many record batches come before it. */
  private record DictionaryPart(long id, long offset, int batchesBefore) {}

  private final List<ArrowField> fields = new ArrayList<>();

  /** For each field, and last for the end, how much of a record batch comes before it. */
  private final List<FieldLayout> starts = new ArrayList<>(List.of(FieldLayout.NONE));

  private final List<Declared> columns;
  private final List<Run> runs = new ArrayList<>();
  private final List<Long> batchOffsets = new ArrayList<>();
  private final List<DictionaryPart> dictionaryParts = new ArrayList<>();
  private final List<String> warnings = new ArrayList<>();

  ArrowFile(InputFile input) {
    Schema schema;
    // The offsets of a file's messages, the dictionaries first. A stream has no such list.
    List<Long> listed = null;
    long afterSchema = 0;
    if (input.has(0, ArrowIpc.MAGIC)) {
      Footer footer = footerOf(input);
      listed = offsetsIn(footer, input);
      schema = footer.schema();
    } else if (input.size() >= Long.BYTES
        && input.read(0, Integer.BYTES).getInt() == ArrowIpc.CONTINUATION) {
      Placed placed = requireNonNull(messageAt(0, input));
      afterSchema = placed.end();
      Message first = placed.message();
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
    columns = fields.stream().map(ArrowField::declared).toList();
    if (listed == null) {
      addStream(afterSchema, input);
    } else {
      listed.forEach(offset -> add(offset, requireNonNull(messageAt(offset, input)), input));
    }
  }

  private void addStream(long start, InputFile input) {
    for (long offset = start; offset < input.size(); ) {
      Placed next = messageAt(offset, input);
      if (next == null) {
        return;
      }
      add(offset, next, input);
      offset = next.end();
    }
    // A writer may just close its stream, without the mark.
    warnings.add(
        input.path() + " lacks the mark that usually ends an Arrow stream, and may be cut short");
  }

  private void add(long offset, Placed placed, InputFile input) {
    YieldPoint.pass();
    Message message = placed.message();
    if (message.headerType() == MessageHeader.DictionaryBatch) {
      dictionaryParts.add(new DictionaryPart(placed.dictionary().id(), offset, runs.size()));
      return;
    }
    RecordBatch batch = bodyOf(placed, input).batch();
    ByteSource.require(batch.length() >= 0);
    long columnBytes =
        message.bodyLength()
            / Math.max(1, fields.size())
            * (batch.compression() == null ? 1 : USUAL_COMPRESSION);
    runs.add(new Run(batch.length(), message.bodyLength(), position -> columnBytes));
    batchOffsets.add(offset);
  }

  private RecordBatchBody bodyOf(Placed placed, InputFile input) {
    Message message = placed.message();
    ByteSource.require(message.headerType() == MessageHeader.RecordBatch);
    RecordBatchBody body =
        new RecordBatchBody(
            input,
            (RecordBatch) message.header(new RecordBatch()),
            placed.body(),
            message.bodyLength());
    body.requireLayout(starts.get(fields.size()));
    return body;
  }

  private static Footer footerOf(InputFile input) {
    long end = input.size() - ArrowIpc.MAGIC.length() - Integer.BYTES;
    if (end < Long.BYTES || !input.has(end + Integer.BYTES, ArrowIpc.MAGIC)) {
      throw input.invalid("is cut short: it lacks the footer that ends an Arrow file");
    }
    int length = input.read(end, Integer.BYTES).getInt();
    return Footer.getRootAsFooter(input.read(end - length, length));
  }

  /** A footer that has lost batches would pass off a part of the rows as all. */
  private static List<Long> offsetsIn(Footer footer, InputFile input) {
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
    return blocks.stream().map(Block::offset).toList();
  }

  /** Null for the mark at the end. Early writers put no continuation before the length. */
  private static @Nullable Placed messageAt(long offset, InputFile input) {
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
    return columns;
  }

  @Override
  public List<Run> runs() {
    return runs;
  }

  @Override
  public List<String> warnings() {
    return warnings;
  }

  @Override
  public Reader open(InputFile input) {
    return new Batches(input);
  }

  /** Reads a dictionary only when a column needs it, and as far as the batch has it. */
  private final class Batches implements Reader {
    private final InputFile input;
    private final Map<Long, Vector> dictionaries = new HashMap<>();

    /** By id, how many of all the parts have been looked at. */
    private final Map<Long, Integer> partsSeen = new HashMap<>();

    private int current;
    private @Nullable RecordBatchBody body;

    Batches(InputFile input) {
      this.input = input;
    }

    @Override
    public ColumnReader column(int run, int position, PageBuffer buffer) {
      if (run < current) {
        dictionaries.clear();
        partsSeen.clear();
      }
      if (body == null || run != current) {
        body = bodyOf(requireNonNull(messageAt(batchOffsets.get(run), input)), input);
        current = run;
      }
      ArrowField field = fields.get(position);
      ArrayReader array = body.array(field.stored(), starts.get(position));
      ArrowField.ArrayType values = requireNonNull(field.values());
      return field.codes() == null
          ? array
          : new CodedReader(
              array, values.decoder().type(), dictionaryOf(field.dictionary(), values));
    }

    private @Nullable Vector dictionaryOf(long id, ArrowField.ArrayType arrayType) {
      int at = partsSeen.getOrDefault(id, 0);
      for (;
          at < dictionaryParts.size() && dictionaryParts.get(at).batchesBefore() <= current;
          at++) {
        if (dictionaryParts.get(at).id() == id) {
          read(requireNonNull(messageAt(dictionaryParts.get(at).offset(), input)), arrayType);
        }
      }
      partsSeen.put(id, at);
      return dictionaries.get(id);
    }

    private void read(Placed placed, ArrowField.ArrayType arrayType) {
      YieldPoint.pass();
      DictionaryBatch batch = placed.dictionary();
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
  }

  /** A column of NULLs may have no dictionary, or an empty one. */
  private record CodedReader(ArrayReader codes, DataType type, @Nullable Vector dictionary)
      implements ColumnReader {
    @Override
    public long bytes() {
      return codes.bytes();
    }

    @Override
    public void skip(long count) {
      codes.skip(count);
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
