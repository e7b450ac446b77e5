package dev.coppice.engine.accumulator;

import dev.coppice.storage.core.automaton.DfaMatcher;
import dev.coppice.storage.core.automaton.RangeDfa;
import dev.coppice.storage.core.set.Range;
import dev.coppice.storage.core.type.DataType;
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

  /** With no more changes in a batch, most rows of the next will lose at their first bytes. */
  private static final int FEW_CHANGES = 8;

  private static final int SHORT_TEXT = 256;
  private static final int LEAST_GARBAGE = 1 << 16;

  private final DataType type;

  /** 1 for MAX, and -1 for MIN. */
  private final int direction;

  private TextBuilder texts = emptyBuilder();
  private int[] entryOfGroup = new int[0];
  private long bytesWhenThinned;

  /** For a single group: passes the texts that beat what was once its best. */
  private @Nullable DfaMatcher challengers;

  private int changes = Integer.MAX_VALUE;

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
    if (groups.isSingle()) {
      addToSingleGroup(text);
    } else {
      TextArray entries = text.entries();
      int[] codes = text.codes();
      int[] ids = groups.ids();
      for (int row = 0; row < ids.length; row++) {
        offer(ids[row], entries, codes[row]);
      }
    }
  }

  private void addToSingleGroup(TextVector given) {
    boolean isSettled = changes <= FEW_CHANGES && entryOfGroup[0] != NONE;
    TextVector text = isSettled && given.compressed() != null ? withoutLosers(given) : given;
    changes = 0;
    if (text.size() == 0) {
      return;
    }
    TextArray entries = text.entries();
    int[] codes = text.codes();
    int best = codes[0];
    for (int row = 1; row < text.size(); row++) {
      if (direction * entries.compare(codes[row], entries, best) > 0) {
        best = codes[row];
        changes++;
      }
    }
    offer(0, entries, best);
  }

  /** Drops most of the rows that cannot win, before they are decoded. */
  private TextVector withoutLosers(TextVector text) {
    DfaMatcher matcher = challengers;
    if (matcher == null) {
      TextArray known = texts.build();
      if (known.length(entryOfGroup[0]) > SHORT_TEXT) {
        return text;
      }
      String best = known.string(entryOfGroup[0]);
      Range better = direction > 0 ? Range.greaterThan(best) : Range.lessThan(best);
      matcher = new DfaMatcher(new RangeDfa(List.of(better)));
    }
    long[] truths = matcher.test(text, TextMinMax::allPass);
    int[] rows = new int[text.size()];
    int count = 0;
    for (int row = 0; row < rows.length; row++) {
      rows[count] = row;
      count += (int) truths[row];
    }
    challengers = count > rows.length / 32 ? null : matcher;
    return text.take(rows, count);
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
