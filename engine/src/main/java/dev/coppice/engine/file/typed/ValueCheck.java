package dev.coppice.engine.file.typed;

import dev.coppice.engine.file.FileBatch;
import dev.coppice.engine.file.LoadTarget;
import dev.coppice.engine.kernel.number.NumericRange;
import dev.coppice.engine.kernel.text.Utf8;
import dev.coppice.storage.core.error.CoppiceException;
import dev.coppice.storage.core.error.ErrorCode;
import dev.coppice.storage.core.error.ProductLimit;
import dev.coppice.storage.core.type.DataType;
import dev.coppice.storage.core.type.Decimals;
import dev.coppice.storage.core.type.TypeKind;
import dev.coppice.storage.core.type.Values;
import dev.coppice.storage.core.vector.LongBounds;
import dev.coppice.storage.core.vector.LongVector;
import dev.coppice.storage.core.vector.TextArray;
import dev.coppice.storage.core.vector.TextBuilder;
import dev.coppice.storage.core.vector.TextVector;
import dev.coppice.storage.core.vector.Vector;
import dev.coppice.storage.core.vector.WideVector;
import java.math.BigInteger;
import java.util.BitSet;
import java.util.Map;
import java.util.function.IntPredicate;
import org.jspecify.annotations.Nullable;

/** Finds the values of one column of a file that are no values of their type. */
final class ValueCheck {
  private final LoadTarget target;
  private final int place;

  /** A dictionary serves many slices, and is looked through once. */
  private @Nullable TextArray checkedTexts;

  private final BitSet badTexts = new BitSet();

  /** The units that a long may have. */
  private final LongBounds allowed;

  ValueCheck(LoadTarget target, int place, DataType type) {
    this.target = target;
    this.place = place;
    TypeKind kind = type.kind();
    if (type.isDecimal() && type.precision() <= Decimals.LONG_DIGITS) {
      long greatest = type.greatestUnits().longValue();
      allowed = new LongBounds(-greatest, greatest);
    } else if (kind.isStorable() && kind.greatest() < Long.MAX_VALUE && kind != TypeKind.BOOLEAN) {
      allowed = new LongBounds(kind.least(), kind.greatest());
    } else {
      allowed = LongBounds.ALL;
    }
  }

  /** Returns the values, with NULL for those that it adds to the faults. */
  Vector apply(Vector values, Map<Integer, FileBatch.Fault> faults) {
    IntPredicate isBad = testOf(values);
    if (isBad == null) {
      return values;
    }
    boolean[] nulls = new boolean[values.size()];
    for (int row = 0; row < nulls.length; row++) {
      nulls[row] = values.isNull(row) || isBad.test(row);
      if (nulls[row] && !values.isNull(row)) {
        faults.put(row, target.faultIn(place, faultOf(values, row)));
      }
    }
    // Kernels may look at entries that no row uses.
    return values instanceof TextVector text
        ? withoutBadTexts(text, nulls)
        : values.withNulls(nulls);
  }

  /** Null if all is well. */
  private @Nullable IntPredicate testOf(Vector values) {
    DataType type = values.type();
    if (values instanceof TextVector text) {
      checkTexts(text.entries());
      return badTexts.isEmpty() ? null : row -> badTexts.get(text.codes()[row]);
    } else if (values instanceof WideVector wide) {
      BigInteger bound = BigInteger.TEN.pow(type.precision());
      long high = Decimals.highBits(bound);
      return row ->
          (wide.highs()[row] >= high || wide.highs()[row] <= -high)
              && wide.unscaled(row).abs().compareTo(bound) >= 0;
    }
    return values instanceof LongVector numbers ? outside(numbers) : null;
  }

  private @Nullable IntPredicate outside(LongVector numbers) {
    long[] values = numbers.values();
    long least = allowed.least();
    long greatest = allowed.greatest();
    boolean allFit =
        allowed.encloses(numbers.bounds())
            || NumericRange.firstOutside(numbers, least, greatest) < 0;
    return allFit ? null : row -> values[row] < least || values[row] > greatest;
  }

  private void checkTexts(TextArray texts) {
    if (texts == checkedTexts) {
      return;
    }
    checkedTexts = texts;
    badTexts.clear();
    boolean isAscii = texts.isAscii();
    if (!isAscii || texts.byteCount() > ProductLimit.TEXT_BYTES.value()) {
      for (int entry = 0; entry < texts.size(); entry++) {
        if (texts.length(entry) > ProductLimit.TEXT_BYTES.value()
            || !(isAscii
                || com.google.common.base.Utf8.isWellFormed(
                    texts.bytes(), texts.start(entry), texts.length(entry)))) {
          badTexts.set(entry);
        }
      }
    }
  }

  private static Vector withoutBadTexts(TextVector text, boolean[] nulls) {
    TextBuilder kept = new TextBuilder(text.size());
    for (int row = 0; row < nulls.length; row++) {
      if (nulls[row]) {
        kept.endEntry();
      } else {
        kept.add(text.entries(), text.codes()[row]);
      }
    }
    return TextVector.plain(text.type(), kept.build(), nulls);
  }

  private static CoppiceException faultOf(Vector values, int row) {
    if (values instanceof TextVector text) {
      return text.entries().length(text.codes()[row]) > ProductLimit.TEXT_BYTES.value()
          ? ProductLimit.TEXT_BYTES.exceeded()
          : new CoppiceException(
              ErrorCode.INVALID_CONVERSION,
              Utf8.of(text.entries().string(text.codes()[row])).quoted() + " is not valid UTF-8");
    }
    return values.type().isDatetime()
        ? new CoppiceException(
            ErrorCode.DATE_OUT_OF_RANGE, shown(values, row) + " is not within the years 1 to 9999")
        : new CoppiceException(
            ErrorCode.NUMBER_TOO_LARGE,
            "%s is out of range for %s, which the file declares"
                .formatted(shown(values, row), values.type()));
  }

  /** Any value as a literal. Writers keep the ends of a datetime's range for infinity. */
  static String shown(Vector values, int row) {
    if (values instanceof LongVector times && values.type().isDatetime() && !values.isNull(row)) {
      long end = values.type().kind() == TypeKind.DATE ? Integer.MAX_VALUE : Long.MAX_VALUE;
      long units = times.values()[row];
      if (units >= end || units <= -end) {
        return units < 0 ? "-infinity" : "infinity";
      }
    }
    return Values.toSql(values.get(row));
  }
}
