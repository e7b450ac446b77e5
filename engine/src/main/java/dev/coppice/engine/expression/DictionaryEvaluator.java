package dev.coppice.engine.expression;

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
 * Evaluates an expression of one text column once for each dictionary entry, as soon as twice as
 * many rows have come from that dictionary. Later batches only look their results up, and text
 * results stay coded.
 *
 * <p>An entry whose rows were filtered away must not make a cast fail. So after any failure, each
 * batch evaluates just the entries that it uses.
 */
final class DictionaryEvaluator implements Evaluator {
  private static final int MAX_BYTES = 8 << 20;

  /** The first entries show how long the results are. */
  private static final int TRIAL_ENTRIES = 512;

  private final int position;
  private final Evaluator body;

  private @Nullable TextArray dictionary;
  private long rowsSeen;
  private boolean hasGivenUp;

  /** For each entry, and last for NULL. */
  private @Nullable Vector results;

  /** Whether the result is NULL for NULL alone. The results then have no NULLs marked. */
  private boolean isStrict;

  /** The body reads batches of that one column. */
  DictionaryEvaluator(int position, Evaluator body) {
    this.position = position;
    this.body = body;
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
      rowsSeen = 0;
      results = null;
    }
    rowsSeen += text.size();
    if (results == null && !hasGivenUp && rowsSeen >= 2L * text.entryCount() && text.size() > 0) {
      results = evaluateAllEntries(text);
      hasGivenUp = results == null;
    }
    if (results == null) {
      return evaluateWithoutMemory(text);
    }
    return isStrict
        ? results.select(text.codes(), text.size()).withNulls(text.nulls())
        : results.select(keys(text), text.size());
  }

  private Vector evaluateWithoutMemory(TextVector text) {
    return text.entryCount() < text.size() / 2 ? evaluateUsedEntries(text) : evaluate(text);
  }

  private Vector evaluate(TextVector text) {
    return body.evaluate(new Batch(List.of(text), text.size()));
  }

  /** Null if that fails, or if the results are too large to keep. */
  private @Nullable Vector evaluateAllEntries(TextVector text) {
    int count = text.entryCount() + 1;
    List<Vector> pieces = new ArrayList<>();
    long bytes = 0;
    for (int from = 0, size; from < count; from += size) {
      YieldPoint.passBefore(from);
      size = Math.min(count - from, from == 0 && count > 2048 ? TRIAL_ENTRIES : 2048);
      int[] codes = RowNumbers.range(from, size);
      boolean[] nulls = null;
      if (from + size == count) {
        codes[size - 1] = 0;
        nulls = new boolean[size];
        nulls[size - 1] = true;
      }
      Vector piece = attempt(text.withCodes(codes, size, nulls));
      bytes += piece == null ? 0 : piece.bytes();
      if (piece == null || bytes * count / (from + size) > MAX_BYTES) {
        return null;
      }
      pieces.add(piece);
    }
    Vector all = Vectors.concat(type(), pieces);
    isStrict = all.isNull(count - 1) && RowNumbers.notNull(all).length == count - 1;
    all = all instanceof LongVector longs ? longs.measured().inBytes() : all;
    return isStrict ? all.withNulls(null) : all;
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
    int[] keys = keys(text);
    int[] slotsPlusOne = new int[text.entryCount() + 1];
    int[] firstUses = new int[slotsPlusOne.length + 1];
    int[] slots = new int[text.size()];
    int count = 0;
    for (int row = 0; row < slots.length; row++) {
      int known = slotsPlusOne[keys[row]] - 1;
      int isNew = known >> 31;
      firstUses[count] = row;
      slots[row] = (known & ~isNew) | (count & isNew);
      slotsPlusOne[keys[row]] = slots[row] + 1;
      count -= isNew;
    }
    return evaluate(text.take(firstUses, count)).take(slots, slots.length);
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
      keys[row] = code + (keyOfNull - code) * (nulls[row] ? 1 : 0);
    }
    return keys;
  }
}
