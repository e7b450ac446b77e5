package dev.coppice.engine.file.csv.read;

import dev.coppice.storage.core.work.YieldPoint;
import java.util.Arrays;
import java.util.function.ObjLongConsumer;
import org.jspecify.annotations.Nullable;

/**
 * Cuts a text into chunks that can be split into fields independently. It looks only at the last
 * quotes and line ends, so one thread keeps ahead of many.
 */
public final class Chunker implements AutoCloseable {
  /** Fits the processor's cache, and is an ordinary object even in a small heap. */
  public static final int CHUNK_BYTES = 1 << 18;

  public static final int LONGEST_RECORD = 1 << 25;

  /** Short lines come in smaller chunks, since each may turn into a row or an error. */
  private static final int CHUNK_LINES = 1 << 13;

  private static final int SAMPLE_BYTES = 1 << 10;

  /** A chunk mostly has the end of a record among its last so many bytes. */
  private static final int TAIL_BYTES = 1 << 12;

  private final TextInput input;
  private final CsvLayout layout;
  private final CsvDialect dialect;
  private final byte[] delimiter;
  private byte[] rest = new byte[0];
  private int chunkBytes = 2 * CHUNK_LINES;
  private boolean ended;

  /** The input stands at the first row. */
  public Chunker(TextInput input, CsvLayout layout) {
    this.input = input;
    this.layout = layout;
    this.dialect = layout.dialect();
    this.delimiter = dialect.delimiterBytes();
  }

  public CsvLayout layout() {
    return layout;
  }

  /** How much of the file, as it is stored, has been read. */
  public long storedBytes() {
    return input.storedBytes();
  }

  /** Splits each chunk on this thread, and passes on its records and its first line's number. */
  public void forEach(ObjLongConsumer<ChunkRecords> action) {
    long line = layout.firstLine();
    for (Chunk chunk = next(); chunk != null; chunk = next()) {
      YieldPoint.pass();
      ChunkRecords records = new ChunkRecords(chunk, layout);
      action.accept(records, line);
      line += records.lineCount();
    }
  }

  /** Null after the last. A record that is too long is cut off, and its chunk is the last. */
  public @Nullable Chunk next() {
    byte[] bytes = rest;
    int length = rest.length;
    int end = 0;
    while (!ended && end == 0) {
      int room = Math.max(chunkBytes, 2 * length);
      bytes = Arrays.copyOf(bytes, room + Chunk.PADDING);
      length = input.read(bytes, length, room);
      end = length < room ? 0 : lastRecordEnd(bytes, length);
      ended = length < room || (end == 0 && length > LONGEST_RECORD);
    }
    end = end == 0 ? length : end;
    rest = Arrays.copyOfRange(bytes, end, length);
    if (end == 0) {
      return null;
    }
    Chunk chunk = new Chunk(bytes, end);
    int lineBytes = SAMPLE_BYTES / (1 + chunk.linesIn(Math.max(0, end - SAMPLE_BYTES), end));
    chunkBytes = Math.min(CHUNK_BYTES, CHUNK_LINES * Math.max(1, lineBytes));
    return chunk;
  }

  /** The offset after the last line end that is outside quotes, or 0. */
  private int lastRecordEnd(byte[] bytes, int length) {
    int tail = Math.max(1, length - TAIL_BYTES);
    int end = lastRecordEnd(bytes, length, outsideQuotes(bytes, tail, length - 1), tail);
    return end > 0 ? end : lastRecordEnd(bytes, length, 0, 0);
  }

  /**
   * An offset in a range that is outside quotes whatever came before, or else 0. A lone quote that
   * starts no field either closes one, or is a character of a field without quotes.
   */
  private int outsideQuotes(byte[] bytes, int from, int to) {
    int quote = dialect.quote();
    for (int at = nextQuote(bytes, from, to); at < to; at = nextQuote(bytes, at + 1, to)) {
      if (bytes[at - 1] != quote && bytes[at + 1] != quote && !startsField(bytes, at)) {
        return at + 1;
      }
    }
    return 0;
  }

  private int nextQuote(byte[] bytes, int from, int to) {
    return dialect.quote() == CsvDialect.NO_QUOTE
        ? to
        : Chunk.find(bytes, dialect.quote(), from, to);
  }

  /** The last among the line ends from an offset on, reading from one that is outside quotes. */
  private int lastRecordEnd(byte[] bytes, int length, int start, int earliest) {
    // The last byte may be half of a CRLF, or of a doubled quote.
    int limit = length - 1;
    int end = 0;
    for (int from = start; from < limit; ) {
      int quote = nextQuote(bytes, from, limit);
      end = Math.max(end, lastLineEnd(bytes, Math.max(from, earliest), quote));
      from =
          quote < limit && startsField(bytes, quote)
              ? FieldSplitter.closingQuote(bytes, quote, limit) + 1
              : quote + 1;
    }
    return end;
  }

  private static int lastLineEnd(byte[] bytes, int from, int to) {
    for (int at = to - 1; at >= from; at--) {
      if (bytes[at] == '\n' || (bytes[at] == '\r' && bytes[at + 1] != '\n')) {
        return at + 1;
      }
    }
    return 0;
  }

  private boolean startsField(byte[] bytes, int quote) {
    int start = quote;
    while (!isAfterDelimiter(bytes, start)
        && dialect.trims()
        && start > 0
        && bytes[start - 1] == ' ') {
      start--;
    }
    return start == 0
        || bytes[start - 1] == '\n'
        || bytes[start - 1] == '\r'
        || isAfterDelimiter(bytes, start);
  }

  private boolean isAfterDelimiter(byte[] bytes, int at) {
    int length = delimiter.length;
    return at >= length
        && bytes[at - 1] == delimiter[length - 1]
        && (length == 1 || Arrays.equals(bytes, at - length, at, delimiter, 0, length));
  }

  @Override
  public void close() {
    input.close();
  }
}
