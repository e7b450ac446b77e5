package dev.coppice.engine.accumulator;

import dev.coppice.storage.core.automaton.DfaMatcher;
import dev.coppice.storage.core.automaton.RangeDfa;
import dev.coppice.storage.core.set.Range;
import dev.coppice.storage.core.type.DataType;
import dev.coppice.storage.core.vector.RowNumbers;
import dev.coppice.storage.core.vector.TextArray;
import dev.coppice.storage.core.vector.TextBuilder;
import dev.coppice.storage.core.vector.TextVector;
import dev.coppice.storage.core.vector.Vector;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** MIN or MAX of text. A group's new best is appended to one buffer, which is thinned at times. */
public final class TextMinMax implements Accumulator {
  private static final int NONE = 0;

  private static final int FEW_GROUPS = 256;

  /**
   * For so many batches a filter is kept though it grows stale, or none is tried after a poor one.
   */
  private static final int PATIENCE = 16;

  private static final int SHORT_TEXT = 256;
  private static final int LEAST_GARBAGE = 1 << 16;

  private final DataType type;

  /** 1 for MAX, and -1 for MIN. */
  private final int direction;

  private TextBuilder texts = emptyBuilder();
  private int[] entryOfGroup = new int[0];
  private long bytesWhenThinned;

  /** Passes the texts that beat what was once the worst of the bests of so many groups. */
  private @Nullable DfaMatcher challengers;

  private int groupsChallenged;
  private int batchesToWait;

  private TextMinMax(DataType type, int direction) {
    this.type = type;
    this.direction = direction;
  }

  public static TextMinMax min(DataType type) {
    return new TextMinMax(type, -1);
  }

  public static TextMinMax max(DataType type) {
    return new TextMinMax(type, 1);
  }

  /** Its first entry stands for no value. */
  private static TextBuilder emptyBuilder() {
    TextBuilder builder = new TextBuilder(1);
    builder.endEntry();
    return builder;
  }

  @Override
  public DataType type() {
    return type;
  }

  @Override
  public void add(GroupIds groups, List<Vector> arguments) {
    fit(groups.groupCount());
    TextVector text = (TextVector) arguments.get(0);
    int[] ids = groups.ids();
    DfaMatcher filter = text.compressed() == null ? null : filterFor(groups.groupCount());
    if (filter != null) {
      int[] rows = passing(filter, text);
      text = text.take(rows, rows.length);
      ids = RowNumbers.take(ids, rows, rows.length);
    }
    TextArray entries = text.entries();
    int[] codes = text.codes();
    if (groups.isSingle() && ids.length > 0) {
      offer(0, entries, bestOf(entries, codes, ids.length));
      return;
    }
    for (int row = 0; row < ids.length; row++) {
      offer(ids[row], entries, codes[row]);
    }
  }

  private int bestOf(TextArray entries, int[] codes, int count) {
    int best = codes[0];
    for (int row = 1; row < count; row++) {
      if (direction * entries.compare(codes[row], entries, best) > 0) {
        best = codes[row];
      }
    }
    return best;
  }

  /** Once each of few groups has a value, most rows lose at their first bytes, undecoded. */
  private @Nullable DfaMatcher filterFor(int groupCount) {
    challengers = groupCount == groupsChallenged ? challengers : null;
    batchesToWait = Math.max(0, batchesToWait - 1);
    if (challengers != null || batchesToWait > 0 || groupCount > FEW_GROUPS) {
      return challengers;
    }
    TextArray bests = texts.build();
    int worst = entryOfGroup[0];
    for (int group = 1; group < groupCount && worst != NONE; group++) {
      int best = entryOfGroup[group];
      worst = best == NONE || direction * bests.compare(best, bests, worst) < 0 ? best : worst;
    }
    if (worst != NONE && bests.length(worst) <= SHORT_TEXT) {
      String bound = bests.string(worst);
      Range better = direction > 0 ? Range.greaterThan(bound) : Range.lessThan(bound);
      challengers = new DfaMatcher(new RangeDfa(List.of(better)));
      groupsChallenged = groupCount;
      batchesToWait = PATIENCE;
    }
    return challengers;
  }

  private int[] passing(DfaMatcher filter, TextVector text) {
    long[] truths = filter.test(text, TextMinMax::allPass);
    int[] rows = new int[text.size()];
    int count = 0;
    for (int row = 0; row < rows.length; row++) {
      rows[count] = row;
      count += (int) truths[row];
    }
    if (count > rows.length / 2 || (count > rows.length / 64 && batchesToWait == 0)) {
      challengers = null;
    }
    return Arrays.copyOf(rows, count);
  }

  private static long[] allPass(TextVector text) {
    long[] truths = new long[text.size()];
    Arrays.fill(truths, 1);
    return truths;
  }

  private void offer(int group, TextArray entries, int entry) {
    int best = entryOfGroup[group];
    if (best == NONE || direction * texts.compare(best, entries, entry) < 0) {
      entryOfGroup[group] = texts.size();
      texts.add(entries, entry);
      if (usedBytes() > 2 * bytesWhenThinned + 8L * entryOfGroup.length + LEAST_GARBAGE) {
        thin();
      }
    }
  }

  private long usedBytes() {
    return texts.byteCount() + 4L * texts.size();
  }

  private void thin() {
    TextArray all = texts.build();
    texts = emptyBuilder();
    for (int group = 0; group < entryOfGroup.length; group++) {
      if (entryOfGroup[group] != NONE) {
        texts.add(all, entryOfGroup[group]);
        entryOfGroup[group] = texts.size() - 1;
      }
    }
    bytesWhenThinned = usedBytes();
  }

  @Override
  public void merge(GroupIds groups, Accumulator other, int[] sources) {
    fit(groups.groupCount());
    TextMinMax theirs = (TextMinMax) other;
    TextArray entries = theirs.texts.build();
    int[] theirEntries = theirs.entryOfGroup;
    for (int at = 0; at < sources.length; at++) {
      if (sources[at] < theirEntries.length && theirEntries[sources[at]] != NONE) {
        offer(groups.ids()[at], entries, theirEntries[sources[at]]);
      }
    }
  }

  @Override
  public Vector result(int groupCount) {
    fit(groupCount);
    boolean[] nulls = new boolean[groupCount];
    for (int group = 0; group < groupCount; group++) {
      nulls[group] = entryOfGroup[group] == NONE;
    }
    return TextVector.plain(type, texts.build().take(entryOfGroup, groupCount), nulls);
  }

  /** Thinning copies the texts. */
  @Override
  public long bytes() {
    return 2 * texts.bytes() + 4L * entryOfGroup.length;
  }

  private void fit(int groupCount) {
    if (entryOfGroup.length < groupCount) {
      entryOfGroup = Arrays.copyOf(entryOfGroup, Math.max(groupCount, 2 * entryOfGroup.length));
    }
  }
}
