package dev.coppice.engine.kernel.text;

import dev.coppice.storage.core.type.DataType;
import dev.coppice.storage.core.vector.TextArray;
import dev.coppice.storage.core.vector.TextBuilder;
import dev.coppice.storage.core.vector.TextVector;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Joins the texts of each row. */
public final class Concatenation {
  /** So little text may be made in case some row needs it. */
  private static final int FEW_BYTES = 4096;

  private Concatenation() {}

  /** Neighbours with few entries have few pairs of them, so they are joined entry by entry. */
  public static TextVector of(DataType type, List<TextVector> texts, boolean @Nullable [] nulls) {
    List<TextVector> parts = new ArrayList<>();
    for (TextVector text : texts) {
      boolean merges = !parts.isEmpty() && haveFewPairs(parts.get(parts.size() - 1), text);
      parts.add(merges ? pairs(parts.remove(parts.size() - 1), text) : text);
    }
    TextVector first = parts.get(0);
    if (parts.size() == 1) {
      return new TextVector(type, first.entries(), first.codes(), first.size(), nulls);
    }
    TextSlices[] slices =
        parts.stream().map(part -> TextSlices.of(part, nulls)).toArray(TextSlices[]::new);
    return TextVector.plain(type, TextSlices.join(slices), nulls);
  }

  private static boolean haveFewPairs(TextVector left, TextVector right) {
    return (long) left.entryCount() * right.entryCount() <= left.size() / 4
        && (long) left.entries().byteCount() + right.entries().byteCount() <= FEW_BYTES;
  }

  private static TextVector pairs(TextVector left, TextVector right) {
    TextArray lefts = left.entries();
    int width = right.entryCount();
    TextBuilder pairs = new TextBuilder(lefts.size() * width);
    for (int pair = 0; pair < lefts.size() * width; pair++) {
      pairs.append(lefts.bytes(), lefts.start(pair / width), lefts.end(pair / width));
      pairs.add(right.entries(), pair % width);
    }
    int[] codes =
        width == 1 ? left.codes() : combined(left.codes(), width, right.codes(), left.size());
    return new TextVector(DataType.TEXT, pairs.build(), codes, left.size(), null);
  }

  private static int[] combined(int[] lefts, int width, int[] rights, int size) {
    int[] codes = new int[size];
    for (int row = 0; row < size; row++) {
      codes[row] = lefts[row] * width + rights[row];
    }
    return codes;
  }
}
