package dev.coppice.engine.kernel.text;

import com.google.re2j.Matcher;
import com.google.re2j.Pattern;
import com.google.re2j.PatternSyntaxException;
import dev.coppice.storage.core.error.CoppiceException;
import dev.coppice.storage.core.error.ErrorCode;
import dev.coppice.storage.core.error.ProductLimit;
import dev.coppice.storage.core.type.Values;
import dev.coppice.storage.core.work.YieldPoint;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** A pattern with Oracle's flags. It runs on RE2, which finds a match in linear time. */
public final class RegularExpression {
  /** A search that cannot take more steps than this is not worth watching. */
  private static final int FEW_STEPS = 1 << 20;

  /** Quoted text, flags, an escape, a class (closed or not), a counted repeat or a character. */
  private static final Pattern TOKEN =
      Pattern.compile(
          "\\\\Q.*?(?:\\\\E|$)|\\(\\?[a-zA-Z-]*\\)|\\\\[pPx]\\{\\w*\\}|\\\\.|\\[\\^?\\]?(?:\\[:\\^?\\w+:\\]|\\\\.|[^\\]])*(?:\\]|$)|\\{(?:\\d*,)?(\\d{1,4}),?\\}|.",
          Pattern.DOTALL);

  private static final Pattern INLINE_IGNORE_CASE = Pattern.compile("\\(\\?[a-zA-Z]*i");

  /** RE2's own POSIX classes know only ASCII. */
  private static final Map<String, String> UNICODE_CLASSES =
      Map.of(
          "[:alpha:]", "\\p{L}",
          "[:alnum:]", "\\p{L}0-9",
          "[:upper:]", "\\p{Lu}",
          "[:lower:]", "\\p{Ll}");

  private final String source;
  private final Pattern pattern;

  /** The parts when repeats are written out, as RE2 does. It may try each at each character. */
  private long size;

  public RegularExpression(String source, String flags) {
    ProductLimit.REGEX_SIZE.check(source.length());
    YieldPoint.pass();
    this.source = source;

    try {
      int options = options(flags);
      boolean ignoresCase =
          (options & Pattern.CASE_INSENSITIVE) != 0 || INLINE_IGNORE_CASE.matcher(source).find();
      pattern = Pattern.compile(translated(flags.contains("x"), ignoresCase), options);
    } catch (PatternSyntaxException e) {
      throw invalid(
          "is not understood at "
              + Utf8.of(e.getPattern()).quoted()
              + "; brackets must pair, and back references and look-around are not supported");
    }
  }

  private static int options(String flags) {
    int options = 0;
    for (int at = 0; at < flags.length(); at++) {
      switch (flags.charAt(at)) {
        case 'i' -> options |= Pattern.CASE_INSENSITIVE;
        case 'c' -> options &= ~Pattern.CASE_INSENSITIVE;
        case 'n' -> options |= Pattern.DOTALL;
        case 'm' -> options |= Pattern.MULTILINE;
        case 'x' -> {}
        default ->
            throw new CoppiceException(
                ErrorCode.INVALID_ARGUMENT,
                Values.toSql(flags)
                    + " are not flags of a regular expression; use i, c, n, m and x");
      }
    }
    return options;
  }

  private String translated(boolean dropsBlanks, boolean ignoresCase) {
    StringBuilder out = new StringBuilder();
    Deque<Long> sizeAtOpening = new ArrayDeque<>();

    long lastSize = 0;
    for (Matcher tokens = TOKEN.matcher(source); tokens.find(); ) {
      String token = tokens.group();
      if (ignoresCase && CaseFolding.neverEnds(token)) {
        throw invalid(
            "cannot ignore the case of the letters U+1C80 to U+1C88; leave them out of it and of its ranges, or match LOWER(text) without the flag i");
      }
      if (dropsBlanks && token.isBlank()) {
        continue;
      } else if (token.startsWith("(?") || token.startsWith("\\Q")) {
        // These may stand for nothing, and a repeat then goes to what is before them.
        size += token.length();
        lastSize = Math.max(1, lastSize);
      } else if (tokens.group(1) != null) {
        long copies = lastSize * Math.max(0, Long.parseLong(tokens.group(1)) - 1);
        size += copies;
        lastSize += copies;
      } else {
        size++;
        lastSize = token.equals(")") && !sizeAtOpening.isEmpty() ? size - sizeAtOpening.pop() : 1;
      }
      ProductLimit.REGEX_SIZE.check(size);
      if (token.equals("(")) {
        sizeAtOpening.push(size);
      }
      for (Map.Entry<String, String> posix : UNICODE_CLASSES.entrySet()) {
        token =
            token.equals(posix.getKey()) ? token : token.replace(posix.getKey(), posix.getValue());
      }
      out.append(token);
    }
    return out.toString();
  }

  /** The matches in a text from a position on, which counts characters from 1. */
  public Matches in(String text, long position) {
    boolean within = position - 1 <= text.codePointCount(0, text.length());
    return new Matches(
        text, within ? text.offsetByCodePoints(0, (int) position - 1) : text.length() + 1);
  }

  private CoppiceException invalid(String reason) {
    return new CoppiceException(
        ErrorCode.INVALID_PATTERN,
        "the regular expression " + Utf8.of(source).quoted() + " " + reason);
  }

  /** Steps through matches that do not overlap. */
  public final class Matches {
    private final String text;
    private final Matcher matcher;
    private int from;

    private Matches(String text, int from) {
      this.text = text;
      // Each of the searches through one text may read on to its end.
      double mostSteps = (double) text.length() * text.length() * size;
      YieldPoint.pass();
      this.matcher = pattern.matcher(mostSteps > FEW_STEPS ? new MeteredText(text, size) : text);
      this.from = from;
    }

    /** Moves on by some matches, and returns whether there were that many. */
    public boolean advance(long count) {
      for (long left = count; left > 0; left--) {
        if (from > text.length() || !matcher.find(from)) {
          return false;
        }
        from = matcher.end();
        if (matcher.start() == from) {
          from += from < text.length() ? Character.charCount(text.codePointAt(from)) : 1;
        }
      }
      return true;
    }

    /** What a parenthesis matched, the whole match for 0, or null if it took no part. */
    public @Nullable String group(long group) {
      return group > matcher.groupCount() ? null : matcher.group((int) group);
    }

    /** The position at which a group starts, or the one after its end; 0 if it took no part. */
    public int position(long group, boolean after) {
      if (group(group) == null) {
        return 0;
      }
      return text.codePointCount(0, after ? matcher.end((int) group) : matcher.start((int) group))
          + 1;
    }

    /**
     * The text with one match replaced, or all for an occurrence of 0. In the replacement {@code
     * \1} to {@code \9} stand for groups, and {@code \\} for a backslash.
     */
    public String replaced(String replacement, long occurrence) {
      StringBuilder out = new StringBuilder();
      int done = 0;
      for (boolean found = advance(Math.max(1, occurrence));
          found;
          found = occurrence == 0 && advance(1)) {
        out.append(text, done, matcher.start());
        expand(replacement, out);
        done = matcher.end();
      }
      return out.append(text, done, text.length()).toString();
    }

    private void expand(String replacement, StringBuilder out) {
      for (int at = 0; at < replacement.length(); at++) {
        char next =
            replacement.charAt(at) == '\\' && at + 1 < replacement.length()
                ? replacement.charAt(at + 1)
                : 0;
        if (next >= '1' && next <= '9') {
          out.append(Objects.requireNonNullElse(group(next - '0'), ""));
          at++;
        } else {
          out.append(replacement.charAt(next == '\\' ? ++at : at));
        }
        ProductLimit.TEXT_BYTES.check(out.length());
      }
    }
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
