package dev.coppice.engine.kernel.text;

import dev.coppice.storage.core.type.Decimals;

/** Reads a text from left to right, without the blanks around it. */
public final class TextCursor {
  private final byte[] bytes;
  private int at;
  private int end;
  private int digitsRead;

  public TextCursor(Utf8 text) {
    bytes = text.bytes;
    at = text.from;
    end = text.to;
    skipBlanks();
    while (end > at && isBlank(bytes[end - 1])) {
      end--;
    }
  }

  public boolean atEnd() {
    return at == end;
  }

  public boolean isAtLetter() {
    return at < end && Character.isLetter(bytes[at]);
  }

  /** Whether a letter comes next or came last. */
  public boolean isBesideLetter() {
    return isAtLetter() || (at > 0 && Character.isLetter(bytes[at - 1]));
  }

  /** How many digits come next. */
  public int digitsAhead() {
    int after = at;
    while (after < end && bytes[after] >= '0' && bytes[after] <= '9') {
      after++;
    }
    return after - at;
  }

  public boolean holdsOnlyDigits() {
    return at + digitsAhead() == end;
  }

  /** Passes the character if it comes next. */
  public boolean accept(char expected) {
    if (at < end && bytes[at] == expected) {
      at++;
      return true;
    }
    return false;
  }

  /** Passes the word if it comes next, in either case of its ASCII letters. */
  public boolean accept(Utf8 word) {
    int length = word.to - word.from;
    if (length > end - at) {
      return false;
    }
    for (int i = 0; i < length; i++) {
      if (lowerCase(bytes[at + i]) != lowerCase(word.bytes[word.from + i])) {
        return false;
      }
    }
    at += length;
    return true;
  }

  /** Returns whether there were any. */
  public boolean skipBlanks() {
    int start = at;
    while (at < end && isBlank(bytes[at])) {
      at++;
    }
    return at > start;
  }

  /** Passes blanks and punctuation, and returns whether there were any. */
  public boolean skipSeparators() {
    int start = at;
    while (at < end && bytes[at] >= 0 && !Character.isLetterOrDigit(bytes[at])) {
      at++;
    }
    return at > start;
  }

  /** Reads as many digits as there are, up to a limit of at most 18. */
  public long digits(int limit) {
    int start = at;
    int stop = at + Math.min(limit, end - at);
    long value = 0;
    while (at < stop && bytes[at] >= '0' && bytes[at] <= '9') {
      value = 10 * value + bytes[at++] - '0';
    }
    digitsRead = at - start;
    return value;
  }

  /** How many digits the last call of {@link #digits} found. */
  public int digitsRead() {
    return digitsRead;
  }

  /** Reads a fraction of a second, and cuts it to microseconds: rounding could change the day. */
  public long micros() {
    long fraction = digits(Decimals.LONG_DIGITS);
    return fraction
        * Decimals.powerOfTen(Decimals.LONG_DIGITS - digitsRead)
        / Decimals.powerOfTen(Decimals.LONG_DIGITS - 6);
  }

  private static boolean isBlank(byte unit) {
    return unit == ' ' || (unit >= '\t' && unit <= '\r');
  }

  private static int lowerCase(byte unit) {
    return unit >= 'A' && unit <= 'Z' ? unit + ('a' - 'A') : unit;
  }
}
