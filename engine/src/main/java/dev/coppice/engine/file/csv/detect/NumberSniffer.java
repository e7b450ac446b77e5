package dev.coppice.engine.file.csv.detect;

import com.google.common.base.CharMatcher;
import dev.coppice.engine.file.FileColumn;
import dev.coppice.engine.file.csv.value.NumberNotation;
import dev.coppice.storage.core.type.DataType;
import dev.coppice.storage.core.type.Decimals;
import java.util.HashSet;
import java.util.Set;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Finds the type of a column of numbers, under one decimal separator. Codes often look like
 * numbers, so a form that both have counts only if the column shows that it holds amounts.
 */
final class NumberSniffer {
  private static final Pattern TELEPHONE = Pattern.compile("\\+[\\d\\h]{7,}");
  private static final Pattern ADDRESS =
      Pattern.compile("(?:(?:1?\\d?\\d|2[0-4]\\d|25[0-5])(?:\\.(?=.)|$)){4}");

  /** As a DOUBLE is shown, and so given back. */
  private static final Set<String> SPECIAL = Set.of("NaN", "Infinity", "-Infinity");

  /** A DOUBLE keeps any 15 digits, and is written with up to 17. */
  private static final int SAFE_DIGITS = 15;

  private static final int MOST_DIGITS = 17;

  private final int convention;
  private final boolean trustsDots;
  private final Set<String> currencies = new HashSet<>();
  private boolean isPossible = true;
  private boolean isApproximate;
  private boolean fitsDouble = true;
  private int wholeDigits;
  private int scale;
  private long places;
  private long widths;
  private long padded;
  private boolean hasZeroFraction;
  private boolean hasGroups;

  // What codes have too, and what tells amounts from them.
  private boolean hasPlus;
  private boolean hasMinus;
  private boolean hasOpenMarks;
  private boolean hasDottedCode;
  private boolean hasBare;
  private int fewestDigits = Integer.MAX_VALUE;

  /** Where the options or the delimiter allow a decimal comma, dots may part groups. */
  NumberSniffer(int convention, boolean trustsDots) {
    this.convention = convention;
    this.trustsDots = trustsDots;
  }

  boolean isPossible() {
    return isPossible;
  }

  /** Adds a number with at most a minus and a point; returns false for anything else. */
  boolean addPlain(byte[] bytes, int from, int to) {
    int first = bytes[from] == '-' ? from + 1 : from;
    int point = to;
    int significant = first;
    int leading = to;
    for (int at = first; at < to; at++) {
      if (bytes[at] == '.' && point == to && convention == 0) {
        point = at;
      } else if (bytes[at] < '0' || bytes[at] > '9') {
        return false;
      } else if (bytes[at] != '0') {
        significant = at + 1;
        leading = Math.min(leading, at);
      }
    }
    if (point == first
        || point == to - 1
        || to - first > DataType.MAX_PRECISION
        || (bytes[first] == '0' && point > first + 1)) {
      return false;
    }
    int fraction = Math.max(0, to - point - 1);
    hasBare = true;
    int digits = significant - leading - (leading < point && point < significant ? 1 : 0);
    fitsDouble &= digits <= (fraction == 0 ? SAFE_DIGITS : MOST_DIGITS);
    int lastZeros = Math.min(fraction, to - significant);
    note(first > from, point - first, fraction, lastZeros, significant == first);
    return true;
  }

  private void note(boolean isNegative, int whole, int fraction, int lastZeros, boolean isZero) {
    hasMinus |= isNegative;
    wholeDigits = Math.max(wholeDigits, whole);
    fewestDigits = Math.min(fewestDigits, whole);
    scale = Math.max(scale, fraction);
    if (!isZero && fraction < Long.SIZE) {
      places |= 1L << fraction;
      widths |= 1L << whole;
      padded |= lastZeros > 0 ? 1L << fraction : 0;
      hasZeroFraction |= lastZeros > 0 && lastZeros == fraction;
    }
  }

  void add(String text) {
    NumberNotation.NumberParts parts = isPossible ? NumberNotation.partsOf(text, convention) : null;
    if (parts == null) {
      isApproximate = true;
      isPossible &= SPECIAL.contains(text);
      return;
    }
    isPossible = !isCode(text, parts);
    if (!parts.currency().isEmpty()) {
      currencies.add(parts.currency());
    }
    hasGroups |= !parts.groupMark().isEmpty();
    hasPlus |= parts.sign().equals("+");
    hasOpenMarks |=
        parts.sign().equals(")")
            || !(parts.groupMark().isEmpty() || ",'\u2019".contains(parts.groupMark()));
    hasDottedCode |=
        ADDRESS.matcher(text).matches()
            || (!trustsDots && text.indexOf('.') != text.lastIndexOf('.'));
    isApproximate |= !parts.exponent().isEmpty();
    int digits = CharMatcher.is('0').trimFrom(parts.whole() + parts.fraction()).length();
    fitsDouble &= fitsDouble(parts, digits);
    hasBare |= parts.sign().isEmpty() && parts.groupMark().isEmpty();
    int fraction = parts.fraction().length();
    int lastZeros = fraction - CharMatcher.is('0').trimTrailingFrom(parts.fraction()).length();
    note(parts.isNegative(), parts.whole().length(), fraction, lastZeros, digits == 0);
  }

  /** Such as 007, +4420794600, 31E2, 1.22.333 and 5. */
  private static boolean isCode(String text, NumberNotation.NumberParts parts) {
    boolean hasPoint = !parts.fraction().isEmpty();
    return (parts.whole().length() > 1 && parts.whole().startsWith("0"))
        || TELEPHONE.matcher(text).matches()
        || (!parts.exponent().isEmpty()
            && (parts.whole().length() != 1 || !(hasPoint || parts.exponent().charAt(1) < '0')))
        || (!parts.groupMark().isEmpty()
            && !parts.groupMark().equals(",")
            && text.matches(".*\\d\\D\\d\\d\\D\\d{3}.*"))
        || text.endsWith(".")
        || text.endsWith(",");
  }

  private static boolean fitsDouble(NumberNotation.NumberParts parts, int digits) {
    if (digits == 0 || (digits <= SAFE_DIGITS && parts.exponent().isEmpty())) {
      return true;
    }
    double value = Math.abs(Double.parseDouble(parts.canonical()));
    boolean isCount = parts.fraction().isEmpty() && parts.exponent().isEmpty();
    return digits <= (isCount ? SAFE_DIGITS : MOST_DIGITS) && value > 0 && Double.isFinite(value);
  }

  /** Null if it is no column of numbers. */
  @Nullable DataType type() {
    boolean isAmount = scale > 0 || !currencies.isEmpty();
    boolean isCode =
        hasDottedCode
            || (hasPlus && !hasMinus)
            || (hasOpenMarks && !hasBare && fewestDigits == wholeDigits);
    if (!isPossible || wholeDigits + scale == 0 || (isCode && !isAmount)) {
      return null;
    } else if (isApproximate || wholeDigits + scale > DataType.MAX_PRECISION) {
      return fitsDouble && (isApproximate || scale > 0) ? DataType.DOUBLE : null;
    }
    int precision =
        wholeDigits + scale <= Decimals.LONG_DIGITS ? Decimals.LONG_DIGITS : DataType.MAX_PRECISION;
    if (scale == 0 && precision == Decimals.LONG_DIGITS) {
      return DataType.BIGINT;
    }
    return DataType.decimal(precision, scale);
  }

  FileColumn.Guess guess() {
    return isApproximate || hasGroups || !currencies.isEmpty()
        ? FileColumn.Guess.ofAmounts(Set.copyOf(currencies))
        : new FileColumn.Guess(Set.of(), places, widths, padded, hasZeroFraction);
  }
}
