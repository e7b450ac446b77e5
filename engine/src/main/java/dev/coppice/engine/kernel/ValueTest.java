package dev.coppice.engine.kernel;

import com.google.common.base.Suppliers;
import dev.coppice.storage.core.set.LongSet;
import dev.coppice.storage.core.set.Range;
import dev.coppice.storage.core.set.RangeSet;
import dev.coppice.storage.core.set.SortedKeys;
import dev.coppice.storage.core.set.ValueSet;
import dev.coppice.storage.core.type.DataType;
import dev.coppice.storage.core.vector.DoubleVector;
import dev.coppice.storage.core.vector.LongVector;
import dev.coppice.storage.core.vector.RowNumbers;
import dev.coppice.storage.core.vector.RowSorter;
import dev.coppice.storage.core.vector.TextArray;
import dev.coppice.storage.core.vector.TextVector;
import dev.coppice.storage.core.vector.Vector;
import java.util.Arrays;
import java.util.Optional;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Tests the decoded values of one column against a set. It belongs to one thread. */
public final class ValueTest {
  private static final byte UNSEEN = 0;
  private static final byte OUT = 2;
  private static final byte IN = 3;

  /** So many texts are compared one by one. */
  private static final int FEW = 8;

  private final ValueSet set;
  private @Nullable LongSet numbers;

  private final Supplier<Optional<TextArray>> fewTexts = Suppliers.memoize(this::listTexts);
  private @Nullable TextArray dictionary;

  /** What each entry of that dictionary came to. Empty until that is worth keeping. */
  private byte[] verdicts = new byte[0];

  public ValueTest(ValueSet set) {
    this.set = set;
  }

  public ValueSet set() {
    return set;
  }

  /** The rows whose value is in the set, ascending. */
  public int[] passing(Vector values) {
    int[] rows = RowNumbers.range(0, values.size());
    int count;
    if (values instanceof LongVector longs && !values.type().isFloating()) {
      count = amongNumbers(longs.values(), values.type(), rows);
    } else if (values instanceof DoubleVector doubles) {
      count = amongNumbers(RowSorter.orderedBits(doubles), values.type(), rows);
    } else if (values instanceof TextVector text && repeatsEntries(text)) {
      count = byEntry(text, rows);
    } else if (values instanceof TextVector text && fewTexts.get().isPresent()) {
      count = amongFew(text, fewTexts.get().get(), rows);
    } else {
      count = oneByOne(values, rows);
    }
    boolean[] nulls = values.nulls();
    if (nulls != null) {
      return withNulls(nulls, rows, count);
    }
    return count == rows.length ? rows : Arrays.copyOf(rows, count);
  }

  /** What a NULL row holds has no say. */
  private int[] withNulls(boolean[] nulls, int[] rows, int count) {
    if (set.containsNull()) {
      boolean[] passes = Arrays.copyOf(nulls, rows.length);
      for (int at = 0; at < count; at++) {
        passes[rows[at]] = true;
      }
      return RowNumbers.where(passes, true, rows.length);
    }
    int kept = 0;
    for (int at = 0; at < count; at++) {
      rows[kept] = rows[at];
      kept += nulls[rows[at]] ? 0 : 1;
    }
    return Arrays.copyOf(rows, kept);
  }

  private int amongNumbers(long[] values, DataType type, int[] rows) {
    if (numbers == null) {
      numbers = type.isDiscrete() ? set.atScale(type.scale()) : keysOfDoubles();
    }
    return numbers.keep(values, rows.length, rows);
  }

  private LongSet keysOfDoubles() {
    LongSet.Runs keys = new LongSet.Runs();
    for (Range range :
        set instanceof SortedKeys listed ? listed.points() : ((RangeSet) set).ranges()) {
      long first =
          range.low() instanceof Number low
              ? RowSorter.orderedBits(low.doubleValue()) + (range.includesLow() ? 0 : 1)
              : Long.MIN_VALUE;
      long last =
          range.high() instanceof Number high
              ? RowSorter.orderedBits(high.doubleValue()) - (range.includesHigh() ? 0 : 1)
              : Long.MAX_VALUE;
      if (first <= last) {
        keys.add(first, last);
      }
    }
    return keys.build();
  }

  private boolean repeatsEntries(TextVector text) {
    boolean isKnown = text.entries() == dictionary;
    if (!isKnown || verdicts.length == 0) {
      dictionary = text.entries();
      verdicts = new byte[isKnown || dictionary.size() < text.size() ? dictionary.size() : 0];
    }
    return verdicts.length > 0;
  }

  private int byEntry(TextVector text, int[] rows) {
    int[] codes = text.codes();
    int count = byVerdict(codes, verdicts, rows);
    if (count >= 0) {
      return count;
    }
    TextVector entries = text.withNulls(null);
    for (int row = 0; row < rows.length; row++) {
      if (verdicts[codes[row]] == UNSEEN) {
        verdicts[codes[row]] = set.contains(entries, row) ? IN : OUT;
      }
    }
    return byVerdict(codes, verdicts, rows);
  }

  /** Negative if some entry has no verdict yet. */
  private static int byVerdict(int[] codes, byte[] verdicts, int[] rows) {
    int count = 0;
    int common = IN;
    for (int row = 0; row < rows.length; row++) {
      int verdict = verdicts[codes[row]];
      rows[count] = row;
      count += verdict & 1;
      common &= verdict;
    }
    return common == UNSEEN ? -1 : count;
  }

  private Optional<TextArray> listTexts() {
    return set.members(FEW).map(members -> TextArray.of(members.toArray(String[]::new)));
  }

  private static int amongFew(TextVector text, TextArray members, int[] rows) {
    TextArray entries = text.entries();
    int[] codes = text.codes();
    int count = 0;
    for (int row = 0; row < rows.length; row++) {
      for (int member = 0; member < members.size(); member++) {
        if (entries.length(codes[row]) == members.length(member)
            && entries.compare(codes[row], members, member) == 0) {
          rows[count++] = row;
        }
      }
    }
    return count;
  }

  private int oneByOne(Vector values, int[] rows) {
    int count = 0;
    for (int row = 0; row < rows.length; row++) {
      rows[count] = row;
      count += !values.isNull(row) && set.contains(values, row) ? 1 : 0;
    }
    return count;
  }
}
