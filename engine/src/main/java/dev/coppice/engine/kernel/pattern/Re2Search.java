package dev.coppice.engine.kernel.pattern;

import com.google.re2j.Matcher;
import com.google.re2j.Pattern;
import dev.coppice.engine.kernel.text.CodePoints;
import dev.coppice.engine.kernel.text.Utf8;
import dev.coppice.storage.core.error.ProductLimit;
import dev.coppice.storage.core.work.YieldPoint;
import java.util.Arrays;

/** RE2/J's own search of one text, by the offsets of bytes. It is slow, but takes linear time. */
final class Re2Search {
  /** A search that cannot take more steps than this is not worth watching. */
  private static final int FEW_STEPS = 1 << 20;

  private final Matcher matcher;

  /** For each {@code char}, and for the end. */
  private final int[] offsets;

  /** The size is how many steps it may take at each character. */
  Re2Search(Pattern pattern, long size, Utf8 subject) {
    String text = subject.toString();
    offsets = new int[text.length() + 1];
    offsets[0] = subject.from();
    for (int at = 0; at < text.length(); at++) {
      char unit = text.charAt(at);
      int bytes = Character.isSurrogate(unit) ? 2 : CodePoints.byteCountOf(unit);
      offsets[at + 1] = Math.min(subject.to(), offsets[at] + bytes);
    }
    // Each of the searches through one text may read on to its end.
    double mostSteps = (double) text.length() * text.length() * size;
    YieldPoint.pass();
    matcher = pattern.matcher(mostSteps > FEW_STEPS ? new MeteredText(text, size) : text);
  }

  boolean find(int from) {
    int found = Arrays.binarySearch(offsets, from);
    return matcher.find(found >= 0 ? found : Math.min(~found, offsets.length - 1));
  }

  /** As {@link Backtracker#slot}. */
  int slot(int slot) {
    int at = slot % 2 == 0 ? matcher.start(slot / 2) : matcher.end(slot / 2);
    return at < 0 ? -1 : offsets[at];
  }

  /** A text that counts a matcher's reads, and stops a matcher that goes on too long. */
  private static final class MeteredText implements CharSequence {
    private static final int READS_PER_CHECK = 1024;

    private final String text;
    private final long stepsPerRead;

    private long reads;

    MeteredText(String text, long stepsPerRead) {
      this.text = text;
      this.stepsPerRead = stepsPerRead;
    }

    @Override
    public char charAt(int index) {
      if (++reads % READS_PER_CHECK == 0) {
        ProductLimit.MATCH_STEPS.check(reads * stepsPerRead);
        YieldPoint.pass();
      }
      return text.charAt(index);
    }

    @Override
    public int length() {
      return text.length();
    }

    @Override
    public CharSequence subSequence(int start, int end) {
      return text.substring(start, end);
    }

    @Override
    public String toString() {
      return text;
    }
  }
}
