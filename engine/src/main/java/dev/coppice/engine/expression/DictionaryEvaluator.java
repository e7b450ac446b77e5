package dev.coppice.engine.expression;

import static java.util.Objects.requireNonNull;

import dev.coppice.storage.core.type.DataType;
import dev.coppice.storage.core.vector.Batch;
import dev.coppice.storage.core.vector.TextArray;
import dev.coppice.storage.core.vector.TextVector;
import dev.coppice.storage.core.vector.Vector;
import dev.coppice.storage.core.vector.Vectors;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Evaluates an expression of one text column once for each dictionary entry, and remembers the
 * results while batches keep coming from that dictionary. An entry is evaluated when a row first
 * uses it, so one that was filtered away cannot make a cast fail. Text results stay coded.
 */
final class DictionaryEvaluator implements Evaluator {
  /** The results are copied when entries join them, which pays only while they are few. */
  private static final int MAX_ENTRIES = 8192;

  private static final int MAX_BYTES = 4 << 20;
  private static final int UNSEEN = -1;

  private final int position;
  private final Evaluator body;

  private @Nullable TextArray dictionary;

  /** Each entry's row in the results, and last that of NULL. Empty until it is worth filling. */
  private int[] slotOfEntry = new int[0];

  private @Nullable Vector results;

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
    int entries = text.entries().size();
    boolean seenBefore = text.entries() == dictionary;
    if (!seenBefore || (results != null && results.bytes() > MAX_BYTES)) {
      dictionary = text.entries();
      results = null;
    }
    boolean few = entries <= text.size() / 2 || (seenBefore && entries <= MAX_ENTRIES);
    if (!few || text.size() == 0) {
      return body.evaluate(new Batch(List.of(text), text.size()));
    }
    if (results == null) {
      slotOfEntry = new int[entries + 1];
      Arrays.fill(slotOfEntry, UNSEEN);
    }
    int[] keys = keys(text);
    int[] slots = new int[text.size()];
    int anyUnseen = 0;
    for (int row = 0; row < slots.length; row++) {
      slots[row] = slotOfEntry[keys[row]];
      anyUnseen |= slots[row];
    }
    if (anyUnseen < 0) {
      evaluateUnseen(text, keys, slots);
    }
    return requireNonNull(results).take(slots, slots.length);
  }

  private static int[] keys(TextVector text) {
    boolean[] nulls = text.nulls();
    int[] codes = text.codes();
    if (nulls == null) {
      return codes;
    }
    int keyOfNull = text.entries().size();
    int[] keys = new int[text.size()];
    for (int row = 0; row < keys.length; row++) {
      keys[row] = nulls[row] ? keyOfNull : codes[row];
    }
    return keys;
  }

  private void evaluateUnseen(TextVector text, int[] keys, int[] slots) {
    Vector known = results;
    // If the body fails, the slots handed out below lead nowhere, and the next batch starts afresh.
    results = null;
    int firstFree = known == null ? 0 : known.size();
    int[] firstUses = new int[slots.length];
    int count = 0;
    for (int row = 0; row < slots.length; row++) {
      if (slotOfEntry[keys[row]] == UNSEEN) {
        slotOfEntry[keys[row]] = firstFree + count;
        firstUses[count++] = row;
      }
      slots[row] = slotOfEntry[keys[row]];
    }
    Vector fresh = body.evaluate(new Batch(List.of(text.take(firstUses, count)), count));
    results = known == null ? fresh : Vectors.concat(type(), List.of(known, fresh));
  }
}
