package dev.coppice.engine.kernel.text;

import dev.coppice.storage.core.error.ProductLimit;
import dev.coppice.storage.core.work.YieldPoint;

/** A text that counts a matcher's reads, and stops a matcher that goes on too long. */
final class MeteredText implements CharSequence {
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
