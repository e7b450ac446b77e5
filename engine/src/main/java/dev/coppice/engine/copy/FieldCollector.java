package dev.coppice.engine.copy;

import de.siegmar.fastcsv.reader.CsvCallbackHandler;
import de.siegmar.fastcsv.reader.RecordType;
import dev.coppice.storage.type.DataType;
import dev.coppice.storage.vector.Batch;
import dev.coppice.storage.vector.TextBuilder;
import dev.coppice.storage.vector.TextVector;
import dev.coppice.storage.vector.Vector;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;

/** Takes fields from the parser's buffer into text columns, with no object for a row or a field. */
final class FieldCollector extends CsvCallbackHandler<FieldCollector> {
  /** Bounds the memory that a file with no line breaks can take. */
  static final int MAX_FIELDS = 16_384;

  private static final boolean[] NO_NULLS = {};

  private final char[] nullText;
  private final List<TextBuilder> texts = new ArrayList<>();
  private final List<boolean[]> nulls = new ArrayList<>();
  private byte[] scratch = new byte[64];
  private int rows;
  private long characters;
  private long longestField;
  private long line;
  private int fields;
  private boolean blank;
  private boolean onlyDelimiters;
  private boolean sawNul;

  FieldCollector(String nullText) {
    this.nullText = nullText.toCharArray();
  }

  /** Where the latest record starts. */
  long line() {
    return line;
  }

  /** Whether the latest record has nothing in any field, not even quotes. */
  boolean hasOnlyDelimiters() {
    return onlyDelimiters;
  }

  /** Whether any field held the character U+0000. */
  boolean sawNul() {
    return sawNul;
  }

  /** How many characters the records since the last {@link #drain} have. */
  long characters() {
    return characters;
  }

  /** The bytes of the longest field so far. */
  long longestField() {
    return longestField;
  }

  /** The columns of the records since the last call, which must be equally long and fit a batch. */
  Batch drain() {
    List<Vector> columns = new ArrayList<>();
    for (int field = 0; field < texts.size(); field++) {
      columns.add(
          TextVector.plain(
              DataType.TEXT,
              texts.get(field).build(),
              nulls.get(field) == NO_NULLS ? null : nulls.get(field)));
    }
    Batch batch = new Batch(columns, rows);
    texts.replaceAll(full -> new TextBuilder(Batch.TARGET_SIZE));
    Collections.fill(nulls, NO_NULLS);
    rows = 0;
    characters = 0;
    return batch;
  }

  @Override
  protected void beginRecord(long startingLine) {
    line = startingLine;
    fields = 0;
    blank = false;
    onlyDelimiters = true;
  }

  @Override
  protected void addField(char[] buffer, int offset, int length, boolean quoted) {
    if (fields >= MAX_FIELDS) {
      fields++;
      return;
    }
    if (fields == texts.size()) {
      texts.add(new TextBuilder(0));
      nulls.add(NO_NULLS);
    }
    onlyDelimiters &= length == 0 && !quoted;
    characters += length;
    longestField = Math.max(longestField, length);
    TextBuilder text = texts.get(fields);
    if (!quoted
        && (length == 0
            || Arrays.equals(buffer, offset, offset + length, nullText, 0, nullText.length))) {
      markNull();
      text.endEntry();
    } else if (copyAscii(buffer, offset, length)) {
      text.append(scratch, 0, length);
      text.endEntry();
    } else {
      String string = new String(buffer, offset, length);
      sawNul |= string.indexOf(0) >= 0;
      byte[] encoded = string.getBytes(StandardCharsets.UTF_8);
      longestField = Math.max(longestField, encoded.length);
      text.append(encoded, 0, encoded.length);
      text.endEntry();
    }
    fields++;
  }

  private void markNull() {
    if (nulls.get(fields) == NO_NULLS) {
      nulls.set(fields, new boolean[Batch.TARGET_SIZE]);
    }
    nulls.get(fields)[rows] = true;
  }

  /**
   * Puts the characters in the scratch array, and tells whether that is their UTF-8, free of NUL.
   */
  private boolean copyAscii(char[] buffer, int offset, int length) {
    if (length > scratch.length) {
      scratch = new byte[2 * length];
    }
    int bits = 0;
    for (int i = 0; i < length; i++) {
      char character = buffer[offset + i];
      scratch[i] = (byte) character;
      bits |= character | (character - 1);
    }
    return bits >>> 7 == 0;
  }

  @Override
  protected void setEmpty() {
    blank = true;
  }

  @Override
  protected void setComment(char[] buffer, int offset, int length) {
    throw new IllegalStateException("comments are switched off");
  }

  @Override
  protected RecordType getRecordType() {
    return blank ? RecordType.EMPTY : RecordType.DATA;
  }

  @Override
  protected int getFieldCount() {
    return fields;
  }

  @Override
  protected FieldCollector buildRecord() {
    if (!blank) {
      rows++;
    }
    return this;
  }
}
