package dev.coppice.engine.file.csv;

import dev.coppice.engine.file.CopyOption;
import dev.coppice.engine.file.CopyOptions;
import dev.coppice.engine.file.RowEncoder;
import dev.coppice.engine.file.codec.ByteSink;
import dev.coppice.engine.file.csv.read.Chunker;
import dev.coppice.engine.file.csv.read.CsvDialect;
import dev.coppice.engine.kernel.Conversion;
import dev.coppice.engine.kernel.Conversions;
import dev.coppice.engine.kernel.datetime.DateMask;
import dev.coppice.storage.catalog.table.Column;
import dev.coppice.storage.core.error.CoppiceException;
import dev.coppice.storage.core.error.ErrorCode;
import dev.coppice.storage.core.type.DataType;
import dev.coppice.storage.core.type.TypeKind;
import dev.coppice.storage.core.vector.Batch;
import dev.coppice.storage.core.vector.LongVector;
import dev.coppice.storage.core.vector.TextArray;
import dev.coppice.storage.core.vector.TextBuilder;
import dev.coppice.storage.core.vector.TextVector;
import dev.coppice.storage.core.vector.Vector;
import dev.coppice.storage.core.work.YieldPoint;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Writes rows as delimited text. */
final class CsvEncoder implements RowEncoder {
  private final List<Column> columns;
  private final byte[] delimiter;
  private final byte[] nullText;
  private final boolean hasHeader;
  private final boolean hasDecimalComma;
  private final @Nullable DateMask dates;
  private final @Nullable DateMask timestamps;
  private final Quoting quoting;
  private final TextCompressor compressor;

  /** One group is about as large as the last. */
  private volatile int usualBytes;

  CsvEncoder(Path file, CopyOptions options, List<Column> columns) {
    this.columns = columns;
    String between = CsvDialect.delimiterIn(options).orElse(CsvDialect.delimiterFor(file));
    int quote = CsvDialect.quoteIn(options);
    String forNull = options.text(CopyOption.NULL).orElse("");
    if (forNull.chars().anyMatch(each -> each == quote || (between + "\r\n").indexOf(each) >= 0)) {
      throw options.invalid(
          CopyOption.NULL, "a text without the delimiter, the quote or a line break");
    }
    delimiter = between.getBytes(StandardCharsets.UTF_8);
    nullText = forNull.getBytes(StandardCharsets.UTF_8);
    hasHeader = options.flag(CopyOption.HEADER).orElse(true);
    hasDecimalComma =
        switch (options.text(CopyOption.DECIMAL_SEPARATOR).orElse(".")) {
          case "." -> false;
          case "," -> true;
          default -> throw options.invalid(CopyOption.DECIMAL_SEPARATOR, "'.' or ','");
        };
    dates = options.text(CopyOption.DATEFORMAT).map(DateMask::new).orElse(null);
    timestamps = options.text(CopyOption.TIMESTAMPFORMAT).map(DateMask::new).orElse(null);
    quoting = new Quoting(between, quote, nullText);
    compressor = new TextCompressor(file, options);
  }

  @Override
  public int groupRows() {
    return 4 * Batch.TARGET_SIZE;
  }

  @Override
  public byte[] head() {
    ByteSink out = new ByteSink();
    for (int at = 0; hasHeader && at < columns.size(); at++) {
      quoting.writeName(columns.get(at).name(), out);
      out.put(at < columns.size() - 1 ? delimiter : new byte[] {'\n'});
    }
    return compressor.first(out.toBuffer());
  }

  @Override
  public Group encode(List<Batch> rows) {
    ByteSink out = new ByteSink(usualBytes + usualBytes / 8);
    for (Batch batch : rows) {
      YieldPoint.pass();
      Fields[] fields = new Fields[columns.size()];
      Arrays.setAll(fields, at -> fieldsOf(textOf(batch.column(at), columns.get(at).type()), at));
      long bytes =
          (long) batch.size() * columns.size() * delimiter.length
              + Arrays.stream(fields).mapToLong(Fields::length).sum();
      out.resize(writeRows(fields, batch.size(), out.reserve(bytes), out.size()));
    }
    usualBytes = Math.min(out.size(), 1 << 26);
    return new Group(compressor.next(out.toBuffer()), offset -> {});
  }

  /** One column of a batch, just as it is to be written. */
  private static final class Fields {
    final byte[] bytes;
    final int[] starts;
    final int[] lengths;

    Fields(byte[] bytes, int[] starts, int[] lengths) {
      this.bytes = bytes;
      this.starts = starts;
      this.lengths = lengths;
    }

    /** The texts where they lie, and nothing for NULL. */
    static Fields inPlace(TextVector texts) {
      TextArray entries = texts.entries();
      int[] codes = texts.codes();
      int[] starts = new int[texts.size()];
      int[] lengths = new int[texts.size()];
      for (int row = 0; row < starts.length; row++) {
        starts[row] = entries.start(codes[row]);
        lengths[row] = texts.isNull(row) ? 0 : entries.length(codes[row]);
      }
      return new Fields(entries.bytes(), starts, lengths);
    }

    long length() {
      long sum = 0;
      for (int length : lengths) {
        sum += length;
      }
      return sum;
    }
  }

  private Fields fieldsOf(TextVector texts, int position) {
    Column column = columns.get(position);
    boolean isText = column.type().isText();
    boolean isOrdinary =
        !isText
            && !column.type().isInterval()
            && !hasDecimalComma
            && dates == null
            && timestamps == null
            && quoting.sparesValues();
    if (nullText.length == 0 && (isOrdinary || quoting.spares(texts, isText, position == 0))) {
      return Fields.inPlace(texts);
    }
    TextArray entries = texts.entries();
    ByteSink out = new ByteSink();
    int[] starts = new int[texts.size()];
    int[] lengths = new int[texts.size()];
    try {
      for (int row = 0; row < starts.length; row++) {
        starts[row] = out.size();
        if (texts.isNull(row)) {
          out.put(nullText);
        } else {
          quoting.write(entries, texts.codes()[row], isText, position == 0, out);
        }
        lengths[row] = out.size() - starts[row];
      }
    } catch (CoppiceException e) {
      throw e.at("column " + column.name());
    }
    return new Fields(out.toBuffer().array(), starts, lengths);
  }

  /** Returns where they end. */
  private int writeRows(Fields[] fields, int count, byte[] out, int from) {
    int end = from;
    for (int row = 0; row < count; row++) {
      int start = end;
      end = writeRow(fields, row, out, start);
      if (end - start > Chunker.LONGEST_RECORD) {
        throw new CoppiceException(
            ErrorCode.LIMIT_EXCEEDED,
            "a row is longer than %s MB, and could not be loaded again; write Parquet or Arrow"
                .formatted(Chunker.LONGEST_RECORD >> 20));
      }
    }
    return end;
  }

  private int writeRow(Fields[] fields, int row, byte[] out, int from) {
    int end = from;
    for (Fields column : fields) {
      int length = column.lengths[row];
      TextBuilder.copy(column.bytes, column.starts[row], length, out, end);
      end += length;
      if (delimiter.length == 1) {
        out[end] = delimiter[0];
      } else {
        System.arraycopy(delimiter, 0, out, end, delimiter.length);
      }
      end += delimiter.length;
    }
    end -= delimiter.length;
    out[end] = '\n';
    return end + 1;
  }

  private TextVector textOf(Vector values, DataType declared) {
    DateMask mask =
        declared.kind() == TypeKind.DATE
            ? dates
            : declared.kind() == TypeKind.TIMESTAMP ? timestamps : null;
    if (mask != null) {
      return mask.write((LongVector) Conversions.widen(values, DataType.TIMESTAMP));
    }
    TextVector texts =
        (TextVector) new Conversion(declared, DataType.TEXT, null).apply(values, DataType.TEXT);
    if (hasDecimalComma && declared.isNumber()) {
      // The texts were made for this call alone.
      byte[] bytes = texts.entries().bytes();
      for (int at = 0; at < texts.entries().byteCount(); at++) {
        bytes[at] = bytes[at] == '.' ? (byte) ',' : bytes[at];
      }
    }
    return texts;
  }

  @Override
  public byte[] tail() {
    return new byte[0];
  }
}
