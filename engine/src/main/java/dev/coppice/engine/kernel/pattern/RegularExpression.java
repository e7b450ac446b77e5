package dev.coppice.engine.kernel.pattern;

import com.google.re2j.Matcher;
import com.google.re2j.Pattern;
import com.google.re2j.PatternSyntaxException;
import dev.coppice.engine.kernel.text.Utf8;
import dev.coppice.storage.core.automaton.DfaMatcher;
import dev.coppice.storage.core.error.CoppiceException;
import dev.coppice.storage.core.error.ErrorCode;
import dev.coppice.storage.core.error.ProductLimit;
import dev.coppice.storage.core.type.Values;
import dev.coppice.storage.core.vector.TextVector;
import dev.coppice.storage.core.work.YieldPoint;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A pattern in RE2's syntax with Oracle's flags, for one thread. A search takes linear time. */
public final class RegularExpression {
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
  private final PatternProgram program;
  private final Matches matches;
  private @Nullable DfaMatcher automaton;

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
      Pattern pattern = Pattern.compile(translated(flags.contains("x"), ignoresCase), options);
      program = Re2Programs.of(pattern);
      matches = new Matches(pattern, program, size);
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

  /**
   * The matches in a text from a position on, which counts characters from 1. They are good until
   * the next call.
   */
  public Matches in(Utf8 text, long position) {
    matches.reset(text, position);
    return matches;
  }

  /** For each row 1 if some part of it matches, else 0; at a NULL row either. */
  public long[] matchAll(TextVector texts) {
    if (texts.size() < ProgramDfa.LEAST_ROWS) {
      return matchEach(texts);
    }
    if (automaton == null) {
      automaton = new DfaMatcher(new ProgramDfa(program));
    }
    return automaton.test(texts, this::matchEach);
  }

  private long[] matchEach(TextVector texts) {
    long[] truths = new long[texts.size()];
    for (int row = 0; row < truths.length; row++) {
      truths[row] = !texts.isNull(row) && in(Utf8.at(texts, row), 1).advance(1) ? 1 : 0;
    }
    return truths;
  }

  private CoppiceException invalid(String reason) {
    return new CoppiceException(
        ErrorCode.INVALID_PATTERN,
        "the regular expression " + Utf8.of(source).quoted() + " " + reason);
  }
}
