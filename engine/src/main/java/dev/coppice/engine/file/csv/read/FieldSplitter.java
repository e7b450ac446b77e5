package dev.coppice.engine.file.csv.read;

import java.util.Arrays;

/** Finds the fields of a chunk's records, one record at a time. */
public final class FieldSplitter {

  /** What can be wrong with a record's quotes. */
  public enum Flaw {
    NONE,
    TEXT_AFTER_QUOTE,
    UNCLOSED_QUOTE
  }

  private final Chunk chunk;
  private final byte[] bytes;
  private final CsvDialect dialect;
  private final byte[] delimiter;
  private final long[] marks;
  private final FieldOffsets fields;

  private int position;
  private int linesPassed;

  private int recordStart;
  private int recordEnd;
  private int recordLine;
  private int firstField;
  private Flaw flaw = Flaw.NONE;

  public FieldSplitter(Chunk chunk, CsvDialect dialect) {
    this.chunk = chunk;
    this.bytes = chunk.bytes();
    this.dialect = dialect;
    delimiter = dialect.delimiterBytes();
    marks = chunk.marks(delimiter[0]);
    int expected = 0;
    for (long word : marks) {
      expected += Long.bitCount(word);
    }
    fields = new FieldOffsets(chunk, dialect.quote(), Math.min(expected, Chunker.CHUNK_BYTES));
  }

  /** Adds the fields of the next record, unless there is none. */
  public boolean next() {
    if (position >= chunk.length()) {
      return false;
    }
    recordStart = position;
    recordLine = linesPassed;
    firstField = fields.size();
    flaw = Flaw.NONE;
    int end = addFields(position);
    while (bytes[end] != '\n' && bytes[end] != '\r') {
      end = addFields(end + delimiter.length);
    }
    recordEnd = end;
    position = end + (bytes[end] == '\r' && bytes[end + 1] == '\n' ? 2 : 1);
    linesPassed++;
    return true;
  }

  /** Adds one field or more, and returns the offset of the delimiter or line end after them. */
  private int addFields(int from) {
    return addField(delimiter.length == 1 && !dialect.trims() ? addBare(from) : from);
  }

  /**
   * Adds the fields that have no quotes and end at a delimiter, which is all but the last of most
   * records. Returns the offset of the next.
   */
  private int addBare(int from) {
    byte[] text = bytes;
    int quote = dialect.quote();
    byte mark = delimiter[0];
    int start = from;
    int word = start >>> 6;
    long bits = marks[word] & (-1L << start);
    while (text[start] != quote) {
      while (bits == 0) {
        bits = marks[++word];
      }
      int stop = (word << 6) + Long.numberOfTrailingZeros(bits);
      if (text[stop] != mark) {
        break;
      }
      fields.add(start, stop);
      start = stop + 1;
      bits &= bits - 1;
    }
    return start;
  }

  /** Returns the offset of the delimiter or line end after it. */
  private int addField(int from) {
    int start = from;
    while (dialect.trims() && bytes[start] == ' ' && delimiter[0] != ' ') {
      start++;
    }
    if (bytes[start] == dialect.quote()) {
      return addQuoted(start);
    }
    int stop = fieldEnd(start);
    int end = stop;
    while (dialect.trims() && end > start && bytes[end - 1] == ' ') {
      end--;
    }
    fields.add(start, end);
    return stop;
  }

  private int addQuoted(int opening) {
    int next = Chunk.find(bytes, bytes[opening], opening + 1, chunk.length());
    boolean isDoubled = next < chunk.length() && bytes[next + 1] == bytes[opening];
    int closing = isDoubled ? closingQuote(bytes, next + 1, chunk.length()) : next;
    fields.addQuoted(opening + 1, closing, isDoubled);
    for (int at = nextMark(opening); at < closing; at = nextMark(at + 1)) {
      linesPassed += chunk.endsLine(at) ? 1 : 0;
    }
    if (closing == chunk.length()) {
      flaw = Flaw.UNCLOSED_QUOTE;
      return closing;
    }
    int stop = fieldEnd(closing + 1);
    for (int at = closing + 1; at < stop; at++) {
      flaw = bytes[at] == ' ' ? flaw : Flaw.TEXT_AFTER_QUOTE;
    }
    return stop;
  }

  /** The offset of the quote that closes one, or the end if none does. */
  static int closingQuote(byte[] bytes, int opening, int end) {
    int at = Chunk.find(bytes, bytes[opening], opening + 1, end);
    while (at < end && bytes[at + 1] == bytes[opening]) {
      at = Chunk.find(bytes, bytes[opening], Math.min(at + 2, end), end);
    }
    return at;
  }

  private int nextMark(int from) {
    int word = from >>> 6;
    long bits = marks[word] & (-1L << from);
    while (bits == 0) {
      bits = marks[++word];
    }
    return (word << 6) + Long.numberOfTrailingZeros(bits);
  }

  private int fieldEnd(int from) {
    for (int at = nextMark(from); ; at = nextMark(at + 1)) {
      if (bytes[at] == delimiter[0]
          ? delimiter.length == 1 || isWholeDelimiter(at)
          : bytes[at] == '\n' || bytes[at] == '\r') {
        return at;
      }
    }
  }

  private boolean isWholeDelimiter(int at) {
    return at + delimiter.length <= chunk.length()
        && Arrays.equals(bytes, at, at + delimiter.length, delimiter, 0, delimiter.length);
  }

  /** Those of all the records so far. */
  public FieldOffsets fields() {
    return fields;
  }

  /** The number of the record's first field. */
  public int firstField() {
    return firstField;
  }

  public int width() {
    return fields.size() - firstField;
  }

  /** The record's fields, up to the last that is not blank. */
  public int filledWidth() {
    int width = width();
    while (width > 0 && fields.isBlank(firstField + width - 1)) {
      width--;
    }
    return width;
  }

  public Flaw flaw() {
    return flaw;
  }

  int start() {
    return recordStart;
  }

  /** Before its line end. */
  int end() {
    return recordEnd;
  }

  public String text() {
    return chunk.text(recordStart, recordEnd);
  }

  /** How many of the chunk's lines come before the record. */
  public int line() {
    return recordLine;
  }

  /** The offset of the record after it. */
  public int position() {
    return Math.min(position, chunk.length());
  }

  public int linesPassed() {
    return linesPassed;
  }
}
