package dev.coppice.engine.kernel.text;

import dev.coppice.storage.core.error.ProductLimit;
import dev.coppice.storage.core.vector.TextArray;
import dev.coppice.storage.core.vector.TextVector;
import org.jspecify.annotations.Nullable;

/**
 * A short text that is looked for in all rows. One search runs across the entries, so those that do
 * not have it cost nothing of their own.
 */
public final class Needle {
  private final Utf8 text;

  private Needle(Utf8 text) {
    this.text = text;
  }

  /** Null unless all rows have the same text, and that is short but not empty. */
  public static @Nullable Needle of(TextVector needles) {
    Utf8 text = Utf8.at(needles, 0);
    return needles.entryCount() == 1 && !text.isEmpty() && text.byteCount() < KmpSearch.LEAST_BYTES
        ? new Needle(text)
        : null;
  }

  /** For each row, the character at which it first occurs, from 1; 0 if it does not. */
  public long[] positionsIn(TextVector given) {
    TextVector texts = given.compacted();
    TextArray entries = texts.entries();
    long[] positions = new long[entries.size()];
    int entry = 0;
    for (int found = next(entries, 0);
        found < entries.byteCount();
        found = next(entries, entries.end(entry))) {
      while (entries.end(entry) <= found) {
        entry++;
      }
      if (found + text.byteCount() <= entries.end(entry)) {
        positions[entry] = CodePoints.count(entries.bytes(), entries.start(entry), found) + 1L;
      }
    }
    return texts.byRow(positions);
  }

  /** Null if some entry could grow too long, since that is an error only if a row has it. */
  public @Nullable TextVector replacedIn(TextVector given, Utf8 replacement) {
    TextVector texts = given.compacted();
    TextArray entries = texts.entries();
    long most =
        (long) entries.byteCount()
            * Math.max(text.byteCount(), replacement.byteCount())
            / text.byteCount();
    if (most > ProductLimit.TEXT_BYTES.value()) {
      return null;
    }
    TextOutput out =
        new TextOutput(entries.size()).expecting(Math.min(most, entries.byteCount() * 5L / 4));
    int found = next(entries, 0);
    for (int entry = 0; entry < entries.size(); entry++) {
      int done = entries.start(entry);
      int end = entries.end(entry);
      for (; found < end; found = next(entries, found)) {
        if (found + text.byteCount() <= end) {
          out.append(entries.bytes(), done, found);
          replacement.appendTo(out);
          done = found + text.byteCount();
        }
        found = Math.min(end, found + text.byteCount());
      }
      out.append(entries.bytes(), done, end);
      out.endEntry();
    }
    return texts.withEntries(out.build());
  }

  /** Where it next occurs, perhaps across the end of an entry; after all entries if nowhere. */
  private int next(TextArray entries, int from) {
    int found = TextSearch.findIn(text, entries.bytes(), from, entries.byteCount());
    return found < 0 ? entries.byteCount() : found;
  }
}
