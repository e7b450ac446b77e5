package dev.coppice.engine.kernel.pattern;

import com.google.re2j.Matcher;
import com.google.re2j.Pattern;
import java.math.BigInteger;

/**
 * Finds the nine old Cyrillic letters whose other cases RE2/J looks for without end: its table is
 * older than they are, and the JDK maps each to a capital that does not map back.
 */
final class CaseFolding {
  private static final int FIRST = 0x1C80;
  private static final int LAST = 0x1C88;

  private static final String CHARACTER = "(?:\\\\x\\{([[:xdigit:]]+)\\}|\\\\?(.))";
  private static final Pattern ONE = Pattern.compile(CHARACTER, Pattern.DOTALL);
  private static final Pattern RANGE =
      Pattern.compile(CHARACTER + "(?:-" + CHARACTER + ")?", Pattern.DOTALL);

  private CaseFolding() {}

  /** Whether a token of a pattern has one of them, or is a class with a range that does. */
  static boolean neverEnds(String token) {
    boolean isClass = token.startsWith("[");
    String members = isClass ? token.substring(token.startsWith("[^") ? 2 : 1) : token;
    for (Matcher each = (isClass ? RANGE : ONE).matcher(members); each.find(); ) {
      int low = valueOf(each, 1);
      int high = isClass ? Math.max(low, valueOf(each, 3)) : low;
      if (low <= LAST && high >= FIRST) {
        return true;
      }
    }
    return false;
  }

  private static int valueOf(Matcher character, int group) {
    String digits = character.group(group);
    if (digits != null) {
      return new BigInteger(digits, 16)
          .min(BigInteger.valueOf(Character.MAX_CODE_POINT))
          .intValue();
    }
    String plain = character.group(group + 1);
    return plain == null ? -1 : plain.codePointAt(0);
  }
}
