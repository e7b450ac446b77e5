package dev.coppice.engine.file.csv.value;

import dev.coppice.engine.file.csv.read.ColumnFields;
import dev.coppice.engine.file.csv.read.FieldOffsets;
import java.util.HashMap;
import java.util.Map;

/** Counts, for one column, how many values each convention fails to read. */
public final class NotationEvidence {
  /** More than any notation has. */
  private static final int CONVENTIONS = 4;

  private final Notation notation;

  /** For each convention, how many values it has failed to read that another read. */
  private final long[] failures = new long[CONVENTIONS];

  private boolean hasPlainValues;

  public NotationEvidence(Notation notation) {
    this.notation = notation;
  }

  public Notation notation() {
    return notation;
  }

  public void add(ColumnFields cells) {
    FieldOffsets fields = cells.fields();
    int all = notation.conventions();
    Map<String, Integer> accepting = new HashMap<>();
    for (int row = 0; row < cells.size() && Integer.bitCount(all) > 1; row++) {
      int field = cells.fieldOf(row);
      if (cells.isMissing(field)) {
        continue;
      }
      if (notation.isPlain(fields.bytes(), fields.start(field), fields.end(field), all)) {
        hasPlainValues |= fields.bytes()[fields.start(field)] != '0';
      } else {
        int readers =
            accepting.computeIfAbsent(
                fields.text(field).strip(), text -> notation.accepting(text, all));
        for (int at = 0; at < CONVENTIONS; at++) {
          failures[at] += readers != 0 && (readers >> at & 1) == 0 ? 1 : 0;
        }
      }
    }
  }

  /** The conventions that read the most values. A few misprints do not outvote the rest. */
  public int likeliest() {
    int all = notation.conventions();
    long least = Long.MAX_VALUE;
    int likeliest = 0;
    for (int at = 0; at < CONVENTIONS; at++) {
      if ((all >> at & 1) == 1 && failures[at] <= least) {
        likeliest = (failures[at] == least ? likeliest : 0) | 1 << at;
        least = failures[at];
      }
    }
    return likeliest;
  }

  /** Whether some value other than zero reads the same under all conventions. */
  public boolean hasPlainValues() {
    return hasPlainValues;
  }

  /** Whether no convention has read every value. */
  public boolean isMixed() {
    return failures[Integer.numberOfTrailingZeros(likeliest())] > 0;
  }

  /** Whether one convention reads more values than any other. */
  public boolean isSettled() {
    return Integer.bitCount(likeliest()) == 1;
  }
}
