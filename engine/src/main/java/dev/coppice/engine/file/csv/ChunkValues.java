package dev.coppice.engine.file.csv;

import com.google.common.primitives.Booleans;
import dev.coppice.engine.file.Assignment;
import dev.coppice.engine.file.Link;
import dev.coppice.engine.file.Piece;
import dev.coppice.engine.file.Target;
import dev.coppice.storage.error.CoppiceException;
import dev.coppice.storage.error.Maximum;
import dev.coppice.storage.type.DataType;
import dev.coppice.storage.vector.Batch;
import dev.coppice.storage.vector.TextBuilder;
import dev.coppice.storage.vector.TextVector;
import dev.coppice.storage.vector.Vector;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Turns the rows of one chunk into values of the target's types. */
final class ChunkValues {
  /** Says that a field cannot be read before more of the file has been looked at. */
  static final class Unsettled extends Exception {
    private static final long serialVersionUID = 1;

    final int field;

    Unsettled(int field) {
      super(null, null, false, false);
      this.field = field;
    }
  }

  private final Target target;
  private final Map<Integer, Piece.Fault> faults = new HashMap<>();
  private final Batch rows;
  private final List<Currency> currencies = new ArrayList<>();

  /** A row at which the column at a place of the target shows another sign than before. */
  record Currency(int place, int row, String sign) {}

  /** The verdicts go by field. */
  ChunkValues(Records records, List<Link> links, Target target, Map<Integer, Verdict> verdicts)
      throws Unsettled {
    this.target = target;
    List<Vector> columns = new ArrayList<>();
    for (Link link : links) {
      int place = link.place();
      Cells cells = records.cells(link.position());
      DataType type = target.columns().get(place).type();
      Verdict verdict = type.isText() ? null : verdicts.get(link.position());
      Vector plain =
          verdict != null && takesPlain(verdict)
              ? PlainValues.read(cells, type, verdict.conventions() == NumberSpelling.POINT)
              : null;
      columns.add(
          plain != null
              ? plain
              : Assignment.of(
                  type.isText() ? texts(cells, place) : spelt(cells, place, verdict),
                  target,
                  place,
                  faults));
    }
    rows = new Batch(columns, records.size());
  }

  private static boolean takesPlain(Verdict verdict) {
    return !(verdict.spelling() instanceof DateSpelling dates) || dates.takesIso();
  }

  Batch rows() {
    return rows;
  }

  List<Currency> currencies() {
    return currencies;
  }

  /** By row. */
  Map<Integer, Piece.Fault> faults() {
    return faults;
  }

  private TextVector texts(Cells cells, int place) {
    TextVector few = FewTexts.read(cells);
    if (few != null) {
      return few;
    }
    Fields fields = cells.fields();
    long bytes = 0;
    for (int row = 0; row < cells.size(); row++) {
      bytes += fields.end(cells.fieldOf(row)) - fields.start(cells.fieldOf(row));
    }
    TextBuilder texts = new TextBuilder(cells.size(), bytes);
    boolean[] nulls = null;
    for (int row = 0; row < cells.size(); row++) {
      int field = cells.fieldOf(row);
      int before = texts.byteCount();
      fields.addTo(texts, field);
      if (texts.byteCount() - before > Maximum.TEXT_BYTES.value()) {
        refuse(row, place, Maximum.TEXT_BYTES.exceeded());
      } else if (cells.isNull(field)) {
        nulls = nulls == null ? new boolean[cells.size()] : nulls;
        nulls[row] = true;
      }
    }
    return TextVector.plain(DataType.TEXT, texts.build(), nulls);
  }

  /** The fields as a cast takes them. */
  private TextVector spelt(Cells cells, int place, @Nullable Verdict verdict) throws Unsettled {
    Fields fields = cells.fields();
    DataType type = target.columns().get(place).type();
    TextBuilder texts = new TextBuilder(cells.size());
    boolean[] nulls = new boolean[cells.size()];
    Map<String, String> known = new HashMap<>();
    String currency = "";
    for (int row = 0; row < cells.size(); row++) {
      int field = cells.fieldOf(row);
      nulls[row] = cells.isMissing(field);
      if (nulls[row]
          || verdict == null
          || verdict
              .spelling()
              .isPlain(
                  fields.bytes(), fields.start(field), fields.end(field), verdict.conventions())) {
        fields.addTo(texts, field);
        continue;
      }
      String text = fields.text(field).strip();
      if (!verdict.isFinal() && !known.containsKey(text) && verdict.needsMore(text)) {
        throw new Unsettled(cells.first());
      }
      try {
        texts.add(known.computeIfAbsent(text, same -> verdict.canonical(same, type)));
        String sign = NumberSpelling.currencyIn(text);
        if (!sign.isEmpty() && !sign.equals(currency)) {
          currency = sign;
          currencies.add(new Currency(place, row, sign));
        }
      } catch (CoppiceException e) {
        refuse(row, place, e);
        nulls[row] = true;
        texts.endEntry();
      }
    }
    return TextVector.plain(
        DataType.TEXT, texts.build(), Booleans.contains(nulls, true) ? nulls : null);
  }

  private void refuse(int row, int place, CoppiceException cause) {
    faults.putIfAbsent(
        row,
        new Piece.Fault(
            target.columns().get(place).name(), cause.at("column " + target.fullNameOf(place))));
  }
}
