package dev.coppice.engine.file.csv.read;

import java.nio.charset.StandardCharsets;

/** The fields of one column of some rows. */
public final class ColumnFields {
  private final FieldOffsets fields;
  private final int first;
  private final int step;
  private final int size;
  private final byte[] nullText;

  /** {@code first} is the position of the column in a row. */
  ColumnFields(FieldOffsets fields, int first, int size, CsvLayout layout) {
    this.fields = fields;
    this.first = first;
    this.size = size;
    step = layout.width();
    nullText = layout.nullText().getBytes(StandardCharsets.UTF_8);
  }

  public FieldOffsets fields() {
    return fields;
  }

  public int first() {
    return first;
  }

  public int size() {
    return size;
  }

  public int fieldOf(int row) {
    return first + row * step;
  }

  /** Whether NULL can be written other than as an empty field. */
  public boolean hasNullText() {
    return nullText.length > 0;
  }

  /** Whether a field stands for NULL in a column of text. */
  public boolean isNull(int field) {
    return !fields.isQuoted(field)
        && (fields.start(field) == fields.end(field)
            || (nullText.length > 0 && fields.is(field, nullText)));
  }

  /**
   * Whether it stands for NULL in a column of another type, where files that quote every field
   * write {@code ""}.
   */
  public boolean isMissing(int field) {
    return fields.start(field) == fields.end(field) || isNull(field) || fields.isBlank(field);
  }
}
