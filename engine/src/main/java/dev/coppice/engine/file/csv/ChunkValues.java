package dev.coppice.engine.file.csv;

import com.google.common.primitives.Booleans;
import dev.coppice.engine.file.ColumnAssignment;
import dev.coppice.engine.file.ColumnMapping;
import dev.coppice.engine.file.FileBatch;
import dev.coppice.engine.file.LoadTarget;
import dev.coppice.engine.file.csv.read.ChunkRecords;
import dev.coppice.engine.file.csv.read.ColumnFields;
import dev.coppice.engine.file.csv.read.FieldOffsets;
import dev.coppice.engine.file.csv.read.TotalsWords;
import dev.coppice.engine.file.csv.value.NotationChoice;
import dev.coppice.engine.file.csv.value.NumberNotation;
import dev.coppice.engine.file.csv.value.PlainValueParser;
import dev.coppice.engine.file.csv.value.ShortTextDictionary;
import dev.coppice.storage.core.error.CoppiceException;
import dev.coppice.storage.core.error.ProductLimit;
import dev.coppice.storage.core.type.DataType;
import dev.coppice.storage.core.vector.Batch;
import dev.coppice.storage.core.vector.TextArray;
import dev.coppice.storage.core.vector.TextBuilder;
import dev.coppice.storage.core.vector.TextVector;
import dev.coppice.storage.core.vector.Vector;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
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

  private final LoadTarget target;
  private final Map<Integer, FileBatch.Fault> faults = new HashMap<>();
  private final Batch rows;
  private final List<Currency> currencies = new ArrayList<>();

  /** The positions of the fields that were seen to have no word such as Total. */
  private final BitSet unlabelled = new BitSet();

  /** A row at which the column at a place of the target shows another sign than before. */
  record Currency(int place, int row, String sign) {}

  /** The choices go by field. */
  ChunkValues(
      ChunkRecords records,
      List<ColumnMapping> mappings,
      LoadTarget target,
      Map<Integer, NotationChoice> choices)
      throws Unsettled {
    this.target = target;
    List<Vector> columns = new ArrayList<>();
    for (ColumnMapping mapping : mappings) {
      int place = mapping.place();
      ColumnFields cells = records.cells(mapping.position());
      DataType type = target.typeOf(place);
      NotationChoice choice = type.isText() ? null : choices.get(mapping.position());
      Vector plain = PlainValueParser.read(cells, type, choice);
      if (plain != null) {
        columns.add(plain);
        unlabelled.set(mapping.position());
      } else {
        Vector texts = type.isText() ? texts(cells, place) : normalized(cells, place, choice);
        columns.add(ColumnAssignment.of(texts, target, place, faults));
      }
    }
    rows = new Batch(columns, records.size());
  }

  Batch rows() {
    return rows;
  }

  List<Currency> currencies() {
    return currencies;
  }

  boolean mayHaveLabel(int position) {
    return !unlabelled.get(position);
  }

  /** By row. */
  Map<Integer, FileBatch.Fault> faults() {
    return faults;
  }

  private TextVector texts(ColumnFields cells, int place) {
    TextVector few = ShortTextDictionary.read(cells);
    if (few != null) {
      TextArray entries = few.entries();
      unlabelled.set(
          cells.first(),
          IntStream.range(0, entries.size())
              .noneMatch(
                  at ->
                      TotalsWords.mayOccurIn(entries.bytes(), entries.start(at), entries.end(at))));
      return few;
    }
    FieldOffsets fields = cells.fields();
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
      if (texts.byteCount() - before > ProductLimit.TEXT_BYTES.value()) {
        faults.putIfAbsent(row, target.faultIn(place, ProductLimit.TEXT_BYTES.exceeded()));
      } else if (cells.isNull(field)) {
        nulls = nulls == null ? new boolean[cells.size()] : nulls;
        nulls[row] = true;
      }
    }
    return TextVector.plain(DataType.TEXT, texts.build(), nulls);
  }

  /** The fields as a cast takes them. */
  private TextVector normalized(ColumnFields cells, int place, @Nullable NotationChoice choice)
      throws Unsettled {
    FieldOffsets fields = cells.fields();
    DataType type = target.typeOf(place);
    TextBuilder texts = new TextBuilder(cells.size());
    boolean[] nulls = new boolean[cells.size()];
    Map<String, String> known = new HashMap<>();
    String currency = "";
    for (int row = 0; row < cells.size(); row++) {
      int field = cells.fieldOf(row);
      nulls[row] = cells.isMissing(field);
      if (nulls[row]
          || choice == null
          || choice
              .notation()
              .isPlain(
                  fields.bytes(), fields.start(field), fields.end(field), choice.conventions())) {
        fields.addTo(texts, field);
        continue;
      }
      String text = fields.text(field).strip();
      if (!choice.isFinal() && !known.containsKey(text) && choice.needsMore(text)) {
        throw new Unsettled(cells.first());
      }
      try {
        texts.add(known.computeIfAbsent(text, same -> choice.canonical(same, type)));
        String sign = NumberNotation.currencyIn(text);
        if (!sign.isEmpty() && !sign.equals(currency)) {
          currency = sign;
          currencies.add(new Currency(place, row, sign));
        }
      } catch (CoppiceException e) {
        faults.putIfAbsent(row, target.faultIn(place, e));
        nulls[row] = true;
        texts.endEntry();
      }
    }
    return TextVector.plain(
        DataType.TEXT, texts.build(), Booleans.contains(nulls, true) ? nulls : null);
  }
}
