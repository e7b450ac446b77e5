package dev.coppice.engine.expression;

import dev.coppice.engine.runtime.memory.BoundedCache;
import dev.coppice.planner.plan.analysis.FailureAnalysis;
import dev.coppice.storage.core.error.CoppiceException;
import dev.coppice.storage.core.error.ErrorCode;
import dev.coppice.storage.core.type.DataType;
import dev.coppice.storage.core.vector.Batch;
import dev.coppice.storage.core.vector.LongVector;
import dev.coppice.storage.core.vector.RowNumbers;
import dev.coppice.storage.core.vector.TextArray;
import dev.coppice.storage.core.vector.TextVector;
import dev.coppice.storage.core.vector.Vector;
import dev.coppice.storage.core.vector.Vectors;
import dev.coppice.storage.core.work.YieldPoint;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Evaluates an expression of one text column once for each dictionary entry, as soon as enough rows
 * are likely to come from that dictionary. Later batches only look their results up, and text
 * results stay coded.
 *
 * <p>An entry whose rows were filtered away must not make a cast fail. So after a failure, each
 * batch evaluates just the entries that it uses.
 */
final class DictionaryEvaluator implements Evaluator {
  private static final int MAX_BYTES = 8 << 20;

  private static final int ENTRIES_AT_ONCE = 2048;

  /** After so many dictionaries have failed, no other is tried. */
  private static final int MOST_FAILURES = 4;

  private final int position;
  private final Evaluator body;
  private final BoundedCache.Slot<Results> kept;

  private @Nullable TextArray dictionary;
  private long rowsSeen;
  private long rowsOfLast;
  private boolean wasTried;
  private int failures;

  /**
   * A value for each entry, and last that for NULL.
   *
   * @param isStrict whether the last alone is NULL, and is not marked so
   */
  private record Results(Vector values, boolean isStrict) {
    static Results of(Vector values) {
      int last = values.size() - 1;
      boolean isStrict = values.isNull(last) && RowNumbers.notNull(values).length == last;
      Vector small = values instanceof LongVector longs ? longs.measured().inBytes() : values;
      return new Results(isStrict ? small.withNulls(null) : small, isStrict);
    }

    Vector byRow(TextVector text) {
      return isStrict
          ? values.select(text.codes(), text.size()).withNulls(text.nulls())
          : values.select(keys(text), text.size());
    }
  }

  /** The body reads batches of that one column. */
  DictionaryEvaluator(int position, Evaluator body, BoundedCache cache) {
    this.position = position;
    this.body = body;
    this.kept = cache.newSlot();
  }

  @Override
  public DataType type() {
    return body.type();
  }

  @Override
  public Vector evaluate(Batch batch) {
    TextVector text = (TextVector) batch.column(position);
    if (text.compressed() != null) {
      // These entries are not met again, and only NULLs share one.
      return evaluateWithoutMemory(text);
    } else if (text.entries() != dictionary) {
      dictionary = text.entries();
      rowsOfLast = rowsSeen;
      rowsSeen = 0;
      wasTried = false;
      kept.put(null, 0);
    }
    Results results = kept.get();
    if (!wasTried && failures < MOST_FAILURES && repays(text)) {
      wasTried = true;
      results = evaluateAll(text.type(), text.entries());
      failures += results == null ? 1 : 0;
      kept.put(results, results == null ? 0 : results.values.bytes());
    }
    rowsSeen += text.size();
    return results == null ? evaluateWithoutMemory(text) : results.byRow(text);
  }

  private Vector evaluateWithoutMemory(TextVector text) {
    return text.entryCount() < text.size() / 2 ? evaluateUsedEntries(text) : evaluate(text);
  }

  private Vector evaluate(TextVector text) {
    return body.evaluate(new Batch(List.of(text), text.size()));
  }

  /** A dictionary is expected to serve as many rows as the last, or as many again as it has. */
  private boolean repays(TextVector text) {
    long entries = text.entryCount();
    long expected = Math.max(rowsOfLast, rowsSeen + text.size());
    return text.size() > 0
        && (expected >= 2 * entries || (entries > ENTRIES_AT_ONCE && 2 * rowsSeen >= entries));
  }

  /** Null if that fails, or if the results are too large to keep. */
  private @Nullable Results evaluateAll(DataType type, TextArray entries) {
    List<Vector> pieces = new ArrayList<>();
    long bytes = 0;
    for (int from = 0; from < entries.size(); from += ENTRIES_AT_ONCE) {
      YieldPoint.passBefore(from);
      int size = Math.min(entries.size() - from, ENTRIES_AT_ONCE);
      TextArray part = size == entries.size() ? entries : entries.slice(from, size);
      Vector piece =
          attempt(
              from + size < entries.size()
                  ? TextVector.plain(type, part, null)
                  : andNull(type, part));
      bytes += piece == null ? 0 : piece.bytes();
      if (piece == null || bytes * entries.size() / (from + size) > MAX_BYTES) {
        return null;
      }
      pieces.add(piece);
    }
    return Results.of(Vectors.concat(type(), pieces));
  }

  private static TextVector andNull(DataType type, TextArray entries) {
    int[] codes = RowNumbers.range(0, entries.size() + 1);
    boolean[] nulls = new boolean[codes.length];
    codes[entries.size()] = 0;
    nulls[entries.size()] = true;
    return new TextVector(type, entries, codes, codes.length, nulls);
  }

  private @Nullable Vector attempt(TextVector entries) {
    try {
      return evaluate(entries);
    } catch (CoppiceException failure) {
      if (FailureAnalysis.isOfValue(failure) || failure.code() == ErrorCode.LIMIT_EXCEEDED) {
        return null;
      }
      throw failure;
    }
  }

  private Vector evaluateUsedEntries(TextVector text) {
    int[] rowsPlusOne = new int[text.entryCount() + 1];
    noteRows(keys(text), text.size(), rowsPlusOne);
    int[] rows = new int[rowsPlusOne.length];
    int[] slots = new int[rowsPlusOne.length];
    int count = 0;
    for (int key = 0; key < slots.length; key++) {
      if (rowsPlusOne[key] > 0) {
        slots[key] = count;
        rows[count++] = rowsPlusOne[key] - 1;
      }
    }
    return Results.of(evaluate(text.take(rows, count)).take(slots, slots.length)).byRow(text);
  }

  private static void noteRows(int[] keys, int size, int[] rowsPlusOne) {
    for (int row = 0; row < size; row++) {
      rowsPlusOne[keys[row]] = row + 1;
    }
  }

  private static int[] keys(TextVector text) {
    boolean[] nulls = text.nulls();
    int[] codes = text.codes();
    if (nulls == null) {
      return codes;
    }
    int keyOfNull = text.entryCount();
    int[] keys = new int[text.size()];
    for (int row = 0; row < keys.length; row++) {
      int code = codes[row];
      keys[row] = code + ((keyOfNull - code) & -(nulls[row] ? 1 : 0));
    }
    return keys;
  }
}
