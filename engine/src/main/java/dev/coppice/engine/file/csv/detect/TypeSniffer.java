package dev.coppice.engine.file.csv.detect;

import dev.coppice.engine.file.CopyOptions;
import dev.coppice.engine.file.FileColumn;
import dev.coppice.engine.file.csv.read.ColumnFields;
import dev.coppice.engine.file.csv.read.FieldOffsets;
import dev.coppice.engine.file.csv.value.DateNotation;
import dev.coppice.engine.file.csv.value.NumberNotation;
import dev.coppice.engine.file.csv.value.PlainValueParser;
import dev.coppice.storage.core.type.DataType;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;

/** Finds the narrowest type that holds all the values of one column. */
public final class TypeSniffer {
  static final Pattern TRUTH = Pattern.compile("(?i)true|false");

  private final String name;
  private final DateNotation dates;

  /** One for each convention that has read all values. */
  private final List<NumberSniffer> numbers = new ArrayList<>();

  private int dateConventions;
  private boolean hasValues;
  private boolean mayBeTruth = true;
  private boolean hasTime;

  public TypeSniffer(String name, CopyOptions options, String delimiter) {
    this.name = name;
    dates = DateNotation.forGuessing(options);
    dateConventions = dates.conventions();
    int open = new NumberNotation(options).conventions();
    for (int convention = 0; convention < 2; convention++) {
      if ((open >> convention & 1) == 1) {
        numbers.add(
            new NumberSniffer(convention, open == NumberNotation.COMMA || delimiter.equals(";")));
      }
    }
  }

  public void add(ColumnFields cells) {
    FieldOffsets fields = cells.fields();
    Set<String> seen = new HashSet<>();
    for (int row = 0;
        row < cells.size() && (mayBeTruth || !numbers.isEmpty() || dateConventions != 0);
        row++) {
      int field = cells.fieldOf(row);
      if (!cells.isMissing(field)) {
        hasValues = true;
        if (!addPlain(fields.bytes(), fields.start(field), fields.end(field))
            && seen.add(fields.text(field))) {
          add(fields.text(field).strip());
        }
      }
    }
  }

  /** The fast path, for a plainly written value of the one type that is still possible. */
  private boolean addPlain(byte[] bytes, int from, int to) {
    if (mayBeTruth) {
      return numbers.isEmpty() && dateConventions == 0 && PlainValueParser.isTruth(bytes, from, to);
    } else if (numbers.isEmpty()) {
      boolean isPlain =
          dates.isPlain(bytes, from, to, 0) && PlainValueParser.startsWithDate(bytes, from);
      hasTime |= isPlain && to - from > "YYYY-MM-DD".length();
      return isPlain;
    }
    // The decimal comma comes last, and takes less.
    for (int at = numbers.size() - 1; at >= 0; at--) {
      if (dateConventions != 0 || !numbers.get(at).addPlain(bytes, from, to)) {
        return false;
      }
    }
    return true;
  }

  private void add(String text) {
    mayBeTruth &= TRUTH.matcher(text).matches();
    numbers.forEach(each -> each.add(text));
    numbers.removeIf(each -> !each.isPossible());
    if (dateConventions != 0) {
      dateConventions = dates.isUnmistakable(text) ? dates.accepting(text, dateConventions) : 0;
      hasTime |= dates.meanings(text, dateConventions).stream().anyMatch(day -> day.contains(":"));
    }
  }

  public FileColumn column() {
    if (!hasValues) {
      return new FileColumn(name, DataType.NULL, null, null);
    } else if (mayBeTruth || dateConventions != 0) {
      DataType type = mayBeTruth ? DataType.BOOLEAN : hasTime ? DataType.TIMESTAMP : DataType.DATE;
      return new FileColumn(name, type, FileColumn.Guess.NO_NUMBERS, null);
    }
    DataType type = numbers.isEmpty() ? null : numbers.get(0).type();
    if (type == null) {
      return new FileColumn(name, DataType.TEXT, null, null);
    }
    FileColumn.Guess guess = numbers.get(0).guess();
    if (numbers.size() > 1 && !type.equals(numbers.get(1).type())) {
      // 1.200 and 1,200 have two meanings, which are settled on reading. Only one has places.
      DataType other = numbers.get(1).type();
      if (!type.isDecimal() && other != null) {
        type = other;
        guess = numbers.get(1).guess();
      }
      guess = guess.loss() == null ? guess : FileColumn.Guess.ofAmounts(guess.currencies());
    }
    return new FileColumn(name, type, guess, null);
  }
}
