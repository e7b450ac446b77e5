package dev.coppice.engine.kernel.pattern;

import dev.coppice.engine.kernel.text.CodePoints;
import dev.coppice.engine.kernel.text.LetterCase;
import dev.coppice.engine.kernel.text.Utf8;
import dev.coppice.storage.core.automaton.DfaMatcher;
import dev.coppice.storage.core.error.CoppiceException;
import dev.coppice.storage.core.error.ErrorCode;
import dev.coppice.storage.core.error.ProductLimit;
import dev.coppice.storage.core.type.Values;
import dev.coppice.storage.core.vector.TextVector;
import dev.coppice.storage.core.work.YieldPoint;
import java.io.ByteArrayOutputStream;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * A pattern of LIKE, matched on bytes. One of literals and {@code %} is a {@link LiteralSequence}.
 * In any other, after a mismatch only the latest {@code %} takes more text, as no earlier one can
 * do better; so the time is at most the product of the two lengths. Many rows are matched by a DFA
 * instead if they are compressed, or if the pattern has {@code _}. It belongs to one thread.
 */
public final class LikePattern {
  private static final int ANY_TEXT = 256;
  private static final int ANY_CHARACTER = 257;
  private static final int STEPS_PER_CHECK = 1 << 18;

  /** A longer pattern would soon have too many states. */
  private static final int MOST_TOKENS_FOR_DFA = 200;

  /** Each is a byte or a wildcard. */
  private final int[] tokens;

  /** Each is a character or a wildcard, for {@link LikePrograms}. */
  private final int[] elements;

  private final @Nullable LiteralSequence literals;
  private final boolean ignoreCase;

  private @Nullable DfaMatcher automaton;
  private long stepsSinceCheck;

  /** The escape is one character, or null for none. */
  public LikePattern(String pattern, @Nullable String escape, boolean ignoreCase) {
    this.ignoreCase = ignoreCase;
    if (escape != null && escape.codePointCount(0, escape.length()) != 1) {
      throw new CoppiceException(
          ErrorCode.INVALID_ESCAPE,
          "the ESCAPE of LIKE must be one character, not " + Values.toSql(escape));
    }
    int escapeCharacter = escape == null ? -1 : escape.codePointAt(0);
    int[] characters = pattern.codePoints().toArray();
    IntStream.Builder parts = IntStream.builder();
    IntStream.Builder found = IntStream.builder();
    for (int at = 0; at < characters.length; at++) {
      int character = characters[at];
      boolean escaped = character == escapeCharacter;
      if (escaped) {
        character = ++at < characters.length ? characters[at] : -1;
        if (character != '%' && character != '_' && character != escapeCharacter) {
          throw new CoppiceException(
              ErrorCode.INVALID_ESCAPE_SEQUENCE,
              "in the pattern %s, the escape character %s must be followed by %%, _ or itself"
                  .formatted(Values.toSql(pattern), Values.toSql(escape)));
        }
      }
      if (!escaped && (character == '%' || character == '_')) {
        found.add(character == '%' ? ANY_TEXT : ANY_CHARACTER);
        parts.add(character == '%' ? LikePrograms.ANY_TEXT : LikePrograms.ANY_CHARACTER);
      } else {
        character = ignoreCase ? LetterCase.LOWER.of(character) : character;
        for (byte unit : Character.toString(character).getBytes(StandardCharsets.UTF_8)) {
          found.add(unit);
        }
        parts.add(character);
      }
    }
    tokens = found.build().toArray();
    elements = parts.build().toArray();
    literals = literalsOf(tokens);
  }

  /** The pattern for a literal, with or without any text before it and after it. */
  public static LikePattern around(String literal, String before, String after) {
    return new LikePattern(before + literal.replaceAll("[%_!]", "!$0") + after, "!", false);
  }

  private static @Nullable LiteralSequence literalsOf(int[] tokens) {
    List<Utf8> literals = new ArrayList<>();
    ByteArrayOutputStream literal = new ByteArrayOutputStream();
    for (int token : tokens) {
      if (token == ANY_CHARACTER) {
        return null;
      } else if (token == ANY_TEXT) {
        literals.add(Utf8.of(literal.toByteArray()).withSlack());
        literal.reset();
      } else {
        literal.write(token);
      }
    }
    literals.add(Utf8.of(literal.toByteArray()).withSlack());
    return literals.size() > 1 ? new LiteralSequence(literals) : null;
  }

  /** For each row 1 if it matches, else 0; at a NULL row either. */
  public long[] matchAll(TextVector texts) {
    if (texts.size() < ProgramDfa.LEAST_ROWS
        || tokens.length > MOST_TOKENS_FOR_DFA
        || (literals != null && texts.compressed() == null)) {
      return matchDecoded(texts);
    }
    if (automaton == null) {
      automaton = new DfaMatcher(new ProgramDfa(LikePrograms.of(elements, ignoreCase)));
    }
    return automaton.test(texts, this::matchDecoded);
  }

  private long[] matchDecoded(TextVector given) {
    TextVector texts = ignoreCase ? LetterCase.LOWER.of(given) : given;
    if (literals != null && literals.isUnanchored() && texts.entryCount() <= 2 * texts.size()) {
      return texts.byRow(literals.searchAll(texts.entries()));
    }
    long[] truths = new long[texts.size()];
    for (int row = 0; row < truths.length; row++) {
      truths[row] = !texts.isNull(row) && matchesAsItIs(Utf8.at(texts, row)) ? 1 : 0;
    }
    return truths;
  }

  public boolean matches(Utf8 text) {
    return matchesAsItIs(ignoreCase ? LetterCase.LOWER.of(text) : text);
  }

  private boolean matchesAsItIs(Utf8 text) {
    return literals != null
        ? literals.matches(text.bytes(), text.from(), text.to())
        : matchesTokens(text);
  }

  private boolean matchesTokens(Utf8 text) {
    byte[] bytes = text.bytes();
    int at = text.from();
    int token = 0;
    int retryAt = 0;
    int retryToken = -1;
    long steps = 0;
    while (at < text.to()) {
      if (token < tokens.length && tokens[token] == bytes[at]) {
        token++;
        at++;
      } else if (token < tokens.length && tokens[token] == ANY_CHARACTER) {
        token++;
        at = CodePoints.endOfCharacter(bytes, at, text.to());
      } else if (token < tokens.length && tokens[token] == ANY_TEXT) {
        if (++token == tokens.length) {
          return true;
        }
        retryToken = token;
        retryAt = at = nextCandidate(text, at, tokens[token]);
      } else if (retryToken >= 0) {
        int wasted = token - retryToken + 1;
        ProductLimit.MATCH_STEPS.check(steps += wasted);
        if ((stepsSinceCheck += wasted) > STEPS_PER_CHECK) {
          stepsSinceCheck = 0;
          YieldPoint.pass();
        }
        token = retryToken;
        retryAt =
            at =
                nextCandidate(
                    text, CodePoints.endOfCharacter(bytes, retryAt, text.to()), tokens[token]);
      } else {
        return false;
      }
    }
    while (token < tokens.length && tokens[token] == ANY_TEXT) {
      token++;
    }
    return token == tokens.length;
  }

  private static int nextCandidate(Utf8 text, int start, int token) {
    int at = start;
    if (token < ANY_TEXT) {
      while (at < text.to() && text.bytes()[at] != token) {
        at++;
      }
    }
    return at;
  }
}
